// A table in a file, with messages that name its rows.
#pragma once

#include <optional>
#include <string>

#include "core/support/text/table.hpp"

namespace lodbench {

class TableFile {
 public:
  /// Nothing if it has a problem.
  static std::optional<TableFile> read(const std::string& path, const Words& required_columns,
                                       const Words& number_columns, Problems& problems);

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
