#include "scenarios/traffic/view/audience.hpp"

#include <numbers>

#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"

namespace lodbench::traffic {
namespace {

constexpr double turn_rad_per_s = 1.5;
constexpr double look_around_period_s = 20;

}  // namespace

Audience::Audience(const Viewing& viewing, Seed seed)
    : viewing_(viewing),
      seed_(seed),
      most_turn_(rotation_by(std::min(turn_rad_per_s * viewing.frame_ticks * tick_s, 1.0))),
      spin_step_(rotation_by(viewing.spin_rad_per_s * viewing.frame_ticks * tick_s)),
      glance_step_(rotation_by(2 * std::numbers::pi * viewing.frame_ticks * tick_s / look_around_period_s)),
      glance_reach_(rotation_by(viewing.look_around_rad).y),
      walks_(viewing.viewers),
      eyes_(viewing.viewers),
      sight_(viewing.streets, viewing.angle_rad, viewing.range_m) {}

std::uint32_t Audience::draw_below(std::uint32_t viewer, std::size_t bound) {
  const std::uint64_t bits = random_bits(seed_, viewer, draw::viewer, walks_[viewer].draws++);
  return pick_below(static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bound));
}

void Audience::teleport(std::uint32_t viewer) {
  const Mouth from = viewing_.streets.mouths[draw_below(viewer, viewing_.streets.mouths.size())];
  eyes_[viewer] = {.street = from.street, .end = from.end};
  Walk& own = walks_[viewer];
  own.target = viewing_.streets.portal(from, 0).middle();
  own.direction = {1, 0};
  start_leg(viewer);
  own.heading = own.direction;
  own.left_m /= 2;
}

void Audience::start_leg(std::uint32_t viewer) {
  const Streets& streets = viewing_.streets;
  const Eye& eye = eyes_[viewer];
  Walk& own = walks_[viewer];
  const Mouth from{eye.street, eye.end};
  const bool is_in_junction = eye.portals_passed == streets.streets[eye.street].portal_count;
  if (is_in_junction) {
    // Any way but back, unless that is the only one.
    const std::span<const Mouth> mouths = streets.mouths_of(streets.junction_at(from.opposite()));
    own.exit = mouths[draw_below(viewer, mouths.size() - 1)];
    if (own.exit == from.opposite()) own.exit = mouths.back();
  }
  const Vec2 start = own.target;
  own.target = (is_in_junction ? streets.portal(own.exit, 0) : streets.portal(from, eye.portals_passed)).middle();
  own.direction = unit_or(own.target - start, own.direction);
  // No leg is so short that a frame could need very many.
  own.left_m = std::max(length(own.target - start), 0.01);
}

void Audience::walk(std::uint32_t viewer, double distance_m) {
  Eye& eye = eyes_[viewer];
  Walk& own = walks_[viewer];
  while (distance_m >= own.left_m) {
    distance_m -= own.left_m;
    if (eye.portals_passed++ == viewing_.streets.streets[eye.street].portal_count)
      eye = {.street = own.exit.street, .end = own.exit.end};
    start_leg(viewer);
  }
  own.left_m -= distance_m;
  const Vec2 turn{most_turn_.x, cross(own.heading, own.direction) < 0 ? -most_turn_.y : most_turn_.y};
  own.heading = dot(own.heading, own.direction) >= turn.x ? own.direction : rotated(own.heading, turn);
}

void Audience::next_frame() {
  const bool teleports =
      viewing_.frames_between_teleports > 0 ? frames_ % viewing_.frames_between_teleports == 0 : frames_ == 0;
  const double aside = glance_reach_ * glance_.y;
  const Vec2 look = rotated(spin_, {std::sqrt(std::max(1 - aside * aside, 0.0)), aside});
  sight_.clear();
  for (std::uint32_t viewer = 0; viewer < eyes_.size(); ++viewer) {
    if (teleports) {
      teleport(viewer);
    } else {
      walk(viewer, viewing_.speed * viewing_.frame_ticks * tick_s);
    }
    const Walk& own = walks_[viewer];
    eyes_[viewer].position = own.target - own.left_m * own.direction;
    eyes_[viewer].facing = rotated(own.heading, look);
    sight_.look(eyes_[viewer]);
  }
  spin_ = rotated(spin_, spin_step_);
  glance_ = rotated(glance_, glance_step_);
  ++frames_;
}

}  // namespace lodbench::traffic
