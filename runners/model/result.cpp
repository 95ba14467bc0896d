#include "runners/model/result.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace lodbench::runner {
namespace {

Verdict worst_of(std::span<const Experiment> experiments) {
  Verdict worst = Verdict::none;
  bool has_open_timing = false;
  for (const Experiment& experiment : experiments) {
    if (!experiment.failures.empty()) return Verdict::error;
    if (experiment.cut_short) worst = std::max(worst, Verdict::inconclusive);
    for (const Check& check : experiment.checks) {
      if (check.family == Family::timing && check.verdict == Verdict::inconclusive) {
        has_open_timing = true;
      } else if (check.verdict != Verdict::skipped) {
        worst = std::max(worst, check.verdict);
      }
    }
  }
  return worst == Verdict::none && has_open_timing ? Verdict::inconclusive : worst;
}

}  // namespace

std::string verdict_name(Verdict verdict) {
  constexpr std::array names{"none", "skipped", "pass", "inconclusive", "fail", "error"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string family_name(Family family) {
  constexpr std::array names{"fidelity", "timing", "baseline"};
  return names[static_cast<std::size_t>(family)];
}

const Series* Experiment::series(const std::string& variant, const std::string& metric) const {
  const VariantResult* found = find_named(variants, variant);
  if (found == nullptr) return nullptr;
  if (const Series* exact = find_named(found->metrics, metric)) return exact;
  const auto alike = std::ranges::find(found->metrics, lower_case(metric),
                                       [](const Series& series) { return lower_case(series.name); });
  return alike != found->metrics.end() ? &*alike : nullptr;
}

Verdict Experiment::verdict() const {
  return worst_of({this, 1});
}

Verdict Result::verdict() const {
  return worst_of(experiments);
}

}  // namespace lodbench::runner
