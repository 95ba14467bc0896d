#include "runners/model/records/needs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "runners/model/gate_kind.hpp"
#include "runners/model/pictures.hpp"
#include "runners/model/records/columns.hpp"
#include "runners/model/records/context_rows.hpp"
#include "runners/model/records/grouping.hpp"

namespace lodbench::runner {
namespace {

RecordTable reduce_whole(const Reduction& reduction, const RecordView& view) {
  if (view.columns.empty()) return {{{reduction.name, {static_cast<double>(view.rows)}}}};
  const RecordColumn& column = *view.columns[0];
  std::vector<double> available = available_in(column.values);
  const std::size_t count = available.size();
  const std::optional<double> value = reduce(reduction, column, std::move(available));
  if (!value)
    throw RecordsError(fmt::format("{} has {} in {}, which is too few", column.name, counted(count, "value"),
                                   counted(view.rows, "row")));
  return {{{reduction.name, {*value}}}};
}

void add_once(Recipe recipe, std::vector<Recipe>& recipes) {
  if (std::ranges::find(recipes, recipe.key, &Recipe::key) == recipes.end()) recipes.push_back(std::move(recipe));
}

/// Adds the reduction as a metric, and for each group if there is a grouping.
void add_reduction(const std::string& metric, const std::optional<Grouping>& grouping, const Words& tables,
                   RecordNeeds& needs) {
  Reduction reduction = parse_reduction(metric);
  std::string table;
  if (reduction.kind == Reduction::Kind::count && !reduction.condition &&
      std::ranges::count(tables, lower_case(reduction.column), lower_case) > 0)
    table = std::exchange(reduction.column, "");
  Recipe whole{.key = metric, .table = table, .make = [reduction](const RecordView& view) {
                 return reduce_whole(reduction, view);
               }};
  if (!reduction.column.empty()) whole.columns = {reduction.column};
  if (grouping) {
    Recipe groups = group_recipe(*grouping, reduction);
    groups.table = table;
    // The grouping's column says which table a bare count() is of.
    if (whole.columns.empty() && table.empty()) {
      whole.columns = {grouping->column};
      whole.make = [reduction](const RecordView& view) { return reduce_whole(reduction, {.rows = view.rows}); };
    }
    add_once(std::move(groups), needs.extracts);
  }
  add_once(std::move(whole), needs.reductions);
}

}  // namespace

bool RecordNeeds::takes_other_columns() const {
  return std::ranges::any_of(extracts, &Recipe::takes_other_columns);
}

Words RecordNeeds::keys() const {
  Words all;
  for (const std::vector<Recipe>* recipes : {&reductions, &extracts}) {
    for (const Recipe& recipe : *recipes) all.push_back(recipe.key + " of " + joined(recipe.columns, ", "));
  }
  return all;
}

std::set<std::string> RecordNeeds::columns_of(const std::string& table) const {
  std::set<std::string> wanted;
  for (const std::vector<Recipe>* recipes : {&reductions, &extracts}) {
    for (const Recipe& recipe : *recipes) {
      for (const std::string& column : recipe.columns) wanted.insert({lower_case(column), column_in(table, column)});
    }
  }
  return wanted;
}

RecordNeeds record_needs(std::span<const Gate> gates, const Words& metrics, const Words& tables,
                         const Words& plain_metrics) {
  const auto is_reduction = [&plain_metrics](const std::string& metric) {
    return looks_like_reduction(metric) && !is_metric_pattern(metric) && std::ranges::count(plain_metrics, metric) == 0;
  };
  RecordNeeds needs;
  for (const Gate& gate : gates) {
    if (is_reduction(gate.metric))
      add_reduction(gate.metric, gate.is_grouped() ? std::optional(grouping_of(gate)) : std::nullopt, tables, needs);
    for (Recipe& recipe : gate.kind->recipes(gate)) add_once(std::move(recipe), needs.extracts);
  }
  for (const std::string& metric : metrics) {
    if (is_reduction(metric)) add_reduction(metric, std::nullopt, tables, needs);
  }
  if (needs.empty()) return needs;
  for (Recipe& recipe : picture_recipes(gated_columns(gates))) add_once(std::move(recipe), needs.extracts);
  return needs;
}

Words gated_columns(std::span<const Gate> gates) {
  Words columns;
  const auto add = [&columns](const std::string& column) {
    if (!column.empty() && std::ranges::count(columns, column) == 0) columns.push_back(column);
  };
  for (const Gate& gate : gates) {
    if (!is_metric_pattern(gate.metric)) std::ranges::for_each(judged_columns(gate).value_or(Words()), add);
  }
  return columns;
}

}  // namespace lodbench::runner
