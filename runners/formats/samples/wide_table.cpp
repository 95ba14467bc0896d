// A table with a column for each metric and a row for each run.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/support/text/quantity.hpp"
#include "runners/formats/samples/common/table_cells.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

/// What stands in brackets at the end, if anything does.
std::string bracketed_end(const std::string& heading) {
  const std::size_t open = heading.find_last_of("([");
  if (open == std::string::npos || open == 0 || heading[open - 1] != ' ' ||
      !(heading.ends_with(')') || heading.ends_with(']')))
    return {};
  return heading.substr(open + 1, heading.size() - open - 2);
}

/// Splits "latency (ms)" into its name and its unit.
std::pair<std::string, std::string> name_and_unit(const std::string& heading) {
  const std::string unit = bracketed_end(heading);
  // Anything but a time or a percentage may be what tells two columns apart, and stays in the name.
  const bool is_known = unit == "%" || in_base_unit({1, unit}).unit == "s";
  return is_known ? std::pair(std::string(trimmed(heading.substr(0, heading.size() - unit.size() - 2))), unit)
                  : std::pair(heading, std::string());
}

/// A sum or an average below the runs would pass for one more run.
void refuse_summary_row(const CsvTable& table, std::size_t column, const SampleInput& input) {
  constexpr std::array<std::string_view, 6> words{"total", "totals", "sum", "mean", "average", "median"};
  const auto is_summary = [&](std::size_t row) {
    return std::ranges::find(words, lower_case(table.at(row, column))) != words.end();
  };
  if (table.rows() > 1 && is_summary(table.rows() - 1) && !is_summary(0)) {
    input.complain(table.place(table.rows() - 1, column), "this row sums up the others, and is not a run; remove it");
  }
}

SampleSet read_wide_table(const SampleContent& content, const SampleInput& input) {
  const CsvTable& table = *content.table();
  SampleSet set{.notes = notes_on_titles(table)};
  const std::size_t seed_column = find_seed_column(table, input);
  std::vector<std::size_t> metrics;
  for (std::size_t index = 0; index < table.header.size(); ++index) {
    const std::string& heading = table.header[index];
    if (index == seed_column || input.ignores(heading) || input.ignores(name_and_unit(heading).first)) continue;
    if (!heading.empty() && (any_cell(table, index, looks_numeric) || any_cell(table, index, looks_missing))) {
      metrics.push_back(index);
    } else if (any_cell(table, index, is_filled) || !heading.empty()) {
      refuse_summary_row(table, index, input);
      set.notes.push_back(heading.empty() ? fmt::format("column {} has no name, and was not read", index + 1)
                                          : fmt::format("\"{}\" holds no numbers, and was not read", heading));
    }
  }
  const std::optional<char> mark = find_decimal_mark(table, metrics, input.problems);
  if (!mark) return set;

  const CellReader cells(table, *mark, input);
  Group& group = set.groups.emplace_back();
  for (std::size_t row = 0; seed_column < table.header.size() && row < table.rows(); ++row) {
    group.seeds.push_back(cells.seed(row, seed_column));
  }
  for (const std::size_t index : metrics) {
    const auto [name, unit] = name_and_unit(table.header[index]);
    Column& column =
        group.columns.emplace_back(Column{.name = name, .heading = unit.empty() ? "" : table.header[index]});
    // A longer one is a word, whose case means nothing.
    if (const std::string end = bracketed_end(table.headings[index]); unit.empty() && end.size() <= 4)
      column.symbol = end;
    for (std::size_t row = 0; row < table.rows(); ++row) cells.read(row, index, unit, column);
  }
  return set;
}

}  // namespace

SampleFormat wide_table_format() {
  return {[](const SampleContent& content) { return content.table() != nullptr; }, read_wide_table};
}

}  // namespace lodbench::runner
