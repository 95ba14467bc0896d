#include "scenarios/market/work.hpp"

#include <fmt/format.h>

#include <limits>

namespace lodbench::market {
namespace {

constexpr std::array<std::pair<const char*, const char*>, kinds_of_work> work_columns{{
    {"orca_people", "People who steer with ORCA and 10 neighbours, whether they were updated or not"},
    {"nearest_three_people", "The same with 3 neighbours"},
    {"stalls_only_people", "The same round stalls only"},
    {"straight_people", "The same straight through everything"},
    {"parked", "Parked things that exist"},
    {"orca", "Updates with ORCA and 10 neighbours, each with its move and its place in the grid"},
    {"nearest_three", "The same with 3 neighbours"},
    {"stalls_only", "The same round stalls only"},
    {"straight", "The same straight through everything"},
    {"errands", "Updates on errands"},
    {"beeline", "Updates on a beeline"},
    {"wander", "Updates with random turns"},
    {"all_bones", "Poses with all the bones"},
    {"half_bones", "Poses with half of them"},
    {"quarter_bones", "Poses with a quarter"},
    {"eighth_bones", "Poses with an eighth"},
    {"people_created", "People who came to exist"},
    {"parked_created", "Parked things that did"},
    {"frames", "Always 1"},
    {"places_moved", "Empty places that drifted, and were filed in the grid again"},
    {"level_changes", "Entities whose levels changed"},
    {"basic_choices", "Entities that basic considered"},
    {"improved_choices", "Entities that improved considered"},
    {"prices_choices", "Entities that prices considered"},
    {"ladder_choices", "Entities that a distance method considered"},
    {"survey_choices", "Entities that the survey considered"},
}};

}  // namespace

std::string_view name_of(Work kind) {
  return work_columns[index(kind)].first;
}

TableInfo work_table() {
  TableInfo table{"work", "How often each kind of work was done in a measured frame", {}};
  for (const auto& [name, help] : work_columns) table.columns.push_back({name, help});
  return table;
}

Parameter costs_parameter() {
  std::vector<Parameter> costs;
  costs.reserve(work_columns.size());
  for (const auto& [name, help] : work_columns) costs.push_back(Parameter::number(name, help).in("ns").between(0, 1e9));
  return Parameter::json_file(
      "costs", "From calibrate. A unit of cpu is then a nanosecond, and the budget also pays for choosing",
      {Parameter::choice("format", "What kind of file this is", {"lodbench-costs"}),
       Parameter::integer("format_version", "Of that format").between(1, 1),
       Parameter::choice("scenario", "What was measured", {"market"}),
       Parameter::map("facts", "Of the world that was measured", Parameter::number("fact", "")),
       Parameter::any("context", "Where and when it was measured"), Parameter::any("fit", "How well the costs fitted"),
       Parameter::record("nanoseconds", "For each column of the table work", std::move(costs)).required()});
}

WorkAmounts read_costs(const Value& file, const Record& facts, Problems& problems) {
  const auto animation_of = [](const Record& of) {
    if (of["bones"].is_null()) return std::string("no animation");
    return fmt::format("{} bones and {} vertices", of["bones"].number(), of["vertices"].optional_number().value_or(0));
  };
  if (const std::string measured = animation_of(file["facts"].fields()); measured != animation_of(facts)) {
    problems.add("costs.facts", fmt::format("these costs are for {}, and the market has {}; calibrate it again",
                                            measured, animation_of(facts)));
    return {};
  }
  WorkAmounts costs;
  for (std::size_t column = 0; column < kinds_of_work; ++column) {
    const auto kind = static_cast<Work>(column);
    const std::optional<double> cost = file["nanoseconds"][name_of(kind)].optional_number();
    const bool is_choosing = kind >= Work::basic_choices;
    const bool is_pose = kind >= Work::all_bones && kind <= Work::eighth_bones;
    const bool is_of_parked = kind == Work::parked || kind == Work::parked_created;
    const bool is_unused = (is_pose && facts["bones"].is_null()) || (is_of_parked && facts["parked"].number() == 0);
    if (!cost && !is_choosing && !is_unused)
      problems.add(fmt::format("costs.nanoseconds.{}", name_of(kind)), "this is missing; calibrate a longer run");
    costs[kind] = cost.value_or(is_choosing ? std::numeric_limits<double>::quiet_NaN() : 0);
  }
  return costs;
}

double overhead_of(const WorkAmounts& done, const WorkAmounts& costs) {
  double sum = 0;
  for (std::size_t kind = index(Work::people_created); kind < kinds_of_work; ++kind) {
    if (done.values[kind] > 0) sum += done.values[kind] * costs.values[kind];
  }
  return sum;
}

}  // namespace lodbench::market
