// A table in a file, with messages that name its rows.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/support/text/quantity.hpp"
#include "core/support/text/table.hpp"

namespace lodbench {

/// What a reader expects of a table. Names are in lower case, with underscores for spaces.
struct TableLayout {
  Words required_columns;
  /// Those that hold numbers, if they are there.
  Words number_columns;
  /// Other headings that columns may have: as found in a file, and as the reader knows it.
  std::vector<std::pair<std::string, std::string>> aliases;
  /// A cell that says "NaN" is read as empty.
  bool nan_is_blank = false;
};

class TableFile {
 public:
  /// Nothing if it has a problem. A row that sums up the others, such as a "Total", is one.
  static std::optional<TableFile> read(const std::string& path, const TableLayout& layout, Problems& problems);

  [[nodiscard]] std::size_t rows() const { return table_.rows(); }
  [[nodiscard]] bool has(std::string_view column) const { return table_.column(column).has_value(); }
  /// Empty if there is no such column, or the cell says "null".
  [[nodiscard]] std::string text(std::size_t row, std::string_view column) const;
  /// As text, without the ".0" that a spreadsheet may add.
  [[nodiscard]] std::string id(std::size_t row, std::string_view column) const;
  /// Nothing if the cell is empty, or is complained of.
  [[nodiscard]] std::optional<double> number(std::size_t row, std::string_view column, double lowest,
                                             double highest) const;
  /// As that, but an empty cell is complained of too, and a complaint gives 0.
  [[nodiscard]] double required_number(std::size_t row, std::string_view column, double lowest, double highest) const;
  /// A cell, or a part of one, as a number with this table's decimal mark and perhaps a unit. Nothing if it is not one.
  [[nodiscard]] std::optional<Quantity> quantity(std::string_view text) const {
    return read_quantity(text, decimal_mark_);
  }
  [[nodiscard]] std::string place(std::size_t row, std::string_view column) const {
    return table_.place(row, table_.column(column).value_or(0));
  }
  void complain(std::size_t row, std::string_view column, std::string message) const;

 private:
  TableFile(CsvTable table, char decimal_mark, Problems& problems)
      : table_(std::move(table)), decimal_mark_(decimal_mark), problems_(&problems) {}

  CsvTable table_;
  char decimal_mark_;
  Problems* problems_;
};

}  // namespace lodbench
