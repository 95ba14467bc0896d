// A row for formats that name each cell, as XML and JSON do. Columns come into being as their names appear.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "runners/formats/records/common/table_builder.hpp"

namespace lodbench::runner::record_files {

class NamedRow {
 public:
  explicit NamedRow(TableBuilder& table) : table_(table) {}

  void set(std::string_view name, std::string_view cell, CellKind kind = CellKind::any) {
    const std::size_t index = table_.column_named(name, kind);
    cells_.resize(table_.columns());
    if (table_.needs(index)) cells_[index] = trimmed(cell);
  }

  /// Adds the row to the table, and starts an empty one. `number` is its place in the file.
  void end(std::size_t number) {
    views_.resize(cells_.size());
    for (const std::size_t index : table_.needed()) views_[index] = cells_[index];
    table_.add_row(views_, number);
    for (const std::size_t index : table_.needed()) cells_[index].clear();
  }

 private:
  TableBuilder& table_;
  Words cells_;
  std::vector<std::string_view> views_;
};

}  // namespace lodbench::runner::record_files
