#include "runners/model/records/row_picking.hpp"

#include <algorithm>
#include <numeric>

#include "core/support/random.hpp"

namespace lodbench::runner {

std::vector<std::size_t> spread_rows(std::size_t rows, std::size_t most, std::uint64_t seed) {
  std::vector<std::size_t> picked(std::min(rows, most));
  std::iota(picked.begin(), picked.end(), std::size_t{0});
  if (picked.size() == rows) return picked;
  for (std::size_t stretch = 0; stretch < picked.size(); ++stretch) {
    // A row on the border of two stretches can be drawn from either, so that each row has the same chance.
    const std::uint64_t place = std::uint64_t{stretch} * rows + random_bits(seed, 0, 1, stretch) % rows;
    picked[stretch] = static_cast<std::size_t>(place / picked.size());
  }
  return picked;
}

RecordColumn cells_at(const RecordColumn& column, const std::vector<std::size_t>& rows) {
  RecordColumn kept{.name = column.name};
  for (const std::size_t row : rows) kept.values.push_back(column.values[row]);
  if (column.is_text())
    label_cells(kept, [&column](double index) { return column.labels.at(static_cast<std::size_t>(index)); });
  return kept;
}

}  // namespace lodbench::runner
