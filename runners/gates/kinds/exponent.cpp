// A cost grows no faster than a swept size to the power `max`. The cost is a metric, or else time.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/numbers.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/measuring.hpp"
#include "runners/model/scaling.hpp"

namespace lodbench::runner {
namespace {

class ExponentKind final : public GateKind {
 public:
  ExponentKind()
      : GateKind({.name = "exponent",
                  .judged = Judged::along_sweep,
                  .compares = false,
                  .keys = {Parameter::text("over", "For an exponent: the swept parameter that is the size"),
                           Parameter::number("max", "The highest exponent")},
                  .needs_one_of = {"max"}}) {}

  void check_written(const Gate& gate, const std::string& place, const Source& source) const override {
    if (gate.text("over").empty() && !source.is_blamed(field_place(place, "over")))
      source.complain(place, "a gate of type exponent needs over; name the swept size");
  }

  void check_config(const Gate& gate, const Config& config) const override {
    const std::string over = gate.text("over");
    const Source& source = config.source;
    if (over.empty() || source.is_blamed("sweep")) return;
    const std::vector<SweepLine> lines = lines_over(config.points, over);
    if (lines.empty() || !std::ranges::all_of(lines, &SweepLine::can_be_fitted)) {
      source.complain("gates",
                      fmt::format("an exponent over \"{}\" needs a sweep of it, with at least 4 numbers above 0 "
                                  "that span a factor of 8",
                                  over));
    }
    if (const Variant* variant = find_named(config.variants, gate.variant);
        variant != nullptr && !variant->own_value(over).is_null()) {
      source.complain("gates",
                      fmt::format("{} sets {} itself, so the sweep does not change it; take it out of the variant",
                                  gate.variant, over));
    }
    if ((gate.is_timed() ? config.timing.pairs : config.replicates.first) < 2)
      source.complain(gate.is_timed() ? "timing.pairs" : "replicates", "an exponent needs at least 2; raise it");
  }

  [[nodiscard]] bool covers_reference(std::size_t variants) const override { return variants == 1; }

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const Gate gate = check.gate;
    const SweepLine& line = *data.line;
    if (!line.can_be_fitted()) {
      check.verdict = Verdict::skipped;
      check.notes.emplace_back("it needs the whole sweep");
      return check;
    }
    std::vector<std::vector<double>> rows = rows_along(
        data.sweep, line, [&gate](const Experiment& one) { return costs_of(one, gate.variant, gate.metric); });
    const bool has_trouble =
        std::ranges::any_of(line.points, [&data](std::size_t point) { return data.sweep[point].trouble().any(); });
    if (has_trouble || (gate.is_timed() && std::ranges::any_of(rows, &std::vector<double>::empty))) {
      check.verdict = gate.is_timed() ? Verdict::skipped : Verdict::inconclusive;
      return check;
    }
    if (!gate.is_timed()) rows[0].resize(std::min(rows[0].size(), data.shared_seeds));
    const std::optional<Fit> fit = fit_exponent(line.values, rows, 1 - 2 * check.levels.false_pass);
    if (!fit) {
      return in_error(std::move(check), fmt::format("an exponent needs {} to be above 0 in every run",
                                                    gate.is_timed() ? "the time" : gate.metric));
    }
    const double max = gate.number("max").value_or(0);
    check.count = fit->slopes.size();
    check.exponent = fit->exponent;
    // Rounding must not fail a cost that grows exactly as allowed.
    const stats::Margin slack{.absolute = 1e-9, .sides = stats::Sides::not_higher};
    check.evidence =
        stats::test_equivalence(fit->slopes, std::vector(check.count, max), stats::Pairing::paired, slack).evidence;
    if (fit->exponent.estimate <= max && fit->exponent.last_slope > max + 0.1)
      check.notes.emplace_back("between the two largest sizes it grows faster than is allowed for the whole sweep");
    return check;
  }

  [[nodiscard]] std::string subject(const Gate& gate) const override {
    return fmt::format("exponent of {} over {}", gate.is_timed() ? time_name : gate.metric, gate.text("over"));
  }
  [[nodiscard]] std::string allowed(const Gate& gate) const override {
    return "<= " + rounded_text(gate.number("max").value_or(0));
  }
};

}  // namespace

const GateKind& exponent_gate() {
  static const ExponentKind kind;
  return kind;
}

}  // namespace lodbench::runner
