#include "scenarios/traffic/methods/stage.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>

#include "scenarios/traffic/driving/profile.hpp"

namespace lodbench::traffic {

Stage::Stage(const City& city, const Journeys& journeys, const Lanes& lanes, Dispatcher& dispatcher, Seed seed,
             Tick step_ticks)
    : city_(city),
      journeys_(journeys),
      lanes_(lanes),
      dispatcher_(dispatcher),
      seed_(seed),
      fleet_(city, journeys.size(), step_cars, step_ticks),
      is_driven_(city.lanes.size()),
      head_arrives_(city.lanes.size()),
      junction_clears_(city.junctions()) {}

void Stage::step(Tick tick) {
  const auto cleared = [&](std::uint32_t car, std::uint32_t from_lane) {
    if (drives(from_lane)) fleet_.follow_leaver(lanes_.head(from_lane));
    if (drives(fleet_.lane_of(car))) {
      dispatcher_.clear(city_.lanes[from_lane].to_junction, tick);
    } else {
      fleet_.remove(car);
    }
  };
  fleet_.step(serial_, cleared, [&](std::uint32_t lane) { dispatcher_.arrive(lane, tick); });
}

void Stage::drop_ghost(std::uint32_t car) {
  if (car == none || !fleet_.has(car)) return;
  const std::uint32_t from_lane = fleet_.from_lane(car);
  fleet_.remove(car);
  const std::uint32_t head = lanes_.head(from_lane);
  if (head != none && fleet_.has(head) && fleet_.lane_of(head) == from_lane) fleet_.follow(head, none);
}

/// Nobody can know how far each wheel has rolled.
void Stage::bring_on(std::uint32_t car, std::uint32_t lane, Motion motion) {
  drop_ghost(car);
  fleet_.add(car, lane, motion);
  fleet_.turn_wheels(car, random_bits(seed_, car, draw::wheels, journeys_[car].hops));
}

Forecast Stage::drive(const Move& move, Forecast forecast) {
  const std::uint32_t car = move.passage.car;
  const std::uint32_t from_lane = move.passage.lane;
  const std::uint32_t junction = city_.lanes[from_lane].to_junction;
  drop_ghost(fleet_.crossing(junction));
  if (!drives(from_lane)) bring_on(car, from_lane, {});
  fleet_.set_off(car, move.onto);
  fleet_.follow(car, none);
  if (drives(from_lane)) {
    fleet_.follow_leaver(lanes_.head(from_lane));
    head_arrives_[from_lane] = std::exchange(forecast.follower_arrives, never);
  }
  if (!drives(move.onto.lane)) return forecast;

  junction_clears_[junction] = std::exchange(forecast.clears_junction, never);
  if (move.leader == none) {
    fleet_.follow_leaver(car);
    head_arrives_[move.onto.lane] = std::exchange(forecast.car_arrives, never);
  } else {
    fleet_.follow(car, move.leader);
  }
  return forecast;
}

/// Nobody, if that car has since left its next lane too.
Stage::Crosser Stage::last_through(std::uint32_t junction) const {
  std::uint32_t from_lane = city_.first_lanes[junction];
  for (std::uint32_t lane = from_lane; lane < city_.first_lanes[junction + 1]; ++lane) {
    if (lanes_.departures(lane)[0] > lanes_.departures(from_lane)[0]) from_lane = lane;
  }
  const Tick left = lanes_.departures(from_lane)[0];
  const Lane& from = lanes_.links(from_lane);
  for (std::uint32_t turn = from.first_turn; left > 0 && turn < from.first_turn + from.turn_count; ++turn) {
    const Turn& onto = city_.turns[turn];
    for (std::uint32_t lane = onto.first_lane; lane < onto.first_lane + onto.lane_count; ++lane) {
      const std::uint32_t tail = lanes_.tail(lane);
      if (tail != none && journeys_[tail].entered == left) return {tail, from_lane, {turn, lane}};
    }
  }
  return {};
}

/// Makes sure that the fleet has the car in the junction, if that comes from `lane` or goes to it.
void Stage::bring_on_crosser(std::uint32_t junction, std::uint32_t lane, Tick now) {
  const std::uint32_t known = fleet_.crossing(junction);
  if (known != none && dispatcher_.free_from(junction) == never) return;
  const auto [car, from_lane, onto] = last_through(junction);
  if (known != car) drop_ghost(known);
  if (car == none || car == known || drives(onto.lane) || dispatcher_.free_from(junction) <= now) return;
  if (from_lane != lane && onto.lane != lane) return;

  // A car that a queue holds up gains ground evenly until the time at which it is forecast to be through.
  const Tick entered = journeys_[car].entered;
  const float crossing_m = city_.crossings[onto.turn].length_m;
  const float run_m = crossing_m + city_.details[onto.lane].length_m;
  const Motion free =
      motion_in_run(city_.vehicle, city_.details[onto.lane].speed_limit, run_m, (now - entered) * tick_s);
  const float share = static_cast<float>(now - entered) / static_cast<float>(dispatcher_.free_from(junction) - entered);
  float progress_m = std::min(run_m - free.remaining_m, share * crossing_m);
  // It is no closer to the line than the car behind it allows.
  const std::uint32_t behind = lanes_.head(from_lane);
  if (behind != none && (drives(from_lane) || dispatcher_.arrival(from_lane) <= now)) {
    const float behind_m = drives(from_lane) ? fleet_.motion(behind).remaining_m : 0;
    progress_m = std::max(progress_m, static_cast<float>(city_.vehicle.spacing_m) - behind_m);
  }
  bring_on(car, from_lane, {});
  fleet_.set_off(car, onto, progress_m, free.speed);
  if (drives(from_lane)) fleet_.follow_leaver(behind);
}

/// A lane never holds more cars than fit, so pushing them apart from both ends always succeeds.
void Stage::space_out(std::uint32_t lane, std::span<Motion> wanted, std::uint32_t crosser) const {
  const auto spacing_m = static_cast<float>(city_.vehicle.spacing_m);
  const std::uint32_t leaver = fleet_.leaver(lane);
  float least_m = leaver == none ? 0 : std::max(spacing_m - fleet_.progress_m(leaver), 0.0F);
  for (Motion& motion : wanted) {
    motion.remaining_m = std::max(motion.remaining_m, least_m);
    least_m = motion.remaining_m + spacing_m;
  }
  float most_m = city_.details[lane].length_m;
  if (crosser != none) most_m = std::min(most_m, fleet_.motion(crosser).remaining_m - spacing_m);
  for (Motion& motion : std::views::reverse(wanted)) {
    motion.remaining_m = std::max(std::min(motion.remaining_m, most_m), 0.0F);
    most_m = motion.remaining_m - spacing_m;
  }
}

void Stage::take(std::uint32_t lane, std::span<Motion> wanted, Tick now) {
  assert(!drives(lane) && wanted.size() == lanes_.count(lane));
  const Lane& links = city_.lanes[lane];
  bring_on_crosser(links.from_junction, lane, now);
  bring_on_crosser(links.to_junction, lane, now);
  std::uint32_t crosser = fleet_.crossing(links.from_junction);
  if (crosser != none && fleet_.lane_of(crosser) != lane) crosser = none;
  if (crosser != none) wanted = wanted.first(wanted.size() - 1);

  const bool was_at_line = dispatcher_.arrival(lane) <= now && !wanted.empty();
  if (was_at_line) wanted[0] = {};
  space_out(lane, wanted, crosser);
  std::uint32_t leader = none;
  for (std::uint32_t car = lanes_.head(lane), i = 0; car != none;
       leader = std::exchange(car, journeys_[car].follower), ++i) {
    if (car != crosser) bring_on(car, lane, wanted[i]);
    if (leader == none) {
      fleet_.follow_leaver(car);
    } else {
      fleet_.follow(car, leader);
    }
    fleet_.make_safe(car);
  }

  is_driven_[lane] = 1;
  if (was_at_line && wanted[0].remaining_m <= at_line_m) {
    fleet_.hold_at_line(lanes_.head(lane));
  } else {
    head_arrives_[lane] = dispatcher_.arrival(lane);
    dispatcher_.withdraw(lane);
  }
  if (crosser != none) {
    junction_clears_[links.from_junction] = dispatcher_.free_from(links.from_junction);
    dispatcher_.clear(links.from_junction, never);
  }
}

void Stage::release(std::uint32_t lane, Tick now) {
  assert(drives(lane));
  is_driven_[lane] = 0;
  for (std::uint32_t car = lanes_.head(lane); car != none; car = journeys_[car].follower) {
    const std::uint32_t from_lane = fleet_.from_lane(car);
    if (from_lane != none) {
      const std::uint32_t junction = city_.lanes[lane].from_junction;
      dispatcher_.clear(junction, std::max(junction_clears_[junction], now + 1));
    }
    if (from_lane != none && drives(from_lane)) {
      fleet_.follow(car, none);
    } else {
      fleet_.remove(car);
    }
  }
  const std::uint32_t leaver = fleet_.leaver(lane);
  if (leaver != none && !drives(fleet_.lane_of(leaver))) fleet_.remove(leaver);
  // A forecast that has passed while the car was watched would lie in the past.
  if (lanes_.head(lane) != none && dispatcher_.arrival(lane) == never)
    dispatcher_.arrive(lane, std::max(head_arrives_[lane], now + 1));
}

bool Stage::validate() const {
  for (std::uint32_t lane = 0; lane < city_.lanes.size(); ++lane) {
    for (std::uint32_t car = lanes_.head(lane); drives(lane) && car != none; car = journeys_[car].follower) {
      if (!fleet_.has(car) || fleet_.lane_of(car) != lane) return false;
    }
  }
  return fleet_.validate();
}

}  // namespace lodbench::traffic
