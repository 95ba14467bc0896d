#include "runners/model/sweep_lines.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/support/text/words.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {

std::vector<SweepLine> lines_over(std::span<const Record> points, const std::string& over) {
  if (!std::ranges::all_of(points, [&over](const Record& point) { return point[over].is_number(); })) return {};
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return points[index][over].number(); });

  // A parameter is held if it tells apart two points of one value.
  std::set<std::string> held_keys;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const Record& one = points[order[i - 1]];
    const Record& next = points[order[i]];
    if (one[over] != next[over]) continue;
    for (const Record* point : {&one, &next}) {
      for (const Field& field : *point) {
        if (one[field.key] != next[field.key]) held_keys.insert(field.key);
      }
    }
  }

  std::vector<SweepLine> lines;
  std::map<std::string, std::size_t> line_of;
  for (const std::size_t index : order) {
    Record held;
    for (const std::string& key : held_keys) held.append(key, points[index][key]);
    const auto [entry, is_new] = line_of.try_emplace(to_json_line(held), lines.size());
    if (is_new) lines.push_back({std::move(held)});
    lines[entry->second].points.push_back(index);
    lines[entry->second].values.push_back(points[index][over].number());
  }
  return lines;
}

std::string point_text(const Record& point) {
  Words settings;
  for (const auto& [path, value] : point) settings.push_back(path + "=" + to_word(value));
  return joined(settings, " ");
}

}  // namespace lodbench::runner
