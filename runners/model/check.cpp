#include "runners/model/check.hpp"

#include <algorithm>
#include <cmath>

#include "runners/model/gate_kind.hpp"

#include <array>

namespace lodbench::runner {

std::string verdict_name(Verdict verdict) {
  constexpr std::array names{"none", "skipped", "pass", "inconclusive", "fail", "error"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string family_name(Family family) {
  constexpr std::array names{"fidelity", "timing", "baseline"};
  return names[static_cast<std::size_t>(family)];
}

double margins_used(const Check& check) {
  if (check.score) return std::max(0.0, check.score->estimate) / check.gate.kind->highest_score(check.gate);
  if (check.groups && check.groups->count - check.groups->needed < check.groups->ranked.size()) {
    // The worst of the groups that have to pass.
    const double share = check.groups->ranked[check.groups->count - check.groups->needed].margin_share;
    return std::isfinite(share) ? std::abs(share) : 0;
  }
  if (!check.comparison || !check.gate.has_margin()) return 0;
  const double difference = check.comparison->t_test.estimate;
  const stats::Sides sides = check.gate.margin().sides;
  double harm = std::abs(difference);
  if (sides != stats::Sides::both) harm = std::max(0.0, sides == stats::Sides::not_higher ? difference : -difference);
  return harm == 0 ? 0 : harm / check.gate.margin().around(check.comparison->reference_mean, difference > 0);
}

}  // namespace lodbench::runner
