// The columns of PresentMon, which the tools that are built on it write too.
#pragma once

#include <optional>

#include "runners/formats/records/common/csv_body.hpp"

namespace lodbench::runner::record_files {

/// The header of a table in any of PresentMon's column sets.
std::optional<CsvHeader> presents_header(const TextStream& text);

/// `header` is from `presents_header`.
FrameSource frames_of_presents(const CsvHeader& header);

/// For a file that has a `presents_header`, and whose rows are all alike.
void read_presents(TextStream& text, TableBuilder& table);

}  // namespace lodbench::runner::record_files
