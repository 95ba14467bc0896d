// How well the two streams of a corridor have sorted themselves into lanes.
#pragma once

#include <span>

#include "scenarios/crowd/measure/overlaps.hpp"

namespace lodbench::crowd {

/// Counts the pairs of agents who are in line: they would touch if both walked straight along the corridor.
class LaneCount {
 public:
  /// The layout must outlive this.
  explicit LaneCount(const Layout& layout) : layout_(layout) {}

  /// Adds the pairs of one frame of a corridor.
  void add(std::span<const Body> bodies);
  /// The share of the pairs that walk the same way: about 0.5 in a mixed crowd, and 1 in lanes or without any pair.
  [[nodiscard]] double order() const { return pairs_ > 0 ? 1 - opposed_pairs_ / pairs_ : 1; }

 private:
  const Layout& layout_;
  double pairs_ = 0;
  double opposed_pairs_ = 0;
  std::vector<Body> by_y_;
};

}  // namespace lodbench::crowd
