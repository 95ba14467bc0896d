// A column for each metric and a row for each run; or the long form of samples.csv, with a row for each value.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "core/support/text/numbers.hpp"
#include "core/support/text/quantity.hpp"
#include "runners/formats/samples/readers.hpp"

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

class CellReader {
 public:
  CellReader(const CsvTable& table, char decimal_mark, const SampleInput& input)
      : table_(table), decimal_mark_(decimal_mark), input_(input) {}

  /// Appends the cell to `column`, in the heading's unit or else in the base unit of the first cell.
  void read(std::size_t row, std::size_t index, const std::string& heading_unit, Column& column) const {
    const std::string& cell = table_.at(row, index);
    std::optional<Quantity> quantity = read_quantity(cell, decimal_mark_);
    if (!quantity && input_.is_from_child && (cell.empty() || looks_missing(cell)))
      quantity = {std::numeric_limits<double>::quiet_NaN(), column.unit};
    if (quantity && quantity->unit.empty()) quantity->unit = heading_unit;
    if (quantity && column.values.empty())
      column.unit = heading_unit.empty() ? in_base_unit(*quantity).unit : heading_unit;
    if (quantity && quantity->unit != column.unit) quantity = converted(*quantity, column.unit).value_or(*quantity);
    column.values.push_back(quantity ? quantity->value : 0);

    if (!quantity || (!std::isfinite(quantity->value) && !input_.is_from_child)) {
      const char* remedy = row == 0 && may_be_the_real_header()
                               ? "correct it, or if the row above is a title, put an empty row below that"
                               : "correct it, or ignore that metric";
      input_.complain(
          table_.place(row, index),
          fmt::format("{}; {}",
                      cell.empty() ? "it is empty" : fmt::format("\"{}\" is not a finite number", shortened(cell, 40)),
                      remedy));
    } else if (quantity->unit != column.unit) {
      input_.complain(table_.place(row, index),
                      fmt::format(R"("{}" cannot be converted to the unit of the first row ({}); use one unit)", cell,
                                  column.unit.empty() ? "none" : column.unit));
    }
  }

  [[nodiscard]] Seed seed(std::size_t row, std::size_t index) const {
    const std::string& cell = table_.at(row, index);
    const std::optional<Quantity> quantity = read_quantity(cell, decimal_mark_);
    if (quantity && quantity->unit.empty() && quantity->value >= 0 && quantity->value <= largest_whole &&
        quantity->value == std::floor(quantity->value)) {
      return static_cast<Seed>(quantity->value);
    }
    Seed large = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), large);
    if (error == std::errc() && end == cell.data() + cell.size()) return large;
    input_.complain(table_.place(row, index),
                    fmt::format("\"{}\" is not a seed; give a whole number of 0 or more", shortened(cell, 40)));
    return std::numeric_limits<Seed>::max() - row;
  }

 private:
  [[nodiscard]] bool may_be_the_real_header() const {
    const std::span<const std::string> first_row(table_.cells.data(), table_.header.size());
    return std::ranges::none_of(first_row, looks_numeric) && std::ranges::none_of(first_row, looks_missing);
  }

  const CsvTable& table_;
  char decimal_mark_;
  const SampleInput& input_;
};

bool is_filled(std::string_view cell) {
  return !cell.empty();
}

bool any_cell(const CsvTable& table, std::size_t column, bool (*test)(std::string_view)) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (test(table.at(row, column))) return true;
  }
  return false;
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

/// Past the last column if there are no seeds.
std::size_t find_seed_column(const CsvTable& table, const SampleInput& input) {
  const std::size_t column = table.column("seed").value_or(table.header.size());
  return column < table.header.size() && !input.ignores("seed") && any_cell(table, column, is_filled)
             ? column
             : table.header.size();
}

void read_wide(const CsvTable& table, const SampleInput& input, SampleSet& set) {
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
  if (!mark) return;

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
}

/// A group of the long form, whose values may come in any order.
struct LongGroup {
  std::unordered_map<std::string, std::size_t> column_of;
  /// By column, the seed of each value.
  std::vector<std::vector<Seed>> seeds;
};

