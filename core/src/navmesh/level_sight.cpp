// A tree of boxes over the triangles, each node split at the median of its centres' longest extent.
#include <cassert>

#include "core/src/navigation/flat_tree.hpp"
#include "core/src/navmesh/bounds.hpp"

namespace lodbench::navigation {
namespace {

constexpr std::uint32_t triangles_in_a_leaf = 4;
/// Boxes and triangles are this much larger, in metres and as a share, so that no line slips through a seam.
constexpr float box_slack_m = 0.01F;
constexpr float seam_slack = 1e-5F;

Float3 corner_sum(const std::array<Float3, 3>& triangle) {
  return triangle[0] + triangle[1] + triangle[2];
}

/// Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997, without the division.
bool cuts(const std::array<Float3, 3>& triangle, Float3 eye, Float3 way) {
  const Float3 first = triangle[1] - triangle[0];
  const Float3 second = triangle[2] - triangle[0];
  const Float3 across = cross(way, second);
  const float volume = dot(first, across);
  const float sign = volume < 0 ? -1.0F : 1.0F;
  const float whole = sign * volume;
  const Float3 offset = sign * (eye - triangle[0]);
  const Float3 lifted = cross(offset, first);
  const float u = dot(offset, across);
  const float v = dot(way, lifted);
  const float along = dot(second, lifted);
  const float slack = seam_slack * whole;
  return along > 0 && along < whole && u >= -slack && v >= -slack && u + v <= whole + slack;
}

bool enters_box(Float3 low, Float3 high, Float3 per_way) {
  float enter = 0;
  float leave = 1;
  for (const auto axis : {&Float3::x, &Float3::y, &Float3::z}) {
    const float a = low.*axis * per_way.*axis;
    const float b = high.*axis * per_way.*axis;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter <= leave;
}

}  // namespace

LevelSight::LevelSight(const Level& level) {
  triangles_.reserve(level.triangles.size());
  for (const auto [a, b, c] : level.triangles) {
    assert(std::max({a, b, c}) < level.vertices.size());
    triangles_.push_back({level.vertices[a], level.vertices[b], level.vertices[c]});
  }
  if (!triangles_.empty()) build_subtree(0, static_cast<std::uint32_t>(triangles_.size()));
}

void LevelSight::build_subtree(std::uint32_t first, std::uint32_t count) {
  assert(count > 0 && first + count <= triangles_.size());
  const auto begin = triangles_.begin() + first;
  Bounds box;
  Bounds centers;
  for (auto triangle = begin; triangle != begin + count; ++triangle) {
    for (const Float3 corner : *triangle) box.add(corner);
    centers.add(corner_sum(*triangle));
  }
  const Float3 slack{box_slack_m, box_slack_m, box_slack_m};
  const std::size_t node = nodes_.size();
  nodes_.push_back({box.low - slack, box.high + slack, first, count <= triangles_in_a_leaf ? count : 0});
  if (count > triangles_in_a_leaf) {
    const Float3 size = centers.size();
    auto axis = size.x >= size.y ? &Float3::x : &Float3::y;
    if (size.z > size.*axis) axis = &Float3::z;
    std::ranges::nth_element(begin, begin + count / 2, begin + count, {},
                             [axis](const auto& triangle) { return corner_sum(triangle).*axis; });
    build_subtree(first, count / 2);
    build_subtree(first + count / 2, count - count / 2);
  }
  nodes_[node].after_subtree = static_cast<std::uint32_t>(nodes_.size());
}

bool LevelSight::is_hidden(Float3 eye, Float3 point) const {
  std::uint32_t hint = ~0U;
  return is_hidden(eye, point, hint);
}

bool LevelSight::is_hidden(Float3 eye, Float3 point, std::uint32_t& hint) const {
  const Float3 way = point - eye;
  if (hint < triangles_.size() && cuts(triangles_[hint], eye, way)) return true;
  const auto inverse = [](float part) { return std::abs(part) < 1e-20F ? 1e20F : 1 / part; };
  const Float3 per_way{inverse(way.x), inverse(way.y), inverse(way.z)};
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    if (!enters_box(node.low - eye, node.high - eye, per_way)) {
      index = node.after_subtree;
      continue;
    }
    for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
      if (!cuts(triangles_[i], eye, way)) continue;
      hint = i;
      return true;
    }
    ++index;
  }
  return false;
}

bool LevelSight::validate() const {
  return lod::is_sound_flat_tree(std::span(nodes_), triangles_.size(), [this](const Node& node, std::size_t item) {
    Bounds box{node.low, node.high};
    for (const Float3 corner : triangles_[item]) box.add(corner);
    return box.low == node.low && box.high == node.high;
  });
}

}  // namespace lodbench::navigation
