// A table with a row for each value, which names its metric, as samples.csv does.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/support/text/quantity.hpp"
#include "runners/formats/samples/common/table_cells.hpp"
#include "runners/formats/samples/common/unit_labels.hpp"
#include "runners/formats/samples/formats.hpp"

namespace lodbench::runner {
namespace {

/// The rows of one group, which may come in any order.
struct LongGroup {
  std::string name;
  /// For each metric, its name and its rows.
  std::vector<RowGroup> metrics;
  std::unordered_map<std::string, std::size_t> index_of;
};

/// Sorts `seeds`, and the values with them.
void sort_by_seed(std::vector<Seed>& seeds, std::vector<double>& values) {
  std::vector<std::pair<Seed, double>> runs;
  runs.reserve(seeds.size());
  for (std::size_t i = 0; i < seeds.size(); ++i) runs.emplace_back(seeds[i], values[i]);
  std::ranges::sort(runs, {}, &std::pair<Seed, double>::first);
  for (std::size_t i = 0; i < runs.size(); ++i) std::tie(seeds[i], values[i]) = runs[i];
}

class LongTableReader {
 public:
  LongTableReader(const CsvTable& table, const SampleInput& input)
      : table_(table),
        input_(input),
        faults_(input),
        metric_column_(*table.column("metric")),
        value_column_(*table.column("value")),
        seed_column_(find_seed_column(table, input)) {}

  SampleSet read() && {
    const std::vector<std::size_t> name_columns = sort_columns();
    const std::optional<char> mark = decimal_mark();
    if (!mark) return {};
    const CellReader cells(table_, *mark, input_, faults_);
    SampleSet set{.has_looks = table_.column("experiment") && table_.column("variant"),
                  .notes = notes_on_titles(table_)};
    for (const LongGroup& found : groups_by(name_columns))
      faults_.leave_out(set.groups.emplace_back(read_group(found, cells)), set.notes);
    return set;
  }

 private:
  /// Finds the units, and returns the columns that name the groups. Every column that could tell two things apart
  /// does, so that their runs are never pooled.
  std::vector<std::size_t> sort_columns() {
    constexpr std::array<std::string_view, 4> others{"", "metric", "value", "seed"};
    constexpr std::array<std::string_view, 4> of_units{"unit", "units", "value_unit", "metric_unit"};
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < table_.header.size(); ++column) {
      const std::string& heading = table_.header[column];
      if (std::ranges::find(others, heading) != others.end() || is_run_number(heading) || input_.ignores(heading))
        continue;
      if (!units_ && std::ranges::find(of_units, heading) != of_units.end()) {
        units_ = label_in(table_, column);
      } else {
        columns.push_back(column);
      }
    }
    std::ranges::sort(columns, {}, [this](std::size_t column) {
      return std::pair(table_.header[column] == "variant", table_.header[column]);
    });
    return columns;
  }

  /// That of the metrics that are needed. The others have a say only where those leave it open.
  [[nodiscard]] std::optional<char> decimal_mark() const {
    const std::array values{value_column_};
    const auto is_needed = [this](std::size_t row) {
      return input_.needs(table_.at(row, metric_column_)) && !input_.ignores(table_.at(row, metric_column_));
    };
    Problems doubts;
    if (const std::optional<char> mark = find_decimal_mark(table_, values, doubts, is_needed)) return mark;
    Problems unheard;
    if (const std::optional<char> mark = find_decimal_mark(table_, values, unheard)) return mark;
    input_.problems.add(doubts.listed()[0]);
    return std::nullopt;
  }

  [[nodiscard]] std::vector<LongGroup> groups_by(const std::vector<std::size_t>& name_columns) const {
    std::vector<LongGroup> groups;
    std::unordered_map<std::string, std::size_t> index_of;
    for (std::size_t row = 0; row < table_.rows(); ++row) {
      std::string name;
      for (const std::size_t column : name_columns) name += (name.empty() ? "" : "/") + table_.at(row, column);
      const std::string& metric = table_.at(row, metric_column_);
      if (input_.ignores(name) || input_.ignores(metric)) continue;
      if (metric.empty()) input_.complain(table_.place(row, metric_column_), "it is empty; name the metric");

      const auto [entry, is_new_group] = index_of.try_emplace(name, groups.size());
      LongGroup& group = is_new_group ? groups.emplace_back(LongGroup{.name = name}) : groups[entry->second];
      const auto [column, is_new_metric] = group.index_of.try_emplace(metric, group.metrics.size());
      if (is_new_metric) group.metrics.push_back({.name = metric});
      group.metrics[column->second].rows.push_back(row);
    }
    return groups;
  }

  Group read_group(const LongGroup& found, const CellReader& cells) {
    const UnitLabels units([this](std::size_t row) { return fmt::format("row {}", table_.row_numbers[row]); }, input_,
                           faults_);
    Group group{.name = found.name};
    std::vector<std::vector<Seed>> seeds;
    for (const auto& [metric, rows] : found.metrics) {
      Column& column = group.columns.emplace_back(Column{.name = metric});
      seeds.emplace_back();
      for (const std::size_t row : rows) {
        cells.read(row, value_column_, "", column);
        if (seed_column_ < table_.header.size()) seeds.back().push_back(cells.seed(row, seed_column_));
      }
      if (units_) units.apply(*units_, rows, column);
      sort_by_seed(seeds.back(), column.values);
    }
    take_seeds(group, seeds);
    return group;
  }

  /// The group's runs are those of its first needed metric. Any metric with other runs has a fault.
  void take_seeds(Group& group, const std::vector<std::vector<Seed>>& seeds) {
    const auto needed =
        std::ranges::find_if(group.columns, [this](const Column& column) { return input_.needs(column.name); });
    const auto first = static_cast<std::size_t>(needed == group.columns.end() ? 0 : needed - group.columns.begin());
    group.seeds = seeds[first];
    for (std::size_t i = 0; i < seeds.size(); ++i) {
      if (seeds[i] == group.seeds && group.columns[i].values.size() == group.columns[first].values.size()) continue;
      std::vector<Seed> odd;
      std::ranges::set_symmetric_difference(seeds[i], group.seeds, std::back_inserter(odd));
      faults_.add(group.columns[i].name, group.name,
                  fmt::format(R"("{}" and "{}" do not have the same runs{}; give each metric once for each run)",
                              group.columns[first].name, group.columns[i].name,
                              odd.empty() ? "" : fmt::format(", such as seed {}", odd[0])));
    }
  }

  const CsvTable& table_;
  const SampleInput& input_;
  MetricFaults faults_;
  std::size_t metric_column_;
  std::size_t value_column_;
  std::size_t seed_column_;
  std::optional<Label> units_;
};

bool is_long_table(const SampleContent& content) {
  const CsvTable* table = content.table();
  return table != nullptr && table->column("metric") && table->column("value");
}

SampleSet read_long_table(const SampleContent& content, const SampleInput& input) {
  return LongTableReader(*content.table(), input).read();
}

}  // namespace

SampleFormat long_table_format() {
  return {is_long_table, read_long_table};
}

}  // namespace lodbench::runner
