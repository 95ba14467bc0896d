// The candidate is at least `min` times as fast as the reference, by a sign test on the pairs of timings.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/src/stats/sign_test.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {
namespace {

class SpeedupKind final : public GateKind {
 public:
  SpeedupKind()
      : GateKind({.name = "speedup",
                  .judged = Judged::on_timings,
                  .keys = {Parameter::number("min", "The lowest speed-up")},
                  .needs_one_of = {"min"}}) {}

  void check_written(const Gate& gate, const std::string& place, const Source& source) const override {
    if (gate.number("min").value_or(1) <= 0)
      source.complain(field_place(place, "min"),
                      "a speed-up is above 0; 2 means twice as fast, and 0.9 nearly as fast");
  }

  void check_config(const Gate& /*gate*/, const Config& config) const override {
    const auto checks = static_cast<double>(std::ranges::count(config.gates, this, &Gate::kind)) *
                        static_cast<double>(config.points.size());
    const std::size_t needed =
        stats::pairs_needed(std::min(config.error_rates.false_pass, config.error_rates.false_fail / checks));
    if (config.timing.pairs >= needed) return;
    config.source.complain("timing.pairs", fmt::format("with {} a speedup gate could never fail; use at least {}",
                                                       counted(config.timing.pairs, "pair"), needed));
  }

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const std::vector<double>& own_s = data.observation->of(check.gate.variant).cpu_s;
    const std::vector<double>& reference_s = data.observation->of(check.gate.against).cpu_s;
    if (own_s.empty() || reference_s.empty()) {
      check.verdict = Verdict::skipped;
      return check;
    }
    const double least = check.gate.number("min").value_or(1);
    const stats::SignTest test = stats::sign_test(own_s, reference_s, 1 / least);
    check.count = own_s.size();
    check.evidence = test.evidence;
    check.speed = {
        .ratio = std::reduce(reference_s.begin(), reference_s.end()) / std::reduce(own_s.begin(), own_s.end()),
        .median_ratio = 1 / test.median_ratio,
        .pairs_faster = test.below,
        .pairs_slower = test.above};
    if ((check.speed->ratio >= least) != (check.speed->median_ratio >= least)) {
      check.notes.emplace_back(
          "the total and the typical pair disagree: the sign test judges typical pairs, and is blind to rare spikes");
    }
    return check;
  }

  [[nodiscard]] std::string subject(const Gate& /*gate*/) const override { return "speed-up"; }
  [[nodiscard]] std::string allowed(const Gate& gate) const override {
    return ">= " + times_text(gate.number("min").value_or(1));
  }
};

}  // namespace

const GateKind& speedup_gate() {
  static const SpeedupKind kind;
  return kind;
}

}  // namespace lodbench::runner
