#pragma once

#include <cstdint>

namespace lodbench {

/// The steps that are over by this time. Rounding does not lose the last one, as it would in 0.3 / 0.1.
template <typename Count = std::uint64_t>
Count whole_steps(double time_s, double step_s) {
  return static_cast<Count>(time_s / step_s + 1e-6);
}

}  // namespace lodbench
