// A table with a column for each metric and a row for each run.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "core/support/text/quantity.hpp"
#include "core/support/text/summary_rows.hpp"
#include "runners/formats/samples/common/table_cells.hpp"
#include "runners/formats/samples/common/unit_labels.hpp"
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
  const auto is_summary = [&](std::size_t row) { return is_summary_label(table.at(row, column)); };
  if (table.rows() > 1 && is_summary(table.rows() - 1) && !is_summary(0)) {
    input.complain(table.place(table.rows() - 1, column), "this row sums up the others, and is not a run; remove it");
  }
}

bool is_word(std::string_view cell) {
  return !cell.empty() && !looks_numeric(cell) && !looks_missing(cell);
}

class WideTableReader {
 public:
  WideTableReader(const CsvTable& table, const SampleInput& input)
      : table_(table),
        input_(input),
        faults_(input),
        seed_column_(find_seed_column(table, input)),
        set_{.notes = notes_on_titles(table)} {}

  SampleSet read() && {
    for (std::size_t index = 0; index < table_.header.size(); ++index) sort_column(index);
    const std::optional<char> mark = decimal_mark();
    if (!mark) return {};
    const Words seeds = seed_column_ < table_.header.size() ? label_in(table_, seed_column_).cells : Words();
    const std::vector<RowGroup> groups = group_rows(table_.rows(), labels_, seeds, input_, set_);
    const std::set<std::string> used(set_.grouped_by.begin(), set_.grouped_by.end());
    for (const Label& label : labels_) {
      if (!used.contains(label.name) && !is_unit_heading(label.name))
        set_.notes.push_back(fmt::format("\"{}\" holds no numbers, and was not read", label.name));
    }
    for (Metric& metric : metrics_) {
      Problems unheard;
      // A column that nobody needs may have marks of its own, as a version such as 1.2 does.
      metric.decimal_mark =
          metric.is_needed ? *mark : find_decimal_mark(table_, std::array{metric.index}, unheard).value_or(*mark);
    }
    for (const RowGroup& rows : groups) set_.groups.push_back(read_group(rows, *mark));
    return std::move(set_);
  }

 private:
  struct Metric {
    std::size_t index = 0;
    bool is_needed = true;
    char decimal_mark = '.';
  };

  void sort_column(std::size_t index) {
    const std::string& heading = table_.header[index];
    const std::string name = name_and_unit(heading).first;
    if (index == seed_column_ || input_.ignores(heading) || input_.ignores(name)) return;
    // Some of the names of benchmarks may read as quantities, as "2d" does.
    const bool holds_names = names_what_ran(heading) && any_cell(table_, index, is_word);
    const bool holds_numbers = any_cell(table_, index, looks_numeric) || any_cell(table_, index, looks_missing);
    if (!heading.empty() && holds_numbers && !holds_names) {
      metrics_.push_back({.index = index, .is_needed = input_.needs(name)});
      return;
    }
    refuse_summary_row(table_, index, input_);
    if (!heading.empty()) {
      Label& label = labels_.emplace_back(label_in(table_, index));
      if (!metrics_.empty()) label.metric_before = name_and_unit(table_.header[metrics_.back().index]).first;
    } else if (any_cell(table_, index, is_filled)) {
      set_.notes.push_back(fmt::format("column {} has no name, and was not read", index + 1));
    }
  }

  /// That of the metrics that are needed. The others have a say only where those leave it open.
  [[nodiscard]] std::optional<char> decimal_mark() const {
    std::vector<std::size_t> needed;
    std::vector<std::size_t> all;
    for (const Metric& metric : metrics_) {
      all.push_back(metric.index);
      if (metric.is_needed) needed.push_back(metric.index);
    }
    Problems doubts;
    if (const std::optional<char> mark = find_decimal_mark(table_, needed, doubts)) return mark;
    Problems unheard;
    if (const std::optional<char> mark = find_decimal_mark(table_, all, unheard)) return mark;
    input_.problems.add(doubts.listed()[0]);
    return std::nullopt;
  }

  Group read_group(const RowGroup& rows, char mark) {
    Group group{.name = rows.name};
    if (seed_column_ < table_.header.size()) {
      const CellReader cells(table_, mark, input_, faults_);
      for (const std::size_t row : rows.rows) group.seeds.push_back(cells.seed(row, seed_column_));
    }
    for (const Metric& metric : metrics_) {
      // Where a table holds several benchmarks, a metric may belong to only some of them.
      const auto is_empty = [&](std::size_t row) { return table_.at(row, metric.index).empty(); };
      if (!std::ranges::all_of(rows.rows, is_empty)) group.columns.push_back(read_column(metric, rows.rows));
    }
    const UnitLabels units([this](std::size_t row) { return fmt::format("row {}", table_.row_numbers[row]); }, input_,
                           faults_);
    units.apply_all(labels_, rows.rows, group);
    faults_.leave_out(group, set_.notes);
    return group;
  }

  Column read_column(const Metric& metric, const std::vector<std::size_t>& rows) {
    const auto [name, unit] = name_and_unit(table_.header[metric.index]);
    Column column{.name = name, .heading = unit.empty() ? "" : table_.header[metric.index]};
    // A longer one is a word, whose case means nothing.
    if (const std::string end = bracketed_end(table_.headings[metric.index]); unit.empty() && end.size() <= 4)
      column.symbol = end;
    const CellReader cells(table_, metric.decimal_mark, input_, faults_);
    for (const std::size_t row : rows) cells.read(row, metric.index, unit, column);
    return column;
  }

  const CsvTable& table_;
  const SampleInput& input_;
  MetricFaults faults_;
  std::size_t seed_column_;
  SampleSet set_;
  std::vector<Metric> metrics_;
  std::vector<Label> labels_;
};

SampleSet read_wide_table(const SampleContent& content, const SampleInput& input) {
  return WideTableReader(*content.table(), input).read();
}

}  // namespace

SampleFormat wide_table_format() {
  return {[](const SampleContent& content) { return content.table() != nullptr; }, read_wide_table};
}

}  // namespace lodbench::runner
