// Which files are the runs of one side of a comparison of records.
#pragma once

#include <string>

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"

namespace lodbench::runner {

/// Whether it is a known tool's table of records, or a folder that holds no result of lodbench.
bool holds_records(const std::string& path);

/// The file itself, or a folder's tables of records in the order of their names. Tables that no known tool wrote count
/// only if `takes_plain_tables` and there are no others. The files that are skipped are told of in `notes`.
Words run_files(const std::string& path, bool takes_plain_tables, Words& notes, Problems& problems);

}  // namespace lodbench::runner
