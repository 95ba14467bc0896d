// A table with a row for each value, which names its metric, as samples.csv does.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <unordered_map>

#include "core/support/text/quantity.hpp"
#include "runners/formats/samples/common/table_cells.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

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

bool is_long_table(const SampleContent& content) {
  const CsvTable* table = content.table();
  return table != nullptr && table->column("metric") && table->column("value");
}

SampleSet read_long_table(const SampleContent& content, const SampleInput& input) {
  const CsvTable& table = *content.table();
  SampleSet set{.notes = notes_on_titles(table)};
  const std::size_t metric_column = *table.column("metric");
  const std::size_t value_column = *table.column("value");
  const std::optional<char> mark = find_decimal_mark(table, std::array{value_column}, input.problems);
  if (!mark) return set;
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
  return set;
}

}  // namespace

SampleFormat long_table_format() {
  return {is_long_table, read_long_table};
}

}  // namespace lodbench::runner
