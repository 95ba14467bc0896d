// Finds the agents that overlap. It shares no code with the avoidance that it judges.
#pragma once

#include <functional>
#include <span>

#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {

struct Body {
  lod::Float3 position;
  std::uint32_t member;
};

struct Overlap {
  /// Places among the bodies.
  std::uint32_t first;
  std::uint32_t second;
  float depth_m;
};

class OverlapFinder {
 public:
  using Report = std::function<void(const Overlap&)>;

  explicit OverlapFinder(const Layout& layout);

  /// Reports each pair once that overlaps by over 1% of the smaller radius, unless neither avoids the other's layer.
  void find(std::span<const Body> bodies, const Report& report);

 private:
  struct Placed {
    lod::Float3 position;
    std::uint32_t body;
    std::uint32_t cell;
  };

  void sort_into_cells(std::span<const Body> bodies);
  void test(std::span<const Body> bodies, std::uint32_t first, std::uint32_t second, const Report& report) const;

  const Layout& layout_;
  float largest_diameter_ = 0;
  /// The cells are as wide as that, and are numbered row by row round a ring, so far ones may share a number.
  std::uint32_t cells_ = 0;
  std::uint32_t row_ = 0;
  std::vector<std::uint32_t> cell_of_;
  /// The bodies of a cell go from its start to the next one's.
  std::vector<Placed> sorted_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace lodbench::crowd
