// Reads the rows below a header, for every format that is a kind of CSV.
#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

#include "runners/formats/records/common/csv_header.hpp"
#include "runners/formats/records/common/table_builder.hpp"
#include "runners/formats/records/common/text_stream.hpp"

namespace lodbench::runner::record_files {

/// How a format's rows may differ from its header.
struct CsvRules {
  /// A row with fewer cells is damaged. With 0 any will do, except in a last row that has no line end.
  std::size_t least_cells = 0;
  /// What stands for the cells that a short row lacks.
  std::string_view lacking_cell;
  /// Whether the first row may have more cells than the header.
  bool has_wide_first_row = false;
  bool has_quoting = true;
  /// Whether people may have added rows that are no records: units, a total, or the fence of a code block.
  bool is_edited_by_hand = false;
  /// The first line that is not read.
  std::size_t end_line = std::numeric_limits<std::size_t>::max();
};

/// Adds the header's columns and all rows to `table`. `text` stands at its start. Throws a Fault for a damaged row.
void read_csv_body(TextStream& text, const CsvHeader& header, const CsvRules& rules, TableBuilder& table);

}  // namespace lodbench::runner::record_files
