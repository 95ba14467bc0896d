#include "runners/gates/margin.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/gates/blind_spots.hpp"
#include "runners/gates/measuring.hpp"

namespace lodbench::runner {
namespace {

bool repeats_baseline(const Check& check, const GatedValues& values) {
  return check.family == Family::baseline && std::ranges::equal(values.candidate, values.reference);
}

void note_crossing_interval(Check& check, const Comparison& comparison) {
  const stats::Margin margin = check.gate.margin();
  const double allowed = margin.around(comparison.reference_mean);
  if ((margin.sides != stats::Sides::not_lower &&
       comparison.interval.high > margin.around(comparison.reference_mean, true)) ||
      (margin.sides != stats::Sides::not_higher && comparison.interval.low < -allowed)) {
    check.notes.emplace_back(
        "the interval of the difference crosses the margin, but that of the ratio, which decides "
        "a relative margin, does not");
  }
}

void note_what_would_decide(Check& check, const GatedValues& values) {
  const stats::Margin margin = check.gate.margin();
  const stats::Evidence plain =
      stats::test_equivalence(values.candidate, values.reference, values.pairing(), margin).without_skew_correction;
  if (plain.p_pass <= check.levels.false_pass || plain.p_fail <= check.levels.false_fail) {
    check.notes.emplace_back(
        "only the correction for skewed differences withheld a verdict; the interval ignores skew");
  }
  const std::optional<double> needed =
      stats::runs_needed(values.candidate, values.reference, values.pairing(), margin, check.levels.false_pass);
  if (needed) {
    const double runs = std::max(*needed, 1.5 * static_cast<double>(check.count));
    check.notes.push_back(
        fmt::format("about {} runs would show it within the margin", rounded_text(std::ceil(runs), 3)));
  } else {
    check.notes.emplace_back("the estimate is not inside the margin, so more runs are unlikely to pass it");
  }
}

}  // namespace

MarginKind::MarginKind(std::string type, stats::Sides sides)
    : GateKind({.name = std::move(type),
                .keys = with_group_keys(
                    {Parameter::number("rel", "The margin as a share of the reference: 0.01 is 1%").at_least(0),
                     Parameter::number("abs", "The margin in the metric's own unit, added to rel").at_least(0),
                     Parameter::number("geh", "The margin of a count, as the highest GEH statistic; agencies use 5")
                         .above(0)
                         .at_most(1e6),
                     Parameter::number("period_s", "For geh: the time that a count covers; an hour by default")
                         .in("s")
                         .above(0)
                         .at_most(1e9)}),
                .needs_one_of = {"rel", "abs", "geh"}}),
      sides_(sides) {}

void MarginKind::check_written(const Gate& gate, const std::string& place, const Source& source) const {
  if (gate.number("period_s") && !gate.number("geh") && !source.is_blamed(field_place(place, "geh")))
    source.complain(field_place(place, "period_s"), "this only scales geh; add that, or leave this out");
}

std::optional<stats::Margin> MarginKind::margin(const Gate& gate) const {
  // The GEH of a count scaled up to an hour grows with the root of that scale.
  const double geh = gate.number("geh").value_or(0) * std::sqrt(gate.number("period_s").value_or(3600) / 3600);
  return stats::Margin{gate.number("rel").value_or(0), gate.number("abs").value_or(0), sides_, geh};
}

Check MarginKind::measure(Check check, const Measured& data) const {
  const GatedValues values(check.gate, *data.samples);
  if (values.flaw) return in_error(std::move(check), *values.flaw);
  check.count = values.count();
  check.comparison = values.compare(1 - 2 * check.levels.false_pass);
  // A run that repeats its baseline on every seed has not drifted, however rare the events that it counts.
  check.evidence =
      repeats_baseline(check, values)
          ? stats::Evidence{0, 1}
          : stats::test_equivalence(values.candidate, values.reference, values.pairing(), check.gate.margin()).evidence;
  return check;
}

Check MarginKind::explain(Check check, const Measured& data) const {
  const GatedValues values(check.gate, *data.samples);
  // A run that repeats its baseline hides nothing, and a failure needs no warning.
  if (!repeats_baseline(check, values) && check.verdict != Verdict::fail)
    check.notes = blind_spots(check.gate, values, *data.samples);
  if (check.verdict == Verdict::pass) {
    note_crossing_interval(check, *check.comparison);
    return check;
  }
  check.worst_seeds = values.most_different_seeds(sides_);
  if (check.verdict == Verdict::inconclusive) note_what_would_decide(check, values);
  return check;
}

std::string MarginKind::allowed(const Gate& gate) const {
  const stats::Margin margin = gate.margin();
  Words parts;
  if (margin.absolute > 0) parts.push_back(rounded_text(margin.absolute));
  if (margin.geh > 0) parts.push_back("GEH " + rounded_text(*gate.number("geh")));
  if (margin.relative > 0 || parts.empty()) parts.push_back(rounded_text(100 * margin.relative) + "%");
  const std::string size = parts.size() == 1 ? parts[0] : "(" + joined(parts, " + ") + ")";
  if (sides_ == stats::Sides::both) return "±" + size;
  return (sides_ == stats::Sides::not_higher ? "<= +" : ">= -") + size;
}

}  // namespace lodbench::runner
