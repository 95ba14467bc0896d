// Numbers the cells of an unbounded grid that are in use.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::crowd {

/// A cell's coordinates in 21 bits each. Far cells may share a key.
using CellKey = std::uint64_t;

inline std::int64_t cell_index(float coordinate, float per_cell_size) {
  // Truncating a positive number rounds down, without a call.
  constexpr double shift = 0x1p40;
  const double cells = std::clamp(double{coordinate} * per_cell_size, -shift, shift);
  return static_cast<std::int64_t>(cells + shift) - static_cast<std::int64_t>(shift);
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
