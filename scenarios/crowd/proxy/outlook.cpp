// Wedges are cut down portal by portal, as in the triangular expansion of Bungiu and others, "Efficient computation of
// visibility polygons", 2014.
#include "scenarios/crowd/proxy/outlook.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "scenarios/crowd/ground/terrain.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;

/// An eye on a portal would see it edge on, and nothing through it.
constexpr float off_rim_m = 0.005F;
constexpr std::size_t most_windows = 4096;
/// A walk is one straight line if the floor at each portal is this close to it.
constexpr float even_floor_m = 0.1F;

}  // namespace

bool Outlook::look_from(const navigation::NavMesh& mesh, const navigation::Place& place) {
  const Float2 inwards = (mesh.polygons()[place.polygon].center - place.point).xy();
  eye_ = place.point.xy() + (off_rim_m / std::max(length(inwards), off_rim_m)) * inwards;
  if (windows_.empty()) windows_.resize(1);
  windows_[0] = {.polygon = place.polygon};
  count_ = 1;
  const std::span<const navigation::Side> sides = mesh.sides();
  for (std::uint32_t number = 0; number < count_; ++number) {
    if (number == most_windows) return false;
    const navigation::Polygon& polygon = mesh.polygons()[windows_[number].polygon];
    if (windows_.size() < count_ + polygon.side_count) windows_.resize(count_ + polygon.side_count);
    const Window window = windows_[number];
    // No branch depends on a side, as none could be predicted: each gets a window, which counts only if it is open.
    for (std::uint32_t side = polygon.first_side; side < polygon.first_side + polygon.side_count; ++side) {
      const std::array rights{sides[side].from.xy() - eye_, window.right};
      const std::array lefts{sides[side].to.xy() - eye_, window.left};
      const Float2 right = rights[cross(rights[1], rights[0]) < 0 ? 1 : 0];
      const Float2 left = lefts[cross(lefts[0], lefts[1]) < 0 ? 1 : 0];
      windows_[count_] = {right, left, sides[side].neighbor, side, number};
      const bool is_open = std::min(cross(rights[0], lefts[0]), cross(right, left)) > 0;
      count_ += static_cast<std::uint32_t>(is_open) & static_cast<std::uint32_t>(!sides[side].is_wall());
    }
  }
  return true;
}

std::optional<std::uint32_t> Outlook::window_on(const navigation::Place& place) const {
  for (std::uint32_t number = 0; number < count_; ++number) {
    if (windows_[number].polygon == place.polygon && windows_[number].holds(place.point.xy() - eye_)) return number;
  }
  return {};
}

std::uint64_t Outlook::add_walk(const navigation::NavMesh& mesh, std::uint32_t window, Float3 from, Float3 to,
                                std::vector<Float3>& points) const {
  assert(window < count_);
  const auto first = static_cast<std::ptrdiff_t>(points.size());
  const Float2 way = (to - from).xy();
  std::uint64_t doors = 0;
  bool is_even = true;
  for (; window != navigation::none; window = windows_[window].previous) {
    const std::uint32_t door = mesh.polygons()[windows_[window].polygon].door;
    if (door != navigation::none) doors |= door_bit(door);
    if (windows_[window].portal == navigation::none) continue;
    const navigation::Side& portal = mesh.sides()[windows_[window].portal];
    const float right = cross(way, (portal.from - from).xy());
    const float left = cross(way, (portal.to - from).xy());
    if (left <= right) continue;
    const Float3 passed = portal.from + std::clamp(right / (right - left), 0.0F, 1.0F) * (portal.to - portal.from);
    const float share = dot((passed - from).xy(), way) / dot(way, way);
    if (share <= 0 || share >= 1) continue;
    const Float3 on_line = from + share * (to - from);
    is_even = is_even && std::abs(passed.z - on_line.z) <= even_floor_m;
    points.push_back({on_line.x, on_line.y, passed.z});
  }
  if (is_even) points.erase(points.begin() + first, points.end());
  std::reverse(points.begin() + first, points.end());
  return doors;
}

}  // namespace lodbench::crowd
