// Finds the columns that a user named among a run's tables.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "core/support/text/words.hpp"
#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {

struct TableNames {
  std::string name;
  Words columns;
};

struct FoundColumns {
  /// Its place among the tables.
  std::size_t table = 0;
  /// As that table spells them, in the order in which they were asked for.
  Words columns;
};

/// Each of `columns` is COLUMN or TABLE.COLUMN, in any letter case, and one table must have them all. `table`, if it
/// is not empty, says which. Throws RecordsError, with the nearest names, if none has them or several do.
FoundColumns find_columns(std::span<const TableNames> tables, const Words& columns, const std::string& table);

/// The name in lower case, and without the table's name before it.
std::string column_in(const std::string& table, const std::string& name);

}  // namespace lodbench::runner
