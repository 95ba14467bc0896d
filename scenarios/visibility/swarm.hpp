// Objects that swing to and fro on each axis, along parabolas. Their place in any frame has a closed form, so a method
// that does not ask for it does no work, and their acceleration has a bound.
#pragma once

#include <array>

#include "scenarios/visibility/scene.hpp"

namespace lodbench::visibility {

inline constexpr std::uint32_t block_objects = 256;

/// Loops over every object go in blocks, whose arithmetic the compiler turns into vector code.
struct Block {
  std::array<float, block_objects> x;
  std::array<float, block_objects> y;
  const float* radii;
};

class Swarm {
 public:
  Swarm(const Scene& scene, Seed seed);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(radii_.size()); }
  [[nodiscard]] float radius(std::uint32_t object) const { return radii_[object]; }
  [[nodiscard]] lod::Float2 position(std::uint32_t object, std::uint32_t frame) const {
    return {place(axes_[0], object, frame), place(axes_[1], object, frame)};
  }
  [[nodiscard]] Block positions(std::uint32_t first, std::size_t count, std::uint32_t frame) const;
  [[nodiscard]] lod::MovingSquare motion(std::uint32_t object, std::uint32_t frame) const;

 private:
  /// Phases are whole numbers that wrap round, and so never lose precision.
  struct Axis {
    std::vector<float> centers;
    std::vector<std::uint32_t> phases;
    std::vector<std::uint32_t> phase_steps;
  };

  /// From -1 up to 1.
  static float swing(const Axis& axis, std::size_t object, std::uint32_t frame) {
    return static_cast<float>(static_cast<std::int32_t>(axis.phases[object] + axis.phase_steps[object] * frame)) *
           0x1p-31F;
  }
  [[nodiscard]] float place(const Axis& axis, std::size_t object, std::uint32_t frame) const {
    const float now = swing(axis, object, frame);
    return axis.centers[object] + 4 * amplitude_ * now * (1 - std::abs(now));
  }

  float amplitude_;
  float frames_per_s_;
  std::array<Axis, 2> axes_;
  std::vector<float> radii_;
};

}  // namespace lodbench::visibility
