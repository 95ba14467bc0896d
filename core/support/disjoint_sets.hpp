// Union-find.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <numeric>
#include <vector>

namespace lodbench {

class DisjointSets {
 public:
  explicit DisjointSets(std::uint32_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

  /// The lowest member of its set.
  std::uint32_t find(std::uint32_t member) {
    assert(member < parents_.size());
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  /// False if the two were already in one set.
  bool join(std::uint32_t first, std::uint32_t second) {
    const std::uint32_t first_root = find(first);
    const std::uint32_t second_root = find(second);
    parents_[std::max(first_root, second_root)] = std::min(first_root, second_root);
    return first_root != second_root;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace lodbench
