// Finds the agents that overlap. It shares no code with the avoidance that it judges.
#pragma once

#include <functional>
#include <span>

#include "scenarios/crowd/cell_table.hpp"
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
  explicit OverlapFinder(const Layout& layout);

  /// Reports each pair once that overlaps by over 1% of the smaller radius, unless neither avoids the other's layer.
  void find(std::span<const Body> bodies, const std::function<void(const Overlap&)>& report);

 private:
  void test_against_chain(std::span<const Body> bodies, std::uint32_t body, std::uint32_t other,
                          const std::function<void(const Overlap&)>& report) const;

  const Layout& layout_;
  float largest_diameter_ = 0;
  /// To the cells that come later: half of those that touch a cell.
  std::vector<CellKey> steps_;
  CellTable cells_;
  std::vector<std::uint32_t> first_in_cell_;
  std::vector<std::uint32_t> next_in_cell_;
};

}  // namespace lodbench::crowd
