// Line segments in the plane.
#pragma once

#include <algorithm>
#include <optional>

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

inline Float2 lowest(Float2 a, Float2 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y)};
}

inline Float2 highest(Float2 a, Float2 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y)};
}

/// The point of the segment that is nearest to the origin.
inline Float2 nearest_to_origin(Float2 from, Float2 to) {
  const Float2 along = to - from;
  const float reach = -dot(from, along);
  if (reach <= 0) return from;
  const float length_sq = dot(along, along);
  return reach >= length_sq ? to : from + (reach / length_sq) * along;
}

/// Positive when `point` is left of the line. Doubles hold these products exactly, or nearly so.
inline double side_of(Float2 from, Float2 to, Float2 point) {
  return (double{to.x} - from.x) * (double{point.y} - from.y) - (double{to.y} - from.y) * (double{point.x} - from.x);
}

/// How far along the first segment, from 0 to 1, it meets the second. Touching counts.
inline std::optional<float> meeting(Float2 from, Float2 to, Float2 other_from, Float2 other_to) {
  const double start_side = side_of(other_from, other_to, from);
  const double end_side = side_of(other_from, other_to, to);
  if (start_side * end_side > 0 || side_of(from, to, other_from) * side_of(from, to, other_to) > 0) return {};
  if (start_side != end_side) return static_cast<float>(start_side / (start_side - end_side));

  // They lie on one line.
  const Float2 along = to - from;
  const float length_sq = dot(along, along);
  const auto [first, last] = std::minmax({dot(other_from - from, along), dot(other_to - from, along)});
  if (length_sq == 0 || last < 0 || first > length_sq) return {};
  return std::max(first, 0.0F) / length_sq;
}

}  // namespace lodbench::lod
