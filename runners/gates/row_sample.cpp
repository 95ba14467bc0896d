#include "runners/gates/row_sample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "core/support/random.hpp"
#include "core/support/text/numbers.hpp"

namespace lodbench::runner {
namespace {

/// Differs from run to run, so that runs of one length do not all skip the same rows.
std::uint64_t sampling_seed(const RecordView& view) {
  constexpr std::size_t cells_read = 64;
  std::uint64_t seed = view.rows;
  for (const RecordColumn* column : view.columns) {
    for (std::size_t i = 0; i < cells_read && !column->is_text(); ++i) {
      const double value = column->values[i * view.rows / cells_read];
      if (!std::isnan(value)) seed = random_bits(seed, 0, 0, std::bit_cast<std::uint64_t>(value));
    }
  }
  return seed;
}

/// A fixed stride would meet only one phase of rows that repeat, such as every other frame.
std::vector<std::size_t> sampled_rows(const RecordView& view) {
  std::vector<std::size_t> rows(std::min(view.rows, most_sampled_rows));
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  if (rows.size() == view.rows) return rows;
  const std::uint64_t seed = sampling_seed(view);
  for (std::size_t stretch = 0; stretch < rows.size(); ++stretch) {
    // A row on the border of two stretches can be drawn from either, so that each row has the same chance.
    const std::uint64_t place = std::uint64_t{stretch} * view.rows + random_bits(seed, 0, 1, stretch) % view.rows;
    rows[stretch] = static_cast<std::size_t>(place / rows.size());
  }
  return rows;
}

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

RecordTable row_sample_of(const RecordView& view) {
  const std::vector<std::size_t> rows = sampled_rows(view);
  RecordTable sample;
  for (const RecordColumn* column : view.columns) {
    RecordColumn kept{.name = column->name};
    for (const std::size_t row : rows) kept.values.push_back(column->values[row]);
    if (column->is_text())
      label_cells(kept, [column](double index) { return column->labels.at(static_cast<std::size_t>(index)); });
    sample.columns.push_back(std::move(kept));
  }
  return sample;
}

RecordColumn with_other_type(const RecordColumn& column) {
  RecordColumn converted{.values = column.values};
  if (!column.is_text()) {
    label_cells(converted, exact_text);
    return converted;
  }
  for (double& value : converted.values) {
    if (!std::isnan(value)) value = parse_number(column.labels.at(static_cast<std::size_t>(value))).value_or(NAN);
  }
  return converted;
}

}  // namespace

Recipe row_sample_recipe(const Words& columns) {
  return {.key = "row sample of " + shell_line(columns), .columns = columns, .make = row_sample_of};
}

SampledCells::SampledCells(std::span<const RecordTable* const> training) {
  for (std::size_t index = 0; index < training[0]->columns.size(); ++index) {
    int lead_of_text = 0;
    for (const RecordTable* sample : training) {
      const RecordColumn& column = sample->columns[index];
      if (!std::ranges::all_of(column.values, [](double value) { return std::isnan(value); }))
        lead_of_text += column.is_text() ? 1 : -1;
    }
    is_text_.push_back(lead_of_text > 0);
  }
}

stats::RunCells SampledCells::of(const RecordTable& sample) {
  stats::RunCells cells;
  for (const RecordColumn& own : sample.columns) {
    const RecordColumn& column =
        own.is_text() == is_text_[cells.size()] ? own : converted_.emplace_back(with_other_type(own));
    cells.push_back({column.values, column.labels});
  }
  return cells;
}

}  // namespace lodbench::runner
