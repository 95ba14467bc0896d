#include "runners/model/records/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lodbench::runner {
namespace {

/// Null if the table lacks it. A column may have a dot in its own name.
const std::string* spelling_in(const TableNames& table, const std::string& name) {
  auto found = std::ranges::find(table.columns, name);
  if (found == table.columns.end()) found = std::ranges::find(table.columns, lower_case(name), lower_case);
  if (found == table.columns.end()) found = std::ranges::find(table.columns, column_in(table.name, name), lower_case);
  return found != table.columns.end() ? &*found : nullptr;
}

std::string why_not_found(std::span<const TableNames> tables, const Words& columns) {
  for (const std::string& name : columns) {
    if (std::ranges::any_of(tables, [&name](const TableNames& table) { return spelling_in(table, name) != nullptr; }))
      continue;
    Words known;
    for (const TableNames& table : tables) {
      const bool is_named = column_in(table.name, name) != lower_case(name);
      for (const std::string& column : table.columns) known.push_back(is_named ? table.name + "." + column : column);
    }
    return fmt::format("there is no column \"{}\" in {}; {}", shortened(name, 80), joined(names_of(tables), " or "),
                       suggestion(name, known));
  }
  return fmt::format("no one table has all of {}; name columns of one table", joined(columns, ", "));
}

}  // namespace

std::string column_in(const std::string& table, const std::string& name) {
  const std::string lower = lower_case(name);
  return lower.starts_with(lower_case(table) + ".") ? lower.substr(table.size() + 1) : lower;
}

FoundColumns find_columns(std::span<const TableNames> tables, const Words& columns, const std::string& table) {
  std::vector<FoundColumns> fitting;
  for (std::size_t place = 0; place < tables.size(); ++place) {
    FoundColumns found{place};
    for (const std::string& name : columns) {
      if (const std::string* spelled = spelling_in(tables[place], name)) found.columns.push_back(*spelled);
    }
    if (found.columns.size() == columns.size() &&
        (table.empty() || lower_case(table) == lower_case(tables[place].name)))
      fitting.push_back(std::move(found));
  }
  if (fitting.empty()) throw RecordsError(why_not_found(tables, columns));
  if (fitting.size() == 1) return fitting[0];
  const std::string& first = tables[fitting[0].table].name;
  throw RecordsError(fmt::format("this could be of {} or of {}; write {}", first, tables[fitting[1].table].name,
                                 columns.empty() ? fmt::format("count({})", first) : first + "." + columns[0]));
}

}  // namespace lodbench::runner
