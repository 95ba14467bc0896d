#include "runners/model/records/context_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/model/gate_kind.hpp"
#include "runners/model/records/grouping.hpp"
#include "runners/model/records/reduction.hpp"
#include "runners/model/records/row_picking.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_context_columns = 16;
constexpr std::size_t most_context_rows = 1000;
/// Over all tables: of one run, and of all runs of a config.
constexpr std::size_t most_context_cells = 12'000;
constexpr std::size_t most_context_cells_in_all = 16'000'000;
constexpr std::size_t fewest_context_cells = 400;
constexpr std::size_t most_context_tables = 4;

std::string context_key_start(const Words& columns) {
  return fmt::format("rows around {};", lower_case(shell_line(columns)));
}

bool cells_vary(const RecordColumn& column) {
  const auto first = std::ranges::find_if(column.values, [](double value) { return !std::isnan(value); });
  return std::any_of(first, column.values.end(), [&](double value) { return value != *first && !std::isnan(value); });
}

/// Those that the recipe names, and then the others: first those that say when, where and who.
std::vector<const RecordColumn*> telling_columns(const RecordView& view, std::size_t named, const Words& groupings) {
  const auto rank = [&groupings](const RecordColumn* column) {
    const std::string name = lower_case(column->name);
    const auto is_in = [&name](const auto& names) { return std::ranges::count(names, name) > 0; };
    if (is_in(groupings)) return 0;
    if (is_in(clock_columns) || is_in(across_columns) || is_in(along_columns) || name == road_column) return 1;
    return column->is_text() ? 2 : 3;
  };
  std::vector<const RecordColumn*> others(view.columns.begin() + static_cast<std::ptrdiff_t>(named),
                                          view.columns.end());
  std::ranges::stable_sort(others, {}, rank);
  std::vector<const RecordColumn*> kept = view.columns;
  kept.resize(named);
  for (const RecordColumn* other : others) {
    if (kept.size() < most_context_columns && cells_vary(*other)) kept.push_back(other);
  }
  return kept;
}

/// So many of the highest cells and so many of the lowest. A tie goes to the earlier row.
std::set<std::size_t> rows_in_tails(const RecordColumn& column, std::size_t each) {
  std::set<std::size_t> rows;
  for (const double sign : {1.0, -1.0}) {
    std::set<std::pair<double, std::size_t>> tail;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
      const double value = sign * column.values[row];
      if (std::isnan(value) || (tail.size() == each && value >= tail.rbegin()->first)) continue;
      tail.emplace(value, row);
      if (tail.size() > each) tail.erase(std::prev(tail.end()));
    }
    for (const auto& [value, row] : tail) rows.insert(row);
  }
  return rows;
}

RecordTable context_rows(const RecordView& view, std::size_t named, const Words& groupings, std::size_t cells) {
  const std::vector<const RecordColumn*> columns = telling_columns(view, named, groupings);
  const std::size_t most = std::min(most_context_rows, cells / (columns.size() + 1));
  const std::set<std::size_t> tails = view.rows > most && named > 0 && !columns[0]->is_text()
                                          ? rows_in_tails(*columns[0], std::max<std::size_t>(most / 12, 1))
                                          : std::set<std::size_t>();
  // Both sides of a seed draw the same rows, so that most of the noise of drawing cancels.
  std::vector<std::size_t> rows = spread_rows(view.rows, most - tails.size(), view.seed);
  std::erase_if(rows, [&tails](std::size_t row) { return tails.contains(row); });
  const double weight =
      static_cast<double>(view.rows - tails.size()) / static_cast<double>(std::max<std::size_t>(rows.size(), 1));
  RecordTable table{{{view.table, std::vector(rows.size(), weight)}}};
  rows.insert(rows.end(), tails.begin(), tails.end());
  table.columns[0].values.resize(rows.size(), 1);
  for (const RecordColumn* column : columns) table.columns.push_back(cells_at(*column, rows));
  return table;
}

/// By the start of its key, each recipe as far as its columns and its table.
std::map<std::string, Recipe> context_subjects(const RecordNeeds& needs, std::span<const Gate> gates) {
  std::map<std::string, Recipe> subjects;
  const auto add = [&subjects](const Words& written, const Recipe& like) {
    if (subjects.size() < most_context_tables) subjects.try_emplace(context_key_start(written), like);
  };
  for (const Gate& gate : gates) {
    if (const std::vector<Recipe> own = gate.kind->recipes(gate); gate.metric.empty() && !own.empty())
      add(own[0].columns, own[0]);
  }
  for (const Recipe& reduction : needs.reductions) {
    const auto judges_it = [&reduction](const Gate& gate) {
      return pattern_matches(gate.metric, reduction.key, false);
    };
    if (std::ranges::any_of(gates, judges_it)) add({parse_reduction(reduction.key).column}, reduction);
  }
  return subjects;
}

}  // namespace

std::optional<Words> judged_columns(const Gate& gate) {
  if (gate.metric.empty()) {
    const std::vector<Recipe> own = gate.kind->recipes(gate);
    return own.empty() ? std::nullopt : std::optional(own[0].columns);
  }
  try {
    return looks_like_reduction(gate.metric) ? std::optional(Words{parse_reduction(gate.metric).column}) : std::nullopt;
  } catch (const RecordsError&) {
    // Without records, such a name is a metric like any other.
    return std::nullopt;
  }
}

RecordNeeds with_context_rows(RecordNeeds needs, std::span<const Gate> gates, std::size_t runs) {
  const std::map<std::string, Recipe> subjects = context_subjects(needs, gates);
  if (subjects.empty()) return needs;
  const std::size_t cells = std::min(most_context_cells, most_context_cells_in_all / runs) / subjects.size();
  if (cells < fewest_context_cells) return needs;
  Words groupings;
  for (const Gate& gate : gates) {
    if (gate.is_grouped()) groupings.push_back(lower_case(split(grouping_of(gate).column, '.').back()));
  }
  for (const auto& [start, like] : subjects) {
    const auto make = [named = like.columns.size(), groupings, cells](const RecordView& view) {
      return context_rows(view, named, groupings, cells);
    };
    needs.extracts.push_back({.key = fmt::format("{} {} cells", start, cells),
                              .columns = like.columns,
                              .table = like.table,
                              .make = make,
                              .is_optional = true,
                              .takes_other_columns = true});
  }
  return needs;
}

const RecordTable* context_rows_for(const Gate& gate, const Extracts& extracts) {
  const std::optional<Words> columns = judged_columns(gate);
  if (!columns) return nullptr;
  const std::string start = context_key_start(*columns);
  const auto found = extracts.lower_bound(start);
  const bool is_there = found != extracts.end() && found->first.starts_with(start) && !found->second->columns.empty();
  return is_there ? found->second.get() : nullptr;
}

}  // namespace lodbench::runner
