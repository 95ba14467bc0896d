// A table of records holds the rows of one run: its frames, trips, agents or roads. Gates can reduce such a table to a
// number, judge it group by group, or try to tell its rows from those of another method.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lodbench {

/// One column of a table: numbers, or texts that are stored as numbers.
struct RecordColumn {
  std::string name;
  /// One for each row. NaN stands for a cell that is not available.
  std::vector<double> values;
  /// Empty for a column of numbers. For one of text these are its different texts, and each value is an index into
  /// them. Their order means nothing, and may differ from run to run.
  std::vector<std::string> labels{};

  [[nodiscard]] bool is_text() const { return !labels.empty(); }
};

/// Its columns have different names, and are of one length.
struct RecordTable {
  std::vector<RecordColumn> columns;

  [[nodiscard]] std::size_t rows() const { return columns.empty() ? 0 : columns[0].values.size(); }
};

/// What a scenario says of a table that its simulations can give.
struct TableInfo {
  struct Column {
    std::string name;
    std::string help;
  };

  std::string name;
  /// What a row is.
  std::string help;
  /// In the order in which a simulation gives them.
  std::vector<Column> columns;
};

}  // namespace lodbench
