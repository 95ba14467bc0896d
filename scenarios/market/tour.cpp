#include "scenarios/market/tour.hpp"

#include <numbers>

#include "core/support/portable_math.hpp"

namespace lodbench::market {
namespace {

using lod::Float2;
using std::numbers::pi;

constexpr double look_round_s = 9;
constexpr double turn_back_s = 4;
constexpr double glance_rad = 0.7;
constexpr double glances = 4;

Float2 turned(Float2 direction, double angle) {
  return static_cast<float>(portable::cos(angle)) * direction +
         static_cast<float>(portable::sin(angle)) * left_of(direction);
}

}  // namespace

Aisle aisle_of(const Scene& scene, Seed seed, std::uint32_t viewer) {
  const float side_m = scene.grounds->side_m();
  const float scale = std::min(side_m / 100, 1.0F);
  const float tile_start_m = 100 * std::floor(side_m / 200 - 1e-3F);
  const auto blocks = static_cast<std::uint32_t>(std::round(8 * scale));
  const std::uint32_t line =
      blocks - 1 - pick_below(static_cast<std::uint32_t>(random_bits(seed, viewer, 0x746f7572, 0)), 3);
  const float across_m = tile_start_m + Grounds::block_m * static_cast<float>(line);
  return viewer % 2 == 0 ? Aisle{{tile_start_m, across_m}, {1, 0}, scale}
                         : Aisle{{across_m, tile_start_m}, {0, 1}, scale};
}

Tour::Tour(const Scene& scene, Seed seed)
    : viewers_(scene.viewers, scene.lens),
      walk_s_(aisle_of(scene, seed, 0).scale * (tour_turn_m - tour_start_m) / walking_speed) {
  for (std::uint32_t viewer = 0; viewer < scene.viewers; ++viewer) {
    aisles_.push_back(aisle_of(scene, seed, viewer));
    move(viewer, 0, std::nullopt);
  }
}

bool Tour::is_following(double time_s) const {
  return time_s < walk_s_;
}

void Tour::move(std::uint32_t viewer, double time_s, std::optional<Float2> leader) {
  const double lap_s = std::fmod(time_s, 2 * walk_s_ + look_round_s + turn_back_s);
  const auto share = [lap_s](double from_s, double length_s) {
    return std::clamp((lap_s - from_s) / length_s, 0.0, 1.0);
  };
  const double way_back = share(walk_s_ + look_round_s, walk_s_);
  const double angle = 3 * pi * share(walk_s_, look_round_s) + glance_rad * portable::sin(2 * pi * glances * way_back) +
                       pi * share(2 * walk_s_ + look_round_s, turn_back_s);
  const Aisle& aisle = aisles_[viewer];
  const Float2 position =
      aisle.at(tour_start_m + (tour_turn_m - tour_start_m) * static_cast<float>(share(0, walk_s_) - way_back));

  Float2 facing = turned(aisle.direction, angle);
  if (const Float2 offset = leader.value_or(position) - position;
      is_following(time_s) && dot(offset, facing) > 0.8F * length(offset))
    facing = (1 / length(offset)) * offset;
  viewers_[viewer].position = lod::on_ground(position);
  viewers_[viewer].facing = lod::on_ground(facing);
}

}  // namespace lodbench::market
