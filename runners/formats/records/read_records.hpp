// Reads a table of records from a file, whichever tool wrote it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"
#include "lodbench/records.hpp"
#include "runners/model/extract.hpp"
#include "runners/model/records/needs.hpp"

namespace lodbench::runner {

/// The most that one table may have.
inline constexpr std::size_t most_record_rows = 100'000'000;
inline constexpr std::size_t most_record_columns = 10'000;

enum class RecordsKind : std::uint8_t {
  /// Nothing that is read here, or no table at all.
  unknown,
  /// CSV or JSON Lines that no known tool wrote. Its rows may be runs or records, and only the user can say which.
  plain,
  /// A known tool's records that are not frames, such as SUMO's trips.
  tool,
  /// A known tool's frames.
  capture
};

/// From the start of the file, which may be gzipped. It reports nothing, and a file that cannot be read is unknown.
RecordsKind kind_of_records(const std::string& file);

/// Which rows to keep.
struct RowSelection {
  /// Columns, in any letter case, each with the value that its cell must have: the same text, or the same number.
  std::vector<std::pair<std::string, std::string>> where;
  /// Leaves out so many of the first rows that `where` selects, such as a warm-up.
  std::size_t skip = 0;
  /// For messages: true if the user gives these as --where and --skip, and false if in a config.
  bool is_from_flags = false;
};

struct RecordsFile {
  RecordsKind kind = RecordsKind::plain;
  /// Such as "PresentMon" or "CSV".
  std::string format;
  /// The wanted columns that the file has, named as the file names them. It has at least one column unless the file has
  /// none, so that `rows()` is right even if none was wanted.
  RecordTable table;
  /// The names of all columns that could have been asked for.
  Words all_columns;
  /// What was assumed or left out.
  Words notes;
};

/// `wanted` holds names in lower case; without it, every column is read. A wanted name that the file lacks is no
/// problem here. Nothing, with a problem that names the file and the place, if the file is damaged or cut short, if it
/// has no rows or none are selected, or if it is a capture of several processes or swap chains of which `rows` selects
/// none. May be called from many threads at once, each with its own `problems`.
std::optional<RecordsFile> read_records(const std::string& file, const std::optional<std::set<std::string>>& wanted,
                                        const RowSelection& rows, Problems& problems);

/// Reads the columns that `needs` names of the table called `table`, and all if it is empty. For explaining a failure
/// it also reads the others; but of a file over 16 MB only the usual ones for time and place, as all would take long.
std::optional<RecordsFile> read_needed_records(const std::string& file, const RecordNeeds& needs,
                                               const std::string& table, const RowSelection& rows, Problems& problems);

}  // namespace lodbench::runner
