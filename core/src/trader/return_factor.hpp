// How much a viewer will still remember on coming back: R(z) = exp(z) Γ(s, z) / Γ(s), after an absence of z.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace lodbench::lod {

/// A table with 32 entries to the octave, which is good to about 1e-4.
class ReturnFactor {
 public:
  explicit ReturnFactor(double shape);

  [[nodiscard]] float operator()(float absence) const {
    if (absence <= 0) return 1;
    const std::uint32_t place = std::clamp(std::bit_cast<std::uint32_t>(absence), first_bits, last_bits) - first_bits;
    const float between = static_cast<float>(place & (step - 1)) / step;
    return table_[place / step] + between * (table_[place / step + 1] - table_[place / step]);
  }

 private:
  static constexpr auto first_bits = std::bit_cast<std::uint32_t>(0x1p-20F);
  static constexpr auto last_bits = std::bit_cast<std::uint32_t>(0x1p20F);
  static constexpr std::uint32_t step = 1U << 18U;

  std::vector<float> table_;
};

}  // namespace lodbench::lod
