#include "scenarios/traffic/measure/logbook.hpp"

#include <algorithm>

#include "scenarios/common/record_tables.hpp"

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

Logbook::Logbook(const City& city, std::uint32_t cars, std::uint32_t trip_roads, Tick measured_from)
    : city_(city),
      trip_roads_(trip_roads),
      measured_from_(measured_from),
      entries_(city.first_points.size() - 1),
      trips_(cars) {}

void Logbook::keep(std::string_view table) {
  if (table == "passages") passages_.emplace();
}

void Logbook::note(const Passage& passage, std::uint32_t next_lane) {
  ++entries_[city_.details[next_lane].road];
  if (Trip& trip = trips_[passage.car]; trip.ended == never) {
    trip.queued_ticks += passage.queued_ticks(measured_from_);
    if (++trip.roads_entered == trip_roads_) trip.ended = passage.left;
  }
  if (!passages_) return;
  check_room_for_row(passages_->size());
  passages_->push_back(passage);
}

RecordTable Logbook::records(std::string_view table, std::span<const Passage> under_way, Tick now) const {
  if (table == "roads") return roads();
  return table == "trips" ? trips(under_way, now) : passages(under_way);
}

RecordTable Logbook::roads() const {
  RecordTable table = empty_table(roads_table(), entries_.size());
  for (std::size_t road = 0; road < entries_.size(); ++road)
    add_row(table, {static_cast<double>(road), static_cast<double>(entries_[road])});
  return table;
}

RecordTable Logbook::trips(std::span<const Passage> under_way, Tick now) const {
  RecordTable table = empty_table(trips_table(), trips_.size());
  for (std::uint32_t car = 0; car < trips_.size(); ++car) {
    const Trip& trip = trips_[car];
    const bool is_finished = trip.ended != never;
    const Tick queued_ticks = trip.queued_ticks + (is_finished ? 0 : under_way[car].queued_ticks(measured_from_));
    add_row(table, {static_cast<double>(car), (std::min(trip.ended, now) - measured_from_) / ticks_per_second,
                    queued_ticks / ticks_per_second, is_finished ? 1.0 : 0.0});
  }
  return table;
}

RecordTable Logbook::passages(std::span<const Passage> under_way) const {
  if (!passages_) return {};
  RecordTable table = empty_table(passages_table(), passages_->size() + under_way.size());
  const auto add = [&](const Passage& passage) {
    const LaneDetail& lane = city_.details[passage.lane];
    add_row(table, {static_cast<double>(passage.car), static_cast<double>(lane.road), lane.length_m,
                    passage.left / ticks_per_second, (passage.left - passage.entered) / ticks_per_second,
                    passage.queued_ticks(0) / ticks_per_second});
  };
  for (const Passage& passage : *passages_) add(passage);
  for (const Passage& passage : under_way) {
    if (trips_[passage.car].roads_entered == 0) add(passage);
  }
  return table;
}

}  // namespace lodbench::traffic
