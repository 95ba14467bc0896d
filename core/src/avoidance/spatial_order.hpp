// Puts the agents in the order of a k-d tree whose cuts fall between the nodes of the packet tree.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/src/avoidance/agents.hpp"
#include "lodbench/parallel.hpp"

namespace lodbench::lod {

class SpatialOrder {
 public:
  struct alignas(16) Item {
    std::array<float, 3> position;
    Slot slot;
  };

  /// Moves the agents to new slots. The order is the same on every machine and thread count.
  void sort(Agents& agents, const ParallelFor& parallel_for);

 private:
  struct Range {
    std::size_t first;
    std::size_t count;
  };

  std::vector<Item> items_;
  std::vector<Range> ranges_;
  std::vector<Range> halves_;
  Agents sorted_;
};

}  // namespace lodbench::lod
