#include "runners/gates/blind_spots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"

namespace lodbench::runner {
namespace {

/// Spreads are told of if one is at least so many times the other,
constexpr double notable_spread_factor = 2;
/// and the logarithm of their ratio is so many standard errors from 0, which chance gives once in a thousand,
constexpr double notable_spread_errors = 3.3;
/// unless both are below this share of the margin.
constexpr double negligible_spread_share = 0.02;

bool never_varies(const Samples& samples, const std::string& variant) {
  return std::ranges::all_of(find_named(samples.variants, variant)->metrics,
                             [](const Series& series) { return stats::is_constant(series.values); });
}

/// Both sides are constant.
std::string sameness_note(const Gate& gate, const Samples& samples) {
  if (!never_varies(samples, gate.variant)) return std::string(constant_metric_note);
  return samples.seeds.empty() ? "no variation" : "no variation: the seed may be ignored";
}

/// One side is constant, and the other is not.
std::string one_sided_sameness_note(const Gate& gate, const GatedValues& values, const Samples& samples) {
  const bool is_candidate = stats::is_constant(values.candidate);
  const std::string& still = is_candidate ? gate.variant : gate.against;
  // A gate that guards one side is often on a count of faults, of which a good model has none.
  if (gate.margin().sides != stats::Sides::both && !never_varies(samples, still)) return {};
  return fmt::format("{} gave {} in every run, while {} varies with a spread of {}{}", still,
                     rounded_text((is_candidate ? values.candidate : values.reference)[0]),
                     is_candidate ? gate.against : gate.variant,
                     rounded_text(stats::standard_deviation(is_candidate ? values.reference : values.candidate), 3),
                     samples.seeds.empty() ? "" : "; it may be ignoring its seed");
}

std::string spread_note(const Gate& gate, const GatedValues& values) {
  const double own = stats::standard_deviation(values.candidate);
  const double reference = stats::standard_deviation(values.reference);
  const double log_error = std::sqrt(0.5 / static_cast<double>(values.candidate.size() - 1) +
                                     0.5 / static_cast<double>(values.reference.size() - 1));
  const stats::Margin margin = gate.margin();
  if (std::abs(std::log(own / reference)) <
          std::max(std::log(notable_spread_factor), notable_spread_errors * log_error) ||
      std::max(own, reference) < negligible_spread_share * margin.around(stats::mean(values.reference)) ||
      (own < reference && margin.sides != stats::Sides::both))
    return {};
  return fmt::format("its spread between runs is {} times that of {}, {} against {}; this gate judges only the mean",
                     rounded_text(own / reference, 3), gate.against, rounded_text(own, 3), rounded_text(reference, 3));
}

/// A time that is cut off at the end of a run is the same on both sides, however they differ.
std::string cap_note(const GatedValues& values) {
  const double highest = std::max(std::ranges::max(values.candidate), std::ranges::max(values.reference));
  const auto is_mostly_there = [highest](stats::Sample side) {
    return 2 * static_cast<std::size_t>(std::ranges::count(side, highest)) > side.size();
  };
  // Flags and shares sit at 0 or 1 for good reasons.
  if (highest == 0 || highest == 1 || !is_mostly_there(values.candidate) || !is_mostly_there(values.reference))
    return {};
  return fmt::format(
      "{} of both sides gave {}, and none more; if that is a cap, such as the length of a run, it hides "
      "any difference",
      stats::is_constant(values.candidate) && stats::is_constant(values.reference) ? "every run" : "most runs",
      rounded_text(highest));
}

}  // namespace

Words blind_spots(const Gate& gate, const GatedValues& values, const Samples& samples) {
  const bool is_candidate_constant = stats::is_constant(values.candidate);
  Words notes;
  if (is_candidate_constant != stats::is_constant(values.reference)) {
    notes.push_back(one_sided_sameness_note(gate, values, samples));
  } else {
    notes.push_back(is_candidate_constant ? sameness_note(gate, samples) : spread_note(gate, values));
  }
  const bool is_counter = samples.series(gate.variant, gate.metric)->is_counter;
  if (!is_counter && !never_varies(samples, gate.against)) notes.push_back(cap_note(values));
  std::erase(notes, "");
  return notes;
}

Experiment with_caps_heeded(Experiment experiment) {
  for (Check& check : experiment.checks) {
    if (check.verdict != Verdict::pass || !check.comparison) continue;
    const std::string share = experiment.setup.finished_shares[check.gate.metric].text_or("");
    const Series* own = experiment.samples.series(check.gate.variant, share);
    const Series* reference = experiment.samples.series(check.gate.against, share);
    if (own == nullptr || reference == nullptr) continue;
    const double finished = std::max(stats::mean(own->values), stats::mean(reference->values));
    if (finished >= 0.5) continue;
    if (finished == 0) check.verdict = Verdict::inconclusive;
    check.notes = {
        finished == 0
            ? fmt::format("{} is 0 in every run, so both sides give only the cap; simulate for longer", share)
            : fmt::format("{} is only {}, so most of this is the cap, which hides differences; simulate for longer",
                          share, rounded_text(finished, 2))};
  }
  return experiment;
}

}  // namespace lodbench::runner
