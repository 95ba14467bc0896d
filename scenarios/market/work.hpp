// The kinds of work that a frame is made of, and what each takes. `lodbench calibrate` fits those times to the table
// `work`, and writes the file that the parameter `costs` names.
#pragma once

#include <array>
#include <optional>

#include "lodbench/scenario.hpp"
#include "scenarios/market/levels.hpp"

namespace lodbench::market {

/// The levels of a feature stand together, in their own order.
enum class Work : std::uint8_t {
  orca_people,
  nearest_three_people,
  stalls_only_people,
  straight_people,
  parked,
  orca,
  nearest_three,
  stalls_only,
  straight,
  errands,
  beeline,
  wander,
  all_bones,
  half_bones,
  quarter_bones,
  eighth_bones,
  // From here on it is overhead, which no level's cost covers.
  people_created,
  parked_created,
  frames,
  places_moved,
  level_changes,
  basic_choices,
  improved_choices,
  prices_choices,
  ladder_choices,
  survey_choices
};
inline constexpr std::size_t kinds_of_work = index(Work::survey_choices) + 1;

/// What an entity that exists takes in every frame, whether it is updated or not.
inline Work standing_work_of(Levels levels) {
  if (levels.existence == Existence::parked) return Work::parked;
  return static_cast<Work>(index(Work::orca_people) + index(levels.locomotion));
}
/// What a level takes in an update.
inline Work work_of(Locomotion level) {
  return static_cast<Work>(index(Work::orca) + index(level));
}
inline Work work_of(Goals level) {
  return static_cast<Work>(index(Work::errands) + index(level));
}
inline Work work_of(Bones level) {
  return static_cast<Work>(index(Work::all_bones) + index(level));
}

/// A number for each kind: how often it was done, or what it costs.
struct WorkAmounts {
  double& operator[](Work kind) { return values[index(kind)]; }
  double operator[](Work kind) const { return values[index(kind)]; }

  std::array<double, kinds_of_work> values{};
};

std::string_view name_of(Work kind);
TableInfo work_table();
Parameter costs_parameter();

/// In nanoseconds, from the content of a file of costs. A policy's choosing that was not measured is NaN. It is a
/// problem if a level's cost is missing, or if the file is for another animation than that of these `facts`.
WorkAmounts read_costs(const Value& file, const Record& facts, Problems& problems);

/// What the overhead among `done` costs.
double overhead_of(const WorkAmounts& done, const WorkAmounts& costs);

}  // namespace lodbench::market
