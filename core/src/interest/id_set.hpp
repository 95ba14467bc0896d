// A set of small numbers in one array, by linear probing. Its order depends only on what was done to it.
#pragma once

#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

namespace lodbench::lod {

class IdSet {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool contains(std::uint32_t id) const { return buckets_[find(id)] == id; }

  void insert(std::uint32_t id) {
    assert(id != vacant && !contains(id));
    if (2 * ++size_ > buckets_.size()) {
      const std::vector<std::uint32_t> old = std::exchange(buckets_, std::vector(2 * buckets_.size(), vacant));
      for (const std::uint32_t kept : old) buckets_[find(kept)] = kept;
    }
    buckets_[find(id)] = id;
  }

  void erase(std::uint32_t id) {
    assert(id != vacant && contains(id));
    --size_;
    std::size_t hole = find(id);
    buckets_[hole] = vacant;
    for (hole = (hole + 1) & mask(); buckets_[hole] != vacant; hole = (hole + 1) & mask()) {
      const std::uint32_t moved = std::exchange(buckets_[hole], vacant);
      buckets_[find(moved)] = moved;
    }
  }

  void append_to(std::vector<std::uint32_t>& ids) const {
    for (const std::uint32_t id : buckets_) {
      if (id != vacant) ids.push_back(id);
    }
  }

 private:
  static constexpr std::uint32_t vacant = ~0U;

  [[nodiscard]] std::size_t mask() const { return buckets_.size() - 1; }
  [[nodiscard]] std::size_t find(std::uint32_t id) const {
    std::size_t bucket = (id * 0x9e3779b97f4a7c15U >> 32U) & mask();
    while (buckets_[bucket] != id && buckets_[bucket] != vacant) bucket = (bucket + 1) & mask();
    return bucket;
  }

  std::vector<std::uint32_t> buckets_ = std::vector(8, vacant);
  std::size_t size_ = 0;
};

}  // namespace lodbench::lod
