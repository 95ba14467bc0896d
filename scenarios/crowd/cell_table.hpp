// Numbers the cells of an unbounded grid that are in use.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::crowd {

/// A cell's coordinates in 21 bits each, so that adding `cell_step` gives a neighbour. Far cells may share a key.
using CellKey = std::uint64_t;

constexpr CellKey cell_step(std::int64_t x, std::int64_t y, std::int64_t z) {
  return static_cast<CellKey>(x + y * (1 << 21) + z * (std::int64_t{1} << 42));
}

CellKey cell_at(lod::Float3 position, float per_cell_size);

class CellTable {
 public:
  void reset(std::size_t most_cells);
  /// Cells are numbered from 0, as they are first added.
  std::uint32_t add(CellKey key);
  [[nodiscard]] std::optional<std::uint32_t> find(CellKey key) const;
  [[nodiscard]] const std::vector<CellKey>& keys() const { return keys_; }

 private:
  [[nodiscard]] std::size_t bucket_of(CellKey key) const;

  /// A cell's number plus 1, or 0.
  std::vector<std::uint32_t> buckets_;
  std::vector<CellKey> keys_;
};

}  // namespace lodbench::crowd
