// Picks some of a run's rows, so that a long run leaves as little behind as a short one.
#pragma once

#include <cmath>

#include "runners/model/extract.hpp"

namespace lodbench::runner {

/// All of so many rows, in order, if there are at most `most`. Otherwise they are cut into `most` equal stretches, and
/// one is drawn from each. A fixed stride would meet only one phase of rows that repeat, such as every other frame.
std::vector<std::size_t> spread_rows(std::size_t rows, std::size_t most, std::uint64_t seed);

/// The cells of these rows. A column of text keeps only the labels that they use.
RecordColumn cells_at(const RecordColumn& column, const std::vector<std::size_t>& rows);

/// Makes `column` one of text, with a label for each different value that it holds.
template <typename TextOf>
void label_cells(RecordColumn& column, const TextOf& text_of) {
  std::map<double, double> indices;
  for (double& value : column.values) {
    if (std::isnan(value)) continue;
    const auto [entry, is_new] = indices.try_emplace(value, static_cast<double>(indices.size()));
    if (is_new) column.labels.push_back(text_of(value));
    value = entry->second;
  }
}

}  // namespace lodbench::runner
