// The attributes of SUMO's outputs, as cells.
#pragma once

#include <optional>
#include <string_view>

#include "runners/formats/records/common/named_row.hpp"

namespace lodbench::runner::record_files {

/// From a number, or from the [D:]HH:MM:SS that --human-readable-time writes.
std::optional<double> sumo_seconds(std::string_view value);

/// Names such as ids stay text even where they are digits, and times become seconds. The -1 by which SUMO says that a
/// time, speed or position does not exist becomes a cell that is not available.
void set_sumo_cell(NamedRow& row, std::string_view name, std::string_view value);

}  // namespace lodbench::runner::record_files
