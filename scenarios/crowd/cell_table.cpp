#include "scenarios/crowd/cell_table.hpp"

#include <algorithm>
#include <bit>

namespace lodbench::crowd {

CellKey cell_at(lod::Float3 position, float per_cell_size) {
  const auto index = [per_cell_size](float coordinate) { return cell_index(coordinate, per_cell_size); };
  return static_cast<CellKey>(index(position.x)) + (static_cast<CellKey>(index(position.y)) << 21U) +
         (static_cast<CellKey>(index(position.z)) << 42U);
}

void CellTable::reset(std::size_t most_cells) {
  buckets_.assign(std::bit_ceil(4 * most_cells + 1), 0);
  keys_.clear();
}

std::size_t CellTable::bucket_of(CellKey key) const {
  const std::size_t mask = buckets_.size() - 1;
  std::size_t bucket = ((key ^ key >> 29U) * 0x9e3779b97f4a7c15U >> 32U) & mask;
  while (buckets_[bucket] != 0 && keys_[buckets_[bucket] - 1] != key) bucket = (bucket + 1) & mask;
  return bucket;
}

std::uint32_t CellTable::add(CellKey key) {
  std::uint32_t& bucket = buckets_[bucket_of(key)];
  if (bucket == 0) {
    keys_.push_back(key);
    bucket = static_cast<std::uint32_t>(keys_.size());
  }
  return bucket - 1;
}

std::optional<std::uint32_t> CellTable::find(CellKey key) const {
  const std::uint32_t bucket = buckets_[bucket_of(key)];
  return bucket != 0 ? std::optional(bucket - 1) : std::nullopt;
}

}  // namespace lodbench::crowd
