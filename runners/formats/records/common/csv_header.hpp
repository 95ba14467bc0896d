// Finds the header of a table in the start of its file.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/support/text/table.hpp"
#include "runners/formats/records/common/text_stream.hpp"

namespace lodbench::runner::record_files {

struct CsvHeader {
  /// The line that it is on, from 1.
  std::size_t line = 0;
  /// The header and the first rows, which show the file's habits. Rows are padded or cut to the header's width.
  CsvTable sample;
  /// The most common number of cells in those rows, but no more than the header has.
  std::size_t usual_cells = 0;

  /// `name` is in lower case.
  [[nodiscard]] bool has(std::string_view name) const { return sample.column(name).has_value(); }
};

/// A tool's header: one of the first lines, which has no numbers and has all of `names`, given in lower case.
std::optional<CsvHeader> header_with(const TextStream& text, const Words& names);

/// The header that `read_table` would choose.
std::optional<CsvHeader> header_of_any_table(const TextStream& text);

}  // namespace lodbench::runner::record_files