/// Puts every column in the order of the seeds, and reports those that lack a run.
void align(Group& group, const LongGroup& found, const SampleInput& input) {
  for (std::size_t index = 0; index < group.columns.size(); ++index) {
    Column& column = group.columns[index];
    std::vector<std::pair<Seed, double>> runs;
    runs.reserve(found.seeds[index].size());
    for (std::size_t i = 0; i < found.seeds[index].size(); ++i)
      runs.emplace_back(found.seeds[index][i], column.values[i]);
    std::ranges::sort(runs);
    std::vector<Seed> seeds;
    for (const auto& [seed, value] : runs) {
      column.values[seeds.size()] = value;
      seeds.push_back(seed);
    }
    if (index == 0) group.seeds = seeds;
    if (seeds == group.seeds && column.values.size() == group.runs()) continue;
    std::vector<Seed> odd;
    std::ranges::set_symmetric_difference(seeds, group.seeds, std::back_inserter(odd));
    input.complain(
        group.name,
        fmt::format(R"("{}" and "{}" do not have the same runs{}; give each metric once for each run)",
                    group.columns[0].name, column.name, odd.empty() ? "" : fmt::format(", such as seed {}", odd[0])));
  }
}

/// Every column that could tell two things apart does, so that their runs are never pooled.
std::vector<std::size_t> grouping_columns(const CsvTable& table, const SampleInput& input) {
  constexpr std::array<std::string_view, 11> others{"",          "metric",     "value",     "seed",  "run",  "rep",
                                                    "replicate", "repetition", "iteration", "trial", "index"};
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (std::ranges::find(others, table.header[column]) == others.end() && !input.ignores(table.header[column]))
      columns.push_back(column);
  }
  std::ranges::sort(columns, {}, [&table](std::size_t column) {
    return std::pair(table.header[column] == "variant", table.header[column]);
  });
  return columns;
}

void read_long(const CsvTable& table, std::size_t metric_column, std::size_t value_column, const SampleInput& input,
               SampleSet& set) {
  const std::optional<char> mark = find_decimal_mark(table, std::array{value_column}, input.problems);
  if (!mark) return;
  const CellReader cells(table, *mark, input);
  const std::vector<std::size_t> name_columns = grouping_columns(table, input);
  const std::size_t seed_column = find_seed_column(table, input);
  set.has_looks = table.column("experiment") && table.column("variant");

  std::unordered_map<std::string, std::size_t> group_of;
  std::vector<LongGroup> found;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::string name;
    for (const std::size_t column : name_columns) name += (name.empty() ? "" : "/") + table.at(row, column);
    const std::string& metric = table.at(row, metric_column);
    if (input.ignores(name) || input.ignores(metric)) continue;
    if (metric.empty()) input.complain(table.place(row, metric_column), "it is empty; name the metric");

    const std::size_t group = group_of.try_emplace(name, found.size()).first->second;
    if (group == found.size()) {
      found.emplace_back();
      set.groups.push_back({.name = name});
    }
    std::vector<Column>& columns = set.groups[group].columns;
    const std::size_t column = found[group].column_of.try_emplace(metric, columns.size()).first->second;
    if (column == columns.size()) {
      columns.push_back({.name = metric});
      found[group].seeds.emplace_back();
    }
    cells.read(row, value_column, "", columns[column]);
    if (seed_column < table.header.size()) found[group].seeds[column].push_back(cells.seed(row, seed_column));
  }
  for (std::size_t group = 0; group < found.size(); ++group) align(set.groups[group], found[group], input);
}

}  // namespace

SampleSet read_csv_samples(std::string_view text, const SampleInput& input) {
  SampleSet set;
  const std::optional<CsvTable> table = read_table(text, input.file, input.problems);
  if (!table) return set;
  if (!table->titles.empty()) {
    set.notes.push_back(fmt::format("{} above the header, taken for a title: {}", counted(table->titles.size(), "row"),
                                    shortened(joined(table->titles, " / "), 80)));
  }
  const std::optional<std::size_t> metric_column = table->column("metric");
  const std::optional<std::size_t> value_column = table->column("value");
  if (metric_column && value_column) {
    read_long(*table, *metric_column, *value_column, input, set);
  } else {
    read_wide(*table, input, set);
  }
  return set;
}

}  // namespace lodbench::runner
