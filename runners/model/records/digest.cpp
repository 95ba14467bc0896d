#include "runners/model/records/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/words.hpp"

namespace lodbench::runner {
namespace {

/// Nothing if the recipe is optional, and its columns are not there.
std::optional<FoundColumns> columns_for(const Recipe& recipe, std::span<const TableNames> names) {
  try {
    return find_columns(names, recipe.columns, recipe.table);
  } catch (const std::runtime_error& error) {
    if (recipe.is_optional) return std::nullopt;
    if (!looks_like_reduction(recipe.key)) throw;
    throw RecordsError(fmt::format("in \"{}\", {}", shortened(recipe.key, 80), error.what()));
  }
}

std::optional<RecordTable> follow(const Recipe& recipe, const RunTables& run, Trial& trial) {
  const std::optional<FoundColumns> found = columns_for(recipe, run.names);
  if (!found) return std::nullopt;
  const RecordTable& table = run.tables[found->table];
  RecordView view{.rows = table.rows(), .table = run.names[found->table].name, .seed = run.seed};
  for (const std::string& name : found->columns) {
    const RecordColumn* column = view.columns.emplace_back(find_named(table.columns, name));
    if (column == nullptr && recipe.is_optional) return std::nullopt;
    if (column == nullptr || column->values.size() != view.rows)
      throw RecordsError(
          fmt::format("the table {} lacks its column {}, or some of its cells", run.names[found->table].name, name));
    if (recipe.takes_other_columns) continue;
    if (const auto missing = std::ranges::count_if(column->values, [](double value) { return std::isnan(value); });
        missing > 0)
      trial.missing_cells[run.names[found->table].name + "." + name] = static_cast<std::size_t>(missing);
  }
  for (const RecordColumn& other : table.columns) {
    if (recipe.takes_other_columns && other.values.size() == view.rows && std::ranges::count(view.columns, &other) == 0)
      view.columns.push_back(&other);
  }
  return recipe.make(view);
}

}  // namespace

std::set<std::size_t> tables_needed(const RecordNeeds& needs, std::span<const TableNames> names) {
  std::set<std::size_t> needed;
  for (const std::vector<Recipe>* recipes : {&needs.reductions, &needs.extracts}) {
    for (const Recipe& recipe : *recipes) {
      if (!recipe.is_optional) needed.insert(columns_for(recipe, names)->table);
    }
  }
  return needed;
}

Trial with_records(Trial trial, const RecordNeeds& needs, const RunTables& run) {
  for (const Recipe& recipe : needs.reductions)
    trial.metrics.set(recipe.key, follow(recipe, run, trial)->columns[0].values[0]);
  for (const Recipe& recipe : needs.extracts) {
    if (std::optional<RecordTable> extract = follow(recipe, run, trial))
      trial.extracts[recipe.key] = std::make_shared<const RecordTable>(std::move(*extract));
  }
  return trial;
}

Words usual_reductions(const RunTables& run, Words& notes) {
  Words metrics;
  for (std::size_t place = 0; place < run.tables.size(); ++place) {
    const std::string prefix = run.tables.size() > 1 ? run.names[place].name + "." : "";
    if (find_named(run.tables[place].columns, frame_time_column) != nullptr) {
      for (const char* function : {"mean", "p99"})
        metrics.push_back(fmt::format("{}({}{})", function, prefix, frame_time_column));
      continue;
    }
    for (const RecordColumn& column : run.tables[place].columns) {
      const bool has_numbers =
          !column.is_text() && !std::ranges::all_of(column.values, [](double value) { return std::isnan(value); });
      if (!has_numbers || trimmed(column.name).empty()) continue;
      if (trimmed(column.name) == column.name && column.name.find_first_of("<>=!") == std::string::npos) {
        metrics.push_back(fmt::format("mean({}{})", prefix, column.name));
      } else {
        notes.push_back(fmt::format(
            "the column \"{}\" is not judged, as its name has one of < > = !, or a space at an end; rename it",
            shortened(column.name, 60)));
      }
    }
  }
  return metrics;
}

}  // namespace lodbench::runner
