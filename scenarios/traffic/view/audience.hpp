// The viewers of one run, who fly along the streets on seeded paths, and what they see in each frame.
#pragma once

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/view/sight.hpp"

namespace lodbench::traffic {

/// What the trials of a city with viewers share.
struct Viewing {
  Streets streets;
  std::uint32_t viewers = 1;
  Tick frame_ticks = 5;
  double speed = 8;
  double angle_rad = 1.5;
  double range_m = 300;
  double look_around_rad = 0;
  double spin_rad_per_s = 0;
  /// 0 for never.
  std::uint64_t frames_between_teleports = 0;
  /// For the proxy.
  bool replays = false;
  Tick linger_ticks = 0;
  double bubble_radius_m = 350;

  [[nodiscard]] double longest_period_s() const {
    return static_cast<double>(frame_ticks * std::max<std::uint64_t>(frames_between_teleports, 1)) / ticks_per_second;
  }
};

class Audience {
 public:
  Audience(const Viewing& viewing, Seed seed);

  /// The first call shows the start.
  void next_frame();

  [[nodiscard]] std::span<const Eye> eyes() const { return eyes_; }
  [[nodiscard]] std::span<const std::uint32_t> roads() const { return sight_.roads(); }
  [[nodiscard]] std::span<const std::uint32_t> junctions() const { return sight_.junctions(); }

 private:
  /// A viewer goes from the middle of one portal to the middle of the next.
  struct Walk {
    Vec2 target;
    Vec2 direction;
    double left_m = 0;
    /// Turns gradually towards the direction.
    Vec2 heading;
    /// In a junction, where it will leave.
    Mouth exit;
    std::uint64_t draws = 0;
  };

  std::uint32_t draw_below(std::uint32_t viewer, std::size_t bound);
  void teleport(std::uint32_t viewer);
  void start_leg(std::uint32_t viewer);
  void walk(std::uint32_t viewer, double distance_m);

  const Viewing& viewing_;
  Seed seed_;
  std::uint64_t frames_ = 0;
  Vec2 most_turn_;
  /// Two hands that go round: one for the spin, and one whose height is the glance to the side.
  Vec2 spin_{1, 0};
  Vec2 spin_step_;
  Vec2 glance_{1, 0};
  Vec2 glance_step_;
  double glance_reach_;
  std::vector<Walk> walks_;
  std::vector<Eye> eyes_;
  Sight sight_;
};

}  // namespace lodbench::traffic
