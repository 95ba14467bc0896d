#include "runners/gates/row_sample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "core/support/random.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/model/records/row_picking.hpp"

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

RecordTable row_sample_of(const RecordView& view) {
  const std::vector<std::size_t> rows =
      spread_rows(view.rows, most_sampled_rows, view.rows > most_sampled_rows ? sampling_seed(view) : 0);
  RecordTable sample;
  for (const RecordColumn* column : view.columns) sample.columns.push_back(cells_at(*column, rows));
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
