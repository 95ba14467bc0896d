#include "scenarios/visibility/swarm.hpp"

#include "core/support/random.hpp"

namespace lodbench::visibility {
namespace {

enum class Purpose : std::uint8_t { center, phase, speed, radius };

}  // namespace

Swarm::Swarm(const Scene& scene, Seed seed)
    : amplitude_(scene.roam_distance), frames_per_s_(static_cast<float>(1 / scene.frame_s)) {
  for (std::uint32_t object = 0; object < scene.objects; ++object) {
    const auto draw = [&](Purpose purpose, std::size_t axis) {
      return to_unit_interval(random_bits(seed, object, static_cast<std::uint32_t>(purpose), axis));
    };
    radii_.push_back(static_cast<float>(0.25 + 0.75 * draw(Purpose::radius, 0)) * scene.largest_radius);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
      const double swings_per_s = scene.top_speed * (0.5 + 0.5 * draw(Purpose::speed, axis)) / (8 * amplitude_);
      axes_[axis].centers.push_back(amplitude_ + static_cast<float>(draw(Purpose::center, axis)) *
                                                     (scene.world_size - 2 * amplitude_));
      axes_[axis].phases.push_back(static_cast<std::uint32_t>(draw(Purpose::phase, axis) * 0x1p32));
      axes_[axis].phase_steps.push_back(static_cast<std::uint32_t>(swings_per_s * scene.frame_s * 0x1p32));
    }
  }
}

Block Swarm::positions(std::uint32_t first, std::size_t count, std::uint32_t frame) const {
  Block block;
  for (std::size_t i = 0; i < count; ++i) block.x[i] = place(axes_[0], first + i, frame);
  for (std::size_t i = 0; i < count; ++i) block.y[i] = place(axes_[1], first + i, frame);
  block.radii = &radii_[first];
  return block;
}

lod::MovingSquare Swarm::motion(std::uint32_t object, std::uint32_t frame) const {
  const auto rate = [&](const Axis& axis) {
    return static_cast<float>(axis.phase_steps[object]) * 0x1p-31F * frames_per_s_;
  };
  const auto speed = [&](const Axis& axis) {
    return 4 * amplitude_ * rate(axis) * (1 - 2 * std::abs(swing(axis, object, frame)));
  };
  const float top_rate = std::max(rate(axes_[0]), rate(axes_[1]));
  return {position(object, frame),
          radii_[object],
          {speed(axes_[0]), speed(axes_[1])},
          8 * amplitude_ * top_rate * top_rate};
}

}  // namespace lodbench::visibility
