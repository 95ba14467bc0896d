#include "runners/formats/samples/common/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <unordered_map>
#include <utility>

#include "runners/formats/samples/common/unit_labels.hpp"

namespace lodbench::runner {
namespace {

using Labels = std::vector<const Label*>;

struct Variety {
  std::size_t values = 0;
  std::size_t values_that_repeat = 0;
};

Variety variety_of(const Words& cells) {
  std::unordered_map<std::string_view, std::size_t> counts;
  Variety variety;
  for (const std::string& cell : cells) {
    const std::size_t count = ++counts[cell];
    variety.values += count == 1 ? 1U : 0U;
    variety.values_that_repeat += count == 2 ? 1U : 0U;
  }
  return variety;
}

/// Such as "run 7", "try_12.log" and "./sim --seed 3".
bool numbers_a_run(const std::string& cell) {
  std::string letters = lower_case(cell.substr(0, cell.find_last_of("0123456789") + 1));
  std::erase_if(letters, [](char letter) { return std::isalpha(static_cast<unsigned char>(letter)) == 0; });
  return letters.ends_with("seed") || letters == "try" || is_run_number(letters);
}

bool is_date_or_time(const std::string& cell) {
  return cell.find_first_not_of("0123456789-/.:+ TZ") == std::string::npos;
}

/// Most rows share their value with another row, as they would if each value named a benchmark.
bool sorts_rows(const Label& label, const Variety& variety) {
  return variety.values_that_repeat >= 2 && 2 * (variety.values - variety.values_that_repeat) < label.cells.size() &&
         std::ranges::none_of(label.cells, &std::string::empty) && !std::ranges::all_of(label.cells, is_date_or_time);
}

std::vector<RowGroup> rows_by_name(std::size_t rows, const Labels& labels) {
  std::vector<RowGroup> groups;
  std::unordered_map<std::string, std::size_t> group_of;
  for (std::size_t row = 0; row < rows; ++row) {
    std::string name;
    for (const Label* label : labels) name += (name.empty() ? "" : "/") + label->cells[row];
    const auto [entry, is_new] = group_of.try_emplace(name, groups.size());
    if (is_new) groups.push_back({.name = name});
    groups[entry->second].rows.push_back(row);
  }
  return groups;
}

bool repeats_a_seed(const std::vector<RowGroup>& groups, const Words& seeds) {
  for (const RowGroup& group : groups) {
    std::set<std::string_view> seen;
    for (const std::size_t row : group.rows) {
      if (!seen.insert(seeds[row]).second) return true;
    }
  }
  return false;
}

Labels labels_that_tell_apart(std::size_t rows, const std::vector<Label>& labels, const Words& seeds,
                              const SampleInput& input) {
  const bool each_has_a_seed = !seeds.empty() && !repeats_a_seed(rows_by_name(rows, {}), seeds);
  // A program reports one row for each seed that it was given, unless it says otherwise.
  if (input.is_from_child && (seeds.empty() || each_has_a_seed)) return {};
  Labels named;
  Labels others;
  for (const Label& label : labels) {
    const Variety variety = variety_of(label.cells);
    if (variety.values < 2 || is_unit_heading(label.name)) continue;
    const bool names_runs =
        variety.values == rows && (each_has_a_seed || std::ranges::all_of(label.cells, numbers_a_run));
    if (names_what_ran(label.name) && !names_runs) {
      named.push_back(&label);
    } else if (sorts_rows(label, variety)) {
      others.push_back(&label);
    }
  }
  if (seeds.empty() || repeats_a_seed(rows_by_name(rows, named), seeds))
    named.insert(named.end(), others.begin(), others.end());
  // The order of a file's columns then changes no name, and a gate's `variant` finds the end of one.
  std::ranges::sort(named, {}, [](const Label* label) { return std::pair(label->name == "variant", label->name); });
  return named;
}

}  // namespace

bool names_what_ran(std::string_view heading) {
  constexpr std::array<std::string_view, 19> words{"algorithm", "bench",         "benchmark",  "case",     "command",
                                                   "config",    "configuration", "experiment", "function", "kernel",
                                                   "method",    "metric",        "model",      "name",     "scenario",
                                                   "scene",     "test",          "variant",    "workload"};
  if (heading.ends_with("_name") || heading.ends_with(" name")) heading.remove_suffix(5);
  return std::ranges::find(words, heading) != words.end();
}

std::vector<RowGroup> group_rows(std::size_t rows, const std::vector<Label>& labels, const Words& seeds,
                                 const SampleInput& input, SampleSet& set) {
  const Labels chosen = labels_that_tell_apart(rows, labels, seeds, input);
  for (const Label* label : chosen) set.grouped_by.push_back(label->name);
  if (!chosen.empty())
    set.notes.push_back(fmt::format("its rows are kept apart by \"{}\"", joined(set.grouped_by, "\" and \"")));
  std::vector<RowGroup> groups = rows_by_name(rows, chosen);
  std::erase_if(groups, [&input](const RowGroup& group) { return !group.name.empty() && input.ignores(group.name); });
  return groups;
}

}  // namespace lodbench::runner
