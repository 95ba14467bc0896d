#include "scenarios/traffic/commute/journal.hpp"

#include <algorithm>
#include <cassert>

#include "core/support/hash.hpp"
#include "scenarios/common/distribution.hpp"
#include "scenarios/common/record_tables.hpp"

namespace lodbench::traffic::town {

std::vector<Metric> journey_metrics() {
  return {
      {.name = "journey_mean_s",
       .help = "With demand: time from a vehicle's planned departure to its arrival, capped at the end of the run",
       .finished_share = "arrived_share"},
      {.name = "journey_p95_s", .help = "95th percentile of the journey times", .finished_share = "arrived_share"},
      {"arrived_share", "Share of the vehicles that arrived"},
      {"entry_wait_mean_s", "The part of a journey that is spent waiting for room to enter, averaged over vehicles"},
      {"teleports", "Times that a vehicle stood for so long that it was lifted out and put down further on"},
      {"watched_journey_s", "The journey time of the vehicle that the parameter watch names"}};
}

TableInfo journeys_table() {
  return {"journeys",
          "With demand: a vehicle that is due to leave in the measured time",
          {{"id", "Its id, as in SUMO"},
           {"depart_s", "Its planned departure, on the scenario's clock"},
           {"time_s", "The time from then to its arrival, capped at the end of the run"},
           {"entry_wait_s", "The part of that time in which it waited for room to enter"},
           {"route_m", "The length of its route's roads; not available if it never entered"},
           {"arrived", "1 if it arrived, else 0"}}};
}

Journal::Journal(const Town& town, std::vector<Departure> timetable, double measured_from_s)
    : town_(town),
      timetable_(std::move(timetable)),
      measured_from_s_(measured_from_s),
      rows_(timetable_.size()),
      entries_(town.network.roads.size()) {}

void Journal::note_arrival(Index journey, double time_s) {
  assert(rows_[journey].started_s < endless && rows_[journey].arrived_s == endless);
  rows_[journey].arrived_s = time_s;
  ++arrivals_;
}

std::size_t Journal::first_measured() const {
  return static_cast<std::size_t>(std::ranges::lower_bound(timetable_, measured_from_s_, {}, &Departure::time_s) -
                                  timetable_.begin());
}

Record Journal::metrics(double end_s, std::string_view watched) const {
  Distribution times;
  Distribution waits;
  double arrived = 0;
  double watched_s = no_cell;
  for (std::size_t journey = first_measured(); journey < rows_.size(); ++journey) {
    const double planned_s = timetable_[journey].time_s;
    const double time_s = std::min(rows_[journey].arrived_s, end_s) - planned_s;
    times.add(time_s);
    waits.add(std::min(rows_[journey].started_s, end_s) - planned_s);
    arrived += rows_[journey].arrived_s < endless ? 1 : 0;
    if (!watched.empty() && id_of(town_, timetable_[journey]) == watched) watched_s = time_s;
  }
  return {{"journey_mean_s", times.mean()},
          {"journey_p95_s", times.percentile(0.95)},
          {"arrived_share", times.count() > 0 ? arrived / times.count() : 1},
          {"entry_wait_mean_s", waits.mean()},
          {"teleports", teleports_},
          {"watched_journey_s", watched_s}};
}

RecordTable Journal::journeys(double end_s) const {
  RecordTable table = empty_table(journeys_table(), rows_.size());
  for (std::size_t journey = first_measured(); journey < rows_.size(); ++journey) {
    const Row& row = rows_[journey];
    const double planned_s = timetable_[journey].time_s;
    add_row(table, {static_cast<double>(table.rows()), town_.begin_s + planned_s,
                    std::min(row.arrived_s, end_s) - planned_s, std::min(row.started_s, end_s) - planned_s,
                    row.started_s < endless ? row.route_m : no_cell, row.arrived_s < endless ? 1.0 : 0.0});
    table.columns[0].labels.push_back(id_of(town_, timetable_[journey]));
  }
  return table;
}

RecordTable Journal::roads() const {
  RecordTable table{{{.name = "road"}, {.name = "entered"}}};
  for (Index road = 0; road < entries_.size(); ++road) {
    add_row(table, {static_cast<double>(road), static_cast<double>(entries_[road])});
    // The roads of a map have numbers alone.
    if (!town_.network.roads[0].id.empty()) table.columns[0].labels.push_back(town_.network.roads[road].id);
  }
  return table;
}

std::uint64_t Journal::hash() const {
  Hash hash;
  for (const Row& row : rows_) hash.add(row.started_s, row.arrived_s);
  return hash.add(teleports_).value();
}

}  // namespace lodbench::traffic::town
