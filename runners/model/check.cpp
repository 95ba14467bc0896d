#include "runners/model/check.hpp"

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

}  // namespace lodbench::runner
