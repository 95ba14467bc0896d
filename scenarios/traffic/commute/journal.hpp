// What became of each vehicle of a run. Every method reports the same few moments, and all metrics come from those.
#pragma once

#include "lodbench/scenario.hpp"
#include "scenarios/traffic/town/timetable.hpp"

namespace lodbench::traffic::town {

std::vector<Metric> journey_metrics();
TableInfo journeys_table();

/// A journey is a row of the timetable. Times are seconds from the start of the run.
class Journal {
 public:
  /// The town must outlive it. Journeys that are planned before `measured_from_s` are left out of what it reports.
  Journal(const Town& town, std::vector<Departure> timetable, double measured_from_s);

  [[nodiscard]] std::span<const Departure> timetable() const { return timetable_; }
  [[nodiscard]] bool all_arrived() const { return arrivals_ == timetable_.size(); }
  /// By road.
  [[nodiscard]] std::span<const std::uint32_t> entries() const { return entries_; }

  void note_start(Index journey, double time_s, double route_m) { rows_[journey] = {time_s, endless, route_m}; }
  void note_entry(Index road, double time_s) { entries_[road] += time_s >= measured_from_s_ ? 1 : 0; }
  void note_teleport(double time_s) { teleports_ += time_s >= measured_from_s_ ? 1 : 0; }
  void note_arrival(Index journey, double time_s);

  // For a run that ended at `end_s`.
  /// `watched` is the id of a vehicle, or empty.
  [[nodiscard]] Record metrics(double end_s, std::string_view watched) const;
  [[nodiscard]] RecordTable journeys(double end_s) const;
  [[nodiscard]] RecordTable roads() const;
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Row {
    double started_s = endless;
    double arrived_s = endless;
    double route_m = 0;
  };

  [[nodiscard]] std::size_t first_measured() const;

  const Town& town_;
  std::vector<Departure> timetable_;
  double measured_from_s_;
  std::vector<Row> rows_;
  std::vector<std::uint32_t> entries_;
  std::size_t arrivals_ = 0;
  std::uint32_t teleports_ = 0;
};

}  // namespace lodbench::traffic::town
