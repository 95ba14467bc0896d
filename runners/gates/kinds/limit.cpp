// A metric stays within fixed bounds in every run.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/measuring.hpp"

namespace lodbench::runner {
namespace {

class LimitKind final : public GateKind {
 public:
  LimitKind()
      : GateKind({.name = "limit",
                  .judged = Judged::on_any_seeds,
                  .compares = false,
                  .keys = with_group_keys({Parameter::number("min", "The lowest value of a limit"),
                                           Parameter::number("max", "The highest value of a limit")}),
                  .needs_one_of = {"min", "max"}}) {}

  void check_written(const Gate& gate, const std::string& place, const Source& source) const override {
    if (gate.number("max") && gate.number("min") > gate.number("max"))
      source.complain(place, "min is above max, so nothing could pass; swap them");
  }

  [[nodiscard]] bool covers_reference(std::size_t /*variants*/) const override { return true; }

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const GatedValues values(check.gate, *data.samples);
    if (values.flaw) return in_error(std::move(check), *values.flaw);
    const stats::Sample x = values.candidate;
    const std::optional<double> min = check.gate.number("min");
    const std::optional<double> max = check.gate.number("max");
    const auto excess = [&](std::size_t run) {
      return std::max(min.value_or(x[run]) - x[run], x[run] - max.value_or(x[run]));
    };
    std::size_t outside = 0;
    for (std::size_t run = 0; run < x.size(); ++run) outside += excess(run) > 0 ? 1U : 0U;
    check.count = x.size();
    check.range = {std::ranges::min(x), std::ranges::max(x)};
    check.verdict = outside == 0 ? Verdict::pass : Verdict::fail;
    check.worst_seeds = values.worst_seeds(excess);
    if (outside > 0) check.notes.push_back(fmt::format("broken in {} of {}", outside, counted(x.size(), "run")));
    if (outside > 0 && values.seeds.empty()) {
      const std::size_t worst = values.worst_runs(excess)[0];
      const Words& files = find_named(data.samples->variants, check.gate.variant)->run_names;
      check.notes.push_back(fmt::format("worst: {}, with {}",
                                        files.empty() ? fmt::format("run {}", worst + 1) : files[worst],
                                        rounded_text(x[worst])));
    }
    return check;
  }

  [[nodiscard]] std::string allowed(const Gate& gate) const override {
    const std::optional<double> min = gate.number("min");
    const std::optional<double> max = gate.number("max");
    if (min && max) return fmt::format("{} to {}", rounded_text(*min), rounded_text(*max));
    return min ? ">= " + rounded_text(*min) : "<= " + rounded_text(max.value_or(0));
  }
};

}  // namespace

const GateKind& limit_gate() {
  static const LimitKind kind;
  return kind;
}

}  // namespace lodbench::runner
