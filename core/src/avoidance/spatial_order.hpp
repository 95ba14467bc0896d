// Puts the agents in the order of a k-d tree whose cuts fall between the nodes of the packet tree.
#pragma once

#include <cstddef>
#include <vector>

#include "core/src/avoidance/agents.hpp"
#include "core/src/spatial/kd_order.hpp"
#include "lodbench/parallel.hpp"

namespace lodbench::lod {

class SpatialOrder {
 public:
  /// Moves the agents to new slots. The order is the same on every machine and thread count.
  void sort(Agents& agents, const ParallelFor& parallel_for);

 private:
  struct Range {
    std::size_t first;
    std::size_t count;
  };

  std::vector<KdItem> items_;
  std::vector<Range> ranges_;
  std::vector<Range> halves_;
  Agents sorted_;
};

}  // namespace lodbench::lod
