#include "runners/model/records/grouping.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "runners/model/value_text.hpp"

namespace lodbench::runner {
namespace {

RecordTable reduce_groups(const Grouping& grouping, const Reduction& reduction, const RecordView& view) {
  const RecordColumn& by = *view.columns.front();
  const RecordColumn& reduced = *view.columns.back();
  if (grouping.width && by.is_text())
    throw RecordsError(fmt::format("{} holds text, which has no windows; leave out the width", by.name));
  std::map<double, std::vector<double>> groups;
  for (std::size_t row = 0; row < view.rows; ++row) {
    if (!std::isfinite(by.values[row]) || std::isnan(reduced.values[row])) continue;
    // The small share keeps 0.3 out of the window of width 0.1 that ends there. Adding 0 turns -0 into 0.
    const double group =
        grouping.width ? std::floor(by.values[row] / *grouping.width + 1e-9) * *grouping.width : by.values[row];
    groups[group + 0.0].push_back(reduced.values[row]);
    if (groups.size() > most_groups) {
      throw RecordsError(
          fmt::format(R"({} makes more than {} groups; use wider windows, as in "by": {{"column": "{}", "width": 60}})",
                      by.name, most_groups, by.name));
    }
  }
  RecordTable table{{{"group", {}, by.labels}, {"value"}}};
  for (auto& [group, values] : groups) {
    const std::optional<double> value = reduce(reduction, reduced, std::move(values));
    if (!value) continue;
    table.columns[0].values.push_back(group);
    table.columns[1].values.push_back(*value);
  }
  return table;
}

}  // namespace

Grouping grouping_of(const Gate& gate) {
  const Value& by = gate.settings["by"];
  return {by.text_or(by["column"].text_or("")), by["width"].optional_number()};
}

std::string group_key(const Grouping& grouping, const std::string& metric) {
  return to_json_line(List{"groups", metric, grouping.column, grouping.width});
}

Recipe group_recipe(const Grouping& grouping, const Reduction& reduction) {
  Recipe recipe{.key = group_key(grouping, reduction.name),
                .columns = {grouping.column},
                .make = [=](const RecordView& view) { return reduce_groups(grouping, reduction, view); }};
  if (!reduction.column.empty()) recipe.columns.push_back(reduction.column);
  return recipe;
}

}  // namespace lodbench::runner
