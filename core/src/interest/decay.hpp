// When an index that is only refitted should be built again.
#pragma once

#include "lodbench/interest.hpp"

namespace lodbench::lod {

inline double span_of(const Bounds& bounds) {
  const Float3 sides = bounds.high - bounds.low;
  return sides.x + sides.y + sides.z;
}

/// Whether an object that has moved here can stay in a leaf with these bounds.
inline bool is_near(const Bounds& leaf, Float3 center) {
  const double reach = span_of(leaf) / 2;
  return InterestQuery{center, center}.distance_sq(leaf) <= reach * reach;
}

/// The leaves have grown by a third, over enough edits to pay for a new build.
inline bool has_decayed(double span, double built_span, std::size_t edits, std::size_t size) {
  return span > built_span * 4 / 3 && edits > size / 20;
}

}  // namespace lodbench::lod
