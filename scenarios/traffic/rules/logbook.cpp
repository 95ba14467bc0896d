#include "scenarios/traffic/rules/logbook.hpp"

#include <algorithm>

#include "scenarios/common/record_tables.hpp"
#include "scenarios/traffic/rules/journeys.hpp"

namespace lodbench::traffic {
namespace {

TableInfo roads_table() {
  return {"roads",
          "A road, in one direction",
          {{"road", "Its number, as in a trace"}, {"entered", "The cars that entered it in the measured time"}}};
}

TableInfo trips_table() {
  return {"trips",
          "A car's timed trip, from the start of the measured time until it has entered trip_roads roads",
          {{"car", "Its id, as in a trace"},
           {"trip_s", "The time that the trip took, capped at the measured time"},
           {"trip_queued_s", "The part of that time in which the car was overdue at a stop line"},
           {"finished", "1 if the trip ended within the run, else 0"}}};
}

TableInfo passages_table() {
  return {
      "passages",
      "A car's passage of one road that ends in the measured time. A car that ends none counts with its time so far",
      {{"car", "Its id, as in a trace"},
       {"road", "The road's number"},
       {"length_m", "The road's length"},
       {"clock_s", "When the car left the road, from the start of the warm-up"},
       {"road_s", "The time from leaving the stop line before the road to leaving the one at its end"},
       {"queued_s", "How much longer that is than the car would have taken alone"}}};
}

}  // namespace

std::vector<TableInfo> logbook_tables() {
  return {roads_table(), trips_table(), passages_table()};
}

double unhindered_passages(const City& city, std::uint32_t cars, Tick duration) {
  double run_ticks = 0;
  for (const Turn& turn : city.turns) run_ticks += turn.run_ticks;
  return cars * (1 + duration / (run_ticks / static_cast<double>(city.turns.size())));
}

Logbook::Logbook(const City& city, std::uint32_t cars, Tick measured_from)
    : city_(city), measured_from_(measured_from), entries_(city.first_points.size() - 1), trips_(cars) {}

void Logbook::keep(std::string_view table) {
  if (table == "passages") passages_.emplace();
}

void Logbook::note_passage(std::uint32_t car, const Journey& journey, std::uint32_t lane, const Turn& turn, Tick now) {
  ++entries_[city_.details[turn.first_lane].road];
  if (Trip& trip = trips_[car]; trip.ended == never) {
    trip.queued_ticks += journey.queued_ticks(measured_from_, now);
    if (journey.hops + 1 == journey.last_trip_hop) trip.ended = now;
  }
  if (!passages_) return;
  check_room_for_row(passages_->size());
  passages_->push_back({car, lane, journey.entered, journey.free_arrival, now});
}

RecordTable Logbook::records(std::string_view table, const Journeys& journeys,
                             std::span<const std::uint32_t> lane_of_car, Tick now) const {
  if (table == "roads") return roads();
  return table == "trips" ? trips(journeys, now) : passages(journeys, lane_of_car, now);
}

RecordTable Logbook::roads() const {
  RecordTable table = empty_table(roads_table(), entries_.size());
  for (std::size_t road = 0; road < entries_.size(); ++road)
    add_row(table, {static_cast<double>(road), static_cast<double>(entries_[road])});
  return table;
}

RecordTable Logbook::trips(const Journeys& journeys, Tick now) const {
  RecordTable table = empty_table(trips_table(), trips_.size());
  for (std::uint32_t car = 0; car < trips_.size(); ++car) {
    const Trip& trip = trips_[car];
    const bool is_finished = trip.ended != never;
    const Tick queued_ticks = trip.queued_ticks + (is_finished ? 0 : journeys[car].queued_ticks(measured_from_, now));
    add_row(table, {static_cast<double>(car), (std::min(trip.ended, now) - measured_from_) / ticks_per_second,
                    queued_ticks / ticks_per_second, is_finished ? 1.0 : 0.0});
  }
  return table;
}

RecordTable Logbook::passages(const Journeys& journeys, std::span<const std::uint32_t> lane_of_car, Tick now) const {
  if (!passages_) return {};
  RecordTable table = empty_table(passages_table(), passages_->size() + journeys.size());
  const auto add = [&](const Passage& passage) {
    const LaneDetail& lane = city_.details[passage.lane];
    add_row(table, {static_cast<double>(passage.car), static_cast<double>(lane.road), lane.length_m,
                    passage.left / ticks_per_second, (passage.left - passage.entered) / ticks_per_second,
                    (passage.left - std::min(passage.left, passage.free_arrival)) / ticks_per_second});
  };
  for (const Passage& passage : *passages_) add(passage);
  for (std::uint32_t car = 0; car < journeys.size(); ++car) {
    if (journeys.is_stuck(car)) add({car, lane_of_car[car], journeys[car].entered, journeys[car].free_arrival, now});
  }
  return table;
}

}  // namespace lodbench::traffic
