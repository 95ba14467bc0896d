#include "core/src/navmesh/lanes.hpp"

#include <cassert>

namespace lodbench::navigation {
namespace {

/// An agent counts at the portals that it will pass within this many radii.
constexpr float look_ahead_radii = 24;
/// Two agents cannot pass each other in a portal that is narrower than this. They take turns, which lanes would hinder.
constexpr float single_file_radii = 2;
constexpr float largest_inset = 0.9F;

}  // namespace

void Lanes::clear() {
  for (const std::uint32_t portal : wanted_) demands_m_[portal] = insets_[portal] = 0;
  wanted_.clear();
  has_counterflow_ = false;
}

void Lanes::count(Float2 position, float radius, const Corridor& corridor) {
  assert(radius > 0);
  const float reach = look_ahead_radii * radius;
  const auto is_far = [&](std::uint32_t portal) {
    return squared(nearest_on(mesh_.sides()[portal], position) - position) > reach * reach;
  };
  const auto is_single_file = [&](std::uint32_t portal) {
    return mesh_.sides()[portal].width_m() < single_file_radii * radius;
  };
  const std::ranges::subrange ahead(corridor.rbegin(), std::find_if(corridor.rbegin(), corridor.rend(), is_far));
  if (std::ranges::any_of(ahead, is_single_file)) return;
  for (const std::uint32_t portal : ahead) {
    if (demands_m_[portal] == 0) wanted_.push_back(portal);
    demands_m_[portal] += radius;
  }
}

void Lanes::share_out() {
  for (const std::uint32_t portal : wanted_) {
    const Side& side = mesh_.sides()[portal];
    assert(!side.is_wall());
    const float oncoming_m = demands_m_[side.twin];
    if (oncoming_m == 0) continue;
    // A few who come the other way need little room, and a stream needs its half and a gap.
    const float room_m = std::min(oncoming_m, side.width_m() / 2 + mesh_.agent_radius_m());
    insets_[portal] = std::min(room_m / side.width_m(), largest_inset);
    has_counterflow_ = true;
  }
}

}  // namespace lodbench::navigation
