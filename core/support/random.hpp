// Counter-based random numbers (Philox; Salmon et al., "Parallel random numbers: as easy as 1, 2, 3", 2011).
// A draw is a function of its key alone, so two models that ask in different orders still meet the same world.
#pragma once

#include <Random123/philox.h>

#include <cstdint>

namespace lodbench {

/// 64 random bits for the `counter`-th draw that `entity` makes for `purpose`.
inline std::uint64_t random_bits(std::uint64_t seed, std::uint32_t entity, std::uint32_t purpose,
                                 std::uint64_t counter) {
  // Six rounds of this width pass BigCrush.
  constexpr unsigned rounds = 7;
  const philox2x64_ctr_t input{{(std::uint64_t{purpose} << 32U) | entity, counter}};
  return philox2x64_R(rounds, input, philox2x64_key_t{{seed}}).v[0];
}

/// A whole number below `bound`.
inline std::uint32_t pick_below(std::uint32_t bits, std::uint32_t bound) {
  return static_cast<std::uint32_t>((std::uint64_t{bits} * bound) >> 32U);
}

/// A number from 0 up to, but not including, 1.
inline double to_unit_interval(std::uint64_t bits) {
  return static_cast<double>(bits >> 11U) * 0x1p-53;
}

}  // namespace lodbench
