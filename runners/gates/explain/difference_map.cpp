#include "runners/gates/explain/difference_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "runners/gates/explain/answers.hpp"
#include "runners/model/baseline.hpp"
#include "runners/model/records/context_rows.hpp"
#include "runners/model/records/reduction.hpp"
#include "runners/model/replay.hpp"

namespace lodbench::runner {
namespace {

constexpr double squares_across = 16;
/// On each side, so that about one place in a hundred is coloured by chance.
constexpr double map_level = 0.005;

struct MapAxis {
  const RecordColumn* column = nullptr;
  double low = 0;
  double length = 0;
};

/// The longest of those that the rows have, since one engine's second axis points up and another's third.
MapAxis longest_axis(const PooledRows& rows, std::span<const std::string_view> names) {
  MapAxis longest;
  for (const std::string_view name : names) {
    const RecordColumn* column = rows.column(name);
    const std::vector<double> cells =
        column != nullptr && !column->is_text() ? available_in(column->values) : std::vector<double>();
    if (cells.empty()) continue;
    const auto [low, high] = std::ranges::minmax(cells);
    if (high - low > longest.length && std::isfinite(high - low)) longest = {column, low, high - low};
  }
  return longest;
}

/// Adds a value for each place. Empty if none of them differs.
template <typename Place>
Record with_differences(Record map, const std::map<Place, RowSet>& places, const PooledRows& rows,
                        const Question& question) {
  const bool is_share = question.kind == Question::Kind::rate || question.kind == Question::Kind::share;
  List values;
  bool differs = false;
  for (const auto& [place, inside] : places) {
    const Answer answer(rows, question, inside, Runs::all);
    const bool is_clear = answer.p_value(answer.difference() > 0 ? 1 : -1) < map_level;
    values.emplace_back(is_clear ? round_to_digits(answer.difference() * (is_share ? 100 : 1), 3) : 0);
    differs = differs || is_clear;
  }
  const std::string condition = question.subject.empty() ? "" : " there with " + question.subject;
  map.append("of", is_share ? fmt::format("% of {}{}", rows.noun, condition) : question.subject);
  map.append("values", std::move(values));
  return differs ? map : Record();
}

Record map_by_road(const PooledRows& rows, const Question& question, const RecordColumn& roads) {
  std::map<double, RowSet> places;
  for (const std::uint32_t row : rows.all()) {
    if (!std::isnan(roads.values[row])) places[roads.values[row]].push_back(row);
  }
  if (places.size() > most_segments) return {};
  List keys;
  for (const auto& [road, inside] : places) keys.emplace_back(road);
  return with_differences({{"column", road_column}, {"keys", std::move(keys)}}, places, rows, question);
}

}  // namespace

Record map_of_rows(const PooledRows& rows, const Question& question) {
  if (const RecordColumn* roads = rows.column(road_column); roads != nullptr && !roads->is_text())
    return map_by_road(rows, question, *roads);
  const std::array axes{longest_axis(rows, across_columns), longest_axis(rows, along_columns)};
  if (axes[0].column == nullptr || axes[1].column == nullptr) return {};
  const double side = std::max(axes[0].length, axes[1].length) / squares_across;
  std::map<std::array<double, 2>, RowSet> places;
  for (const std::uint32_t row : rows.all()) {
    std::array<double, 2> corner{};
    for (std::size_t i = 0; i < 2; ++i) {
      const double square = std::floor((axes[i].column->values[row] - axes[i].low) / side);
      corner[i] = axes[i].low + side * std::min(square, squares_across - 1);
    }
    if (!std::isnan(corner[0] + corner[1])) places[corner].push_back(row);
  }
  List squares;
  for (const auto& [corner, inside] : places)
    squares.insert(squares.end(), {corner[0], corner[1], corner[0] + side, corner[1] + side});
  return with_differences({{"axes", List{axes[0].column->name, axes[1].column->name}}, {"squares", std::move(squares)}},
                          places, rows, question);
}

Record map_of_groups(const Groups& groups, const std::string& metric) {
  if (lower_case(split(groups.column, '.').back()) != road_column) return {};
  List keys;
  List values;
  for (const GroupFinding& group : groups.ranked) {
    const std::optional<double> road = parse_number(group.name);
    if (!road || group.verdict == Verdict::pass || std::isnan(group.mean - group.reference_mean)) continue;
    keys.emplace_back(*road);
    values.emplace_back(round_to_digits(group.mean - group.reference_mean, 3));
  }
  if (keys.empty()) return {};
  return {{"column", road_column}, {"keys", std::move(keys)}, {"of", metric}, {"values", std::move(values)}};
}

}  // namespace lodbench::runner
