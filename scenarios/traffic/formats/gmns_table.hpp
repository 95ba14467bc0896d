// One table of a GMNS folder, with messages that name its rows.
#pragma once

#include <optional>
#include <string>

#include "core/support/text/table.hpp"

namespace lodbench::traffic {

class GmnsTable {
 public:
  /// The file's name may be in any letter case. Nothing if it is absent or has a problem.
  static std::optional<GmnsTable> read(const std::string& folder, const std::string& name,
                                       const Words& required_columns, const Words& number_columns, Problems& problems);

  [[nodiscard]] std::size_t rows() const { return table_.rows(); }
  [[nodiscard]] const std::string& file() const { return table_.file; }
  /// Empty if there is no such column, or the cell says "null".
  [[nodiscard]] std::string text(std::size_t row, std::string_view column) const;
  /// As text, without the ".0" that a spreadsheet may add.
  [[nodiscard]] std::string id(std::size_t row, std::string_view column) const;
  /// Nothing if the cell is empty, or is complained of.
  [[nodiscard]] std::optional<double> number(std::size_t row, std::string_view column, double lowest,
                                             double highest) const;
  void complain(std::size_t row, std::string_view column, std::string message) const;

 private:
  GmnsTable(CsvTable table, char decimal_mark, Problems& problems)
      : table_(std::move(table)), decimal_mark_(decimal_mark), problems_(&problems) {}

  CsvTable table_;
  char decimal_mark_;
  Problems* problems_;
};

/// The path of the folder's file of this name, in any letter case.
std::optional<std::string> find_gmns_file(const std::string& folder, const std::string& name);

}  // namespace lodbench::traffic
