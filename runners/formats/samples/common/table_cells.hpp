// From the cells of a table to values and seeds.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/support/text/table.hpp"
#include "runners/formats/samples/common/labels.hpp"
#include "runners/formats/samples/common/metric_faults.hpp"
#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

class CellReader {
 public:
  CellReader(const CsvTable& table, char decimal_mark, const SampleInput& input, MetricFaults& faults)
      : table_(table), decimal_mark_(decimal_mark), input_(input), faults_(faults) {}

  /// Appends the cell to `column`, in the heading's unit or else in the base unit of the first cell.
  void read(std::size_t row, std::size_t index, const std::string& heading_unit, Column& column) const;
  [[nodiscard]] Seed seed(std::size_t row, std::size_t index) const;

 private:
  [[nodiscard]] bool may_be_the_real_header() const;

  const CsvTable& table_;
  char decimal_mark_;
  const SampleInput& input_;
  MetricFaults& faults_;
};

bool is_filled(std::string_view cell);
bool any_cell(const CsvTable& table, std::size_t column, bool (*test)(std::string_view));

/// The cells of a column, with its heading.
Label label_in(const CsvTable& table, std::size_t column);

/// Past the last column if there are no seeds.
std::size_t find_seed_column(const CsvTable& table, const SampleInput& input);

/// A note on the rows above the header, if there are any.
Words notes_on_titles(const CsvTable& table);

}  // namespace lodbench::runner
