// How much longer trips take for the other bots in the way, as the full model showed on seeds of its own.
#pragma once

#include "scenarios/bots/ledger.hpp"

namespace lodbench::bots {

class Delays {
 public:
  /// None.
  Delays() = default;
  explicit Delays(std::vector<TripRecord> trips);

  /// A draw from the trips of this epoch and about this length.
  [[nodiscard]] Tick ticks_for(std::uint32_t epoch, std::uint32_t length, std::uint32_t luck) const {
    const std::vector<Band>& bands = bands_[epoch];
    if (bands.empty()) return length;
    std::size_t band = 0;
    for (std::size_t i = 0; i + 1 < bands.size(); ++i) band += length > bands[i].longest ? 1U : 0U;
    const float ticks = static_cast<float>(length) * bands[band].stretches[luck % quantiles];
    // Rounding at random keeps the mean.
    return std::max(static_cast<Tick>(ticks + static_cast<float>(luck >> 16U) * 0x1p-16F), 1U);
  }

 private:
  static constexpr std::size_t quantiles = 128;

  struct Band {
    std::uint32_t longest;
    /// Time over length, in classes that are equally likely.
    std::array<float, quantiles> stretches;
  };

  static Band band_of(std::span<TripRecord> trips);

  std::array<std::vector<Band>, epochs> bands_;
};

/// Runs the full model on `runs` seeds that no config can name.
Delays calibrate(const Land& land, std::uint32_t runs, const ParallelFor& parallel_for);

}  // namespace lodbench::bots
