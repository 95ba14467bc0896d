#include "scenarios/traffic/view/sight.hpp"

#include <utility>

#include "core/support/portable_math.hpp"

namespace lodbench::traffic {
namespace {

constexpr double widest_wedge_rad = 2.1;
/// On a real map cells overlap, as at a bridge, and a view could go round in circles.
constexpr int most_junctions_a_wedge = 1000;

}  // namespace

Vec2 rotation_by(double radians) {
  return {portable::cos(radians), portable::sin(radians)};
}

Sight::Sight(const Streets& streets, double angle_rad, double range_m)
    : streets_(streets),
      range_sq_(range_m * range_m),
      to_right_edge_(rotation_by(-angle_rad / 2)),
      wedges_(static_cast<int>(angle_rad / widest_wedge_rad) + 1),
      street_frames_(streets.streets.size()),
      junction_frames_(streets.junction_centers.size()) {
  across_wedge_ = rotation_by(angle_rad / wedges_);
}

void Sight::clear() {
  ++frame_;
  roads_.clear();
  junctions_.clear();
}

void Sight::see_street(std::uint32_t street) {
  if (std::exchange(street_frames_[street], frame_) == frame_) return;
  for (const std::uint32_t road : streets_.streets[street].roads) {
    if (road != none) roads_.push_back(road);
  }
}

bool Sight::narrow(Wedge& wedge, const Portal& portal, bool is_own_cell) const {
  const Wedge opening{portal.right - eye_, portal.left - eye_};
  const Vec2 middle = portal.middle() - eye_;
  if (std::min({dot(opening.right, opening.right), dot(opening.left, opening.left), dot(middle, middle)}) > range_sq_)
    return false;
  // An eye can stand in a portal of its own cell, or just past it.
  if (cross(opening.right, opening.left) <= 0) return is_own_cell;

  const auto holds = [](const Wedge& one, Vec2 direction) {
    return cross(one.right, direction) >= 0 && cross(direction, one.left) >= 0;
  };
  const bool cuts_right = holds(wedge, opening.right);
  if (!cuts_right && !holds(opening, wedge.right)) return false;
  wedge = {cuts_right ? opening.right : wedge.right, holds(wedge, opening.left) ? opening.left : wedge.left};
  return cross(wedge.right, wedge.left) > 0;
}

void Sight::look_along(Mouth from, std::uint32_t first_portal, Wedge wedge, bool is_own_cell) {
  for (std::uint32_t index = first_portal; index < streets_.streets[from.street].portal_count; ++index) {
    if (!narrow(wedge, streets_.portal(from, index), std::exchange(is_own_cell, false))) return;
    if (index == 0) see_street(from.street);
  }
  look_across(from.opposite(), wedge, false);
}

void Sight::look_across(Mouth entrance, Wedge wedge, bool is_own_cell) {
  if (--junctions_left_ < 0) return;
  const std::uint32_t junction = streets_.junction_at(entrance);
  if (std::exchange(junction_frames_[junction], frame_) != frame_) junctions_.push_back(junction);
  for (const Mouth mouth : streets_.mouths_of(junction)) {
    if (is_own_cell || mouth != entrance) look_along(mouth, 0, wedge, is_own_cell);
  }
}

void Sight::look(const Eye& eye) {
  eye_ = eye.position;
  const Mouth from{eye.street, eye.end};
  const std::uint32_t portals = streets_.streets[eye.street].portal_count;
  Wedge wedge{{}, rotated(eye.facing, to_right_edge_)};
  for (int i = 0; i < wedges_; ++i) {
    wedge = {wedge.left, rotated(wedge.left, across_wedge_)};
    junctions_left_ = most_junctions_a_wedge;
    if (eye.portals_passed == portals) {
      look_across(from.opposite(), wedge, true);
      continue;
    }
    see_street(eye.street);
    look_along(from, eye.portals_passed, wedge, true);
    look_along(from.opposite(), portals - eye.portals_passed, wedge, true);
  }
}

}  // namespace lodbench::traffic
