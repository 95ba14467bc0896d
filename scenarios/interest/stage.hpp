// The objects and queriers of one run, as they are from frame to frame. Every method meets the same ones.
#pragma once

#include "scenarios/interest/scene.hpp"

namespace lodbench::interest {

class Stage {
 public:
  Stage(const Scene& scene, Seed seed);

  void next_frame();

  /// By object. One that has vanished has a radius of -1.
  [[nodiscard]] std::span<const lod::Ball> balls() const {
    return scene_.file ? std::span(scene_.file->balls) : std::span(balls_);
  }
  [[nodiscard]] bool exists(std::uint32_t object) const { return balls()[object].radius >= 0; }
  [[nodiscard]] lod::Float3 velocity(std::uint32_t object) const {
    return object < velocities_.size() ? velocities_[object] : lod::Float3();
  }
  [[nodiscard]] std::span<const lod::InterestQuery> queries() const { return queries_; }
  /// Calls `visit(object)` for those that this frame changed, perhaps twice. At the start, that is all.
  template <typename Visit>
  void each_change(const Visit& visit) const {
    const std::size_t leading = frame_ == 0 ? balls().size() : velocities_.size();
    for (std::uint32_t object = 0; object < leading; ++object) visit(object);
    for (const std::uint32_t object : changed_) visit(object);
  }
  /// Applies this frame's changes to anything with `set` and `remove`.
  template <typename Index>
  void edit(Index& index) const {
    each_change(
        [&](std::uint32_t object) { exists(object) ? index.set(object, balls()[object]) : index.remove(object); });
  }

 private:
  void wander(std::uint32_t entity, Draw purpose, float speed, lod::Float3& position, lod::Float3& velocity) const;
  void change(std::uint32_t object, float kind);

  const Scene& scene_;
  Seed seed_;
  std::uint64_t frame_ = 0;
  std::vector<lod::Ball> balls_;
  /// The first objects are the ones that move.
  std::vector<lod::Float3> velocities_;
  std::vector<std::uint32_t> changed_;
  std::vector<lod::InterestQuery> queries_;
  std::vector<lod::Float3> querier_velocities_;
};

}  // namespace lodbench::interest
