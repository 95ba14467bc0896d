// The candidate is at least `min` times as fast as the reference. The test is on the typical pair of timings, in CPU
// time. Unless the gate chooses its own `of` or `clock`, the total and the wall time must not contradict a pass.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/src/stats/sign_test.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/measuring.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {
namespace {

/// A speed-up below this share of `min` is too far short to be put down to noise. The total and the wall time can count
/// against a run only then, so they add next to nothing to the chance of a false failure.
constexpr double far_short_share = 0.8;

/// Seconds, pair by pair.
struct TimePairs {
  stats::Sample own;
  stats::Sample reference;

  [[nodiscard]] double total_ratio() const {
    return std::reduce(reference.begin(), reference.end()) / std::reduce(own.begin(), own.end());
  }
  [[nodiscard]] stats::SignTest typical(double least) const { return stats::sign_test(own, reference, 1 / least); }

  /// A t-test of whether the candidate's mean time is below the reference's over `least`.
  [[nodiscard]] stats::Evidence in_total(double least) const {
    std::vector<double> allowed(reference.begin(), reference.end());
    for (double& seconds : allowed) seconds /= least;
    return stats::test_equivalence(own, allowed, stats::Pairing::paired, {.sides = stats::Sides::not_higher}).evidence;
  }

  /// The total without the candidate's longest timing, which may have been a disturbance.
  [[nodiscard]] double forgiving_ratio() const {
    const auto longest = static_cast<std::size_t>(std::ranges::max_element(own) - own.begin());
    return (std::reduce(reference.begin(), reference.end()) - reference[longest]) /
           (std::reduce(own.begin(), own.end()) - own[longest]);
  }
};

/// Keeps the check from passing. `p_fail` is the evidence that it is far short.
void contradict(Check& check, bool is_far_short, double p_fail, std::string note) {
  check.evidence = {.p_pass = 1, .p_fail = std::min(check.evidence->p_fail, p_fail)};
  check.is_contradicted = check.is_contradicted || is_far_short;
  check.notes.push_back(std::move(note));
}

void heed_total(Check& check, const TimePairs& pairs, double least) {
  if (pairs.total_ratio() >= least || check.speed->median_ratio < least) return;
  contradict(check, pairs.forgiving_ratio() < far_short_share * least, pairs.in_total(far_short_share * least).p_fail,
             R"(the typical pair is fast enough, but spikes take that back in total; "of": "typical" accepts them)");
}

void heed_wall_time(Check& check, const TimePairs& wall, double least, bool heeds_total) {
  const stats::SignTest test = wall.typical(least);
  const double ratio = heeds_total ? std::min(1 / test.median_ratio, wall.forgiving_ratio()) : 1 / test.median_ratio;
  if (ratio >= far_short_share * least && test.evidence.p_fail > ErrorRates().false_pass) return;
  // On a busy machine the total wall time is too rough to count against a run.
  contradict(check, 1 / test.median_ratio < far_short_share * least,
             wall.typical(far_short_share * least).evidence.p_fail,
             fmt::format(R"(in wall time it is {} as fast: it waits, or uses fewer threads, or the machine was busy; )"
                         R"("clock": "cpu" accepts that)",
                         times_text(ratio)));
}

class SpeedupKind final : public GateKind {
 public:
  SpeedupKind()
      : GateKind(
            {.name = "speedup",
             .judged = Judged::on_timings,
             .keys = {Parameter::number("min", "The lowest speed-up"),
                      Parameter::choice("clock", "For a speed-up: the one clock to judge by", {"cpu", "wall"}),
                      Parameter::choice("of", "For a speed-up: the one figure to judge", {"typical", "total", "p99"})},
             .needs_one_of = {"min"},
             .has_metric = false}) {}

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

  [[nodiscard]] bool times_frames(const Gate& gate) const override { return gate.text("of") == "p99"; }

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const VariantTimings& own = data.observation->of(check.gate.variant);
    const VariantTimings& reference = data.observation->of(check.gate.against);
    const std::string clock = check.gate.text("clock");
    const std::string of = check.gate.text("of");
    const TimePairs cpu{own.on_clock("cpu", of), reference.on_clock("cpu", of)};
    const TimePairs wall{own.on_clock("wall", of), reference.on_clock("wall", of)};
    if (cpu.own.size() < 2 || cpu.reference.size() != cpu.own.size()) {
      check.verdict = Verdict::skipped;
      return check;
    }
    const bool has_wall_time = !wall.own.empty() && !wall.reference.empty();
    if (clock == "wall" && !has_wall_time)
      return in_error(std::move(check), R"(a cost_metric replaces both clocks; leave out "clock", or the cost_metric)");
    const TimePairs pairs = clock == "wall" ? wall : cpu;

    const double least = check.gate.number("min").value_or(1);
    const stats::SignTest test = pairs.typical(least);
    check.count = pairs.own.size();
    check.speed = {pairs.total_ratio(), 1 / test.median_ratio, test.below, test.above};
    check.evidence = of == "total" ? pairs.in_total(least) : test.evidence;
    if (of.empty()) heed_total(check, pairs, least);
    if (clock.empty() && has_wall_time && check.speed->median_ratio >= least)
      heed_wall_time(check, wall, least, of.empty() || of == "total");
    if (of == "typical" && check.speed->ratio < least && check.speed->median_ratio >= least)
      check.notes.emplace_back("spikes take the speed-up back in total, which this gate does not judge");
    return check;
  }

  [[nodiscard]] std::string subject(const Gate& gate) const override {
    return std::string(gate.text("of") == "total" ? "total " : "") +
           (gate.text("clock") == "wall" ? "wall-time " : "") + "speed-up" +
           (times_frames(gate) ? " of the p99 frame" : "");
  }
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
