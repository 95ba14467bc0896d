// Small sets, kept as the bits of a word.
#pragma once

#include <bit>
#include <cstdint>

namespace lodbench {

/// Calls `visit` with the number of each bit that is set, from the lowest.
template <typename Visit>
inline void each_bit(std::uint32_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

}  // namespace lodbench
