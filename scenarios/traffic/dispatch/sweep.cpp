#include "scenarios/traffic/dispatch/sweep.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>
#include <tuple>

#include "scenarios/traffic/dispatch/due_scan.hpp"

namespace lodbench::traffic {
namespace {

Tick window_for(const City& city) {
  Tick ticks = Agenda::longest_window;
  for (const Turn& turn : city.turns) ticks = std::min(ticks, turn.crossing_ticks);
  assert(ticks >= 1);
  return ticks;
}

/// By lane, the count of cars below which a newcomer's move is the same whether or not one of them leaves in the
/// window.
std::vector<std::uint8_t> sure_counts(const City& city, Tick window_ticks) {
  std::vector<Tick> reaches;
  reaches.reserve(city.move_ups.size());
  for (const MoveUp& move_up : city.move_ups) reaches.push_back(move_up.reach());
  std::vector<std::uint8_t> counts(city.lanes.size(), std::numeric_limits<std::uint8_t>::max());
  for (const Turn& turn : city.turns) {
    const std::uint32_t lane = turn.first_lane;
    std::uint32_t count =
        std::min({std::uint32_t{counts[lane]}, city.details[lane].packed_at, std::uint32_t{turn.hindered_from}});
    // On a short road a car that leaves can still delay the newcomer, and with several lanes it can change the choice.
    if (turn.run_ticks < window_ticks + reaches[city.lanes[lane].move_up]) count = std::min(count, 1U);
    if (turn.lane_count > 1) count = 0;
    counts[lane] = static_cast<std::uint8_t>(count);
  }
  return counts;
}

}  // namespace

Sweep::Sweep(const City& city, Lanes& lanes, Meter& meter, std::uint32_t districts)
    : Dispatcher(city, lanes, meter),
      forecaster_(city, lanes),
      districts_(city, districts > 0 ? districts : Districts::usual_count(city)),
      window_ticks_(window_for(city)),
      ready_(city.junctions(), never),
      sure_below_(sure_counts(city, window_ticks_)),
      watchmen_(city.junctions()),
      desks_(districts_.ranges.size() + 1) {
  for (std::size_t district = 0; district < districts_.ranges.size(); ++district) {
    const Districts::Range range = desks_[district].range = districts_.ranges[district];
    desks_[district].due.resize(range.end - range.first + due_scan_slack);
  }
  desks_.back().range = {0, city.junctions()};
}

void Sweep::arrive(std::uint32_t lane, Tick tick) {
  assert(tick > last_);
  const std::uint32_t junction = junction_of(lane);
  signs_.arrive(junction, lane, tick);
  note_ready(junction);
  deadline_ = std::min(deadline_, std::max(tick, signs_.ready(junction)));
}

void Sweep::withdraw(std::uint32_t lane) {
  const std::uint32_t junction = junction_of(lane);
  signs_.withdraw(junction, lane);
  note_ready(junction);
  watchmen_[junction].looked = 0;
}

void Sweep::clear(std::uint32_t junction, Tick tick) {
  assert(tick > last_);
  signs_.clear(junction, tick);
  note_ready(junction);
  deadline_ = std::min(deadline_, signs_.ready(junction));
}

/// A blocked junction can go only after one ahead of it has, so the search follows the packed roads.
void Sweep::watch(std::span<const std::uint32_t> junctions) {
  std::vector<std::uint32_t>& reached = desks_.back().put_off;
  const auto reach = [&](std::uint32_t junction) {
    if (!std::exchange(watchmen_[junction].is_marked, true)) reached.push_back(junction);
  };
  for (const std::uint32_t junction : junctions) reach(junction);
  const std::size_t watched = reached.size();
  deadline_ = last_ + window_ticks_;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const std::uint32_t junction = reached[i];
    Tick earliest = std::max(signs_.ready(junction), last_ + 1);
    if (is_blocked(junction)) {
      earliest = std::min(watchmen_[junction].due, next_look(junction));
      for (const std::uint32_t lane : districts_.lanes_from(junction)) {
        if (lanes_.room(lane) == 0) reach(junction_of(lane));
      }
    }
    if (earliest < deadline_) deadline_ = earliest + (i < watched ? 0 : 1);
  }
  for (const std::uint32_t junction : reached) watchmen_[junction].is_marked = false;
  reached.clear();
}

std::uint64_t Sweep::run_until(Tick last, const ParallelFor& parallel_for, const Amend& amend) {
  std::uint64_t moves = 0;
  for (; start_ < last; start_ = last_) {
    last_ = std::min(last, start_ + window_ticks_);
    moves += run_window(parallel_for, amend && last_ == last ? &amend : nullptr);
  }
  return moves;
}

std::uint64_t Sweep::run_window(const ParallelFor& parallel_for, const Amend* amend) {
  const std::span<Desk> districts = std::span(desks_).first(desks_.size() - 1);
  for (Desk& desk : districts) {
    desk.last = amend != nullptr ? last_ - 1 : last_;
    desk.may_put_off = districts.size() > 1;
  }
  for (const std::vector<std::uint32_t>& shift : districts_.shifts) {
    if (shift.size() == 1) {
      run_district(desks_[shift[0]]);
    } else {
      parallel_for(shift.size(), [this, &shift](std::size_t job) { run_district(desks_[shift[job]]); });
    }
  }

  Desk& rest = desks_.back();
  rest.due.clear();
  for (Desk& desk : districts) {
    rest.due.insert(rest.due.end(), desk.put_off.begin(), desk.put_off.end());
    desk.put_off.clear();
  }
  std::ranges::sort(rest.due);
  for (const std::uint32_t junction : rest.due) watchmen_[junction].is_marked = false;
  rest.last = last_;
  rest.amend = amend;
  run_in_order(rest, rest.due);

  if (meter_.is_on()) report_to_meter();
  std::uint64_t moves = 0;
  for (Desk& desk : desks_) moves += std::exchange(desk.moves, 0);
  return moves;
}

void Sweep::report_to_meter() {
  if (meter_.needs_order()) {
    std::vector<Crossed>& all = desks_.back().crossed;
    for (Desk& desk : std::span(desks_).first(desks_.size() - 1)) {
      all.insert(all.end(), desk.crossed.begin(), desk.crossed.end());
      desk.crossed.clear();
    }
    // Lanes are numbered in the order of their junctions.
    std::ranges::sort(all, {}, [](const Crossed& one) { return std::tuple(one.passage.left, one.passage.lane); });
  }
  for (Desk& desk : desks_) {
    for (const Crossed& one : desk.crossed) meter_.note(one.passage, one.next_lane);
    desk.crossed.clear();
  }
}

void Sweep::run_district(Desk& desk) {
  const auto [first, end] = desk.range;
  const std::size_t due =
      find_due(std::span(ready_).subspan(first, end - first), districts_.order.data() + first, last_, desk.due.data());
  const std::size_t left = run_sure_moves(desk, std::span(desk.due).first(due));
  run_in_order(desk, std::span(desk.due).first(left));
}

std::size_t Sweep::run_sure_moves(Desk& desk, std::span<std::uint32_t> due) {
  constexpr std::size_t batch_size = 128;
  struct Plan {
    std::uint32_t junction;
    std::uint32_t lane;
    Choice choice;
    Tick tick;
  };
  struct Arrival {
    std::uint32_t lane;
    Tick tick;
  };
  std::array<Plan, batch_size> storage;
  std::array<Arrival, batch_size> arrivals;
  const Tick start = start_;
  const Tick last = desk.last;
  const bool is_measured = meter_.is_on();
  std::size_t left = 0;
  for (std::size_t first = 0; first < due.size(); first += batch_size) {
    const std::span<Plan> plans(storage.data(), std::min(batch_size, due.size() - first));
    for (std::size_t i = 0; i < plans.size(); ++i) {
      const std::uint32_t junction = plans[i].junction = due[first + i];
      plans[i].lane = signs_.first_in_line(junction);
      plans[i].tick = std::max(signs_.ready(junction), start + 1);
      lanes_.prefetch_list(plans[i].lane);
    }
    for (const Plan& plan : plans) lanes_.prefetch_head(plan.lane);
    for (Plan& plan : plans) {
      plan.choice.turn = lanes_.wanted_turn(plan.lane);
      plan.choice.lane = city_.turns[plan.choice.turn].first_lane;
      lanes_.prefetch_list(plan.choice.lane);
    }
    std::size_t sure = 0;
    for (const Plan plan : plans) {
      const std::uint32_t onto = plan.choice.lane;
      const std::uint32_t count_at_start = lanes_.count(onto) + (lanes_.departures(onto)[0] > start ? 1U : 0U);
      const std::size_t is_sure =
          static_cast<std::size_t>(count_at_start < sure_below_[onto]) & static_cast<std::size_t>(plan.tick <= last);
      lanes_.prefetch_tail(onto);
      plans[sure] = plan;
      due[left] = plan.junction;
      sure += is_sure;
      left += 1 - is_sure;
    }
    std::size_t arrived = 0;
    for (const Plan plan : plans.first(sure)) {
      const Move move = lanes_.move(plan.lane, plan.choice, plan.tick);
      const Forecast forecast = forecaster_.unhindered(move);
      signs_.let_go(plan.junction, plan.lane, forecast);
      note_ready(plan.junction);
      arrivals[arrived] = {plan.choice.lane, forecast.car_arrives};
      arrived += move.leader == none ? 1U : 0U;
      if (is_measured) desk.crossed.push_back({move.passage, plan.choice.lane});
    }
    for (const Arrival arrival : std::span(arrivals).first(arrived)) {
      signs_.arrive(junction_of(arrival.lane), arrival.lane, arrival.tick);
      note_ready(junction_of(arrival.lane));
    }
    desk.moves += sure;
  }
  return left;
}

void Sweep::run_in_order(Desk& desk, std::span<const std::uint32_t> junctions) {
  for (const std::uint32_t junction : junctions) {
    Watchman& watchman = watchmen_[junction];
    if (is_blocked(junction)) {
      watchman.due = std::min(watchman.due, next_look(junction));
      if (desk.may_put_off && depends_on_others(desk, junction, last_)) put_off(desk, junction);
      if (watchman.due > last_) continue;
    } else {
      watchman.due = std::max(ready_[districts_.places[junction]], start_ + 1);
    }
    assert(watchman.due > start_ && watchman.due <= last_);
    desk.agenda.list(watchman.due, junction);
  }
  desk.agenda.sort(start_);
  for (Agenda::Event event = desk.agenda.take(); event.tick != never; event = desk.agenda.take()) {
    const auto [now, junction] = event;
    if (watchmen_[junction].due != now || watchmen_[junction].is_marked) continue;
    if (now > desk.last || (desk.may_put_off && depends_on_others(desk, junction, now))) {
      put_off(desk, junction);
    } else {
      look(desk, junction, now);
    }
  }
}

void Sweep::look(Desk& desk, std::uint32_t junction, Tick now) {
  const auto room_now = [this, junction, now](std::uint32_t lane) {
    return lanes_.room(lane) - (lost_car_after(lane, now, junction) ? 1U : 0U);
  };
  Choice choice;
  const std::uint32_t lane = signs_.admit(junction, now, [&](std::uint32_t asking) {
    const Choice theirs = lanes_.choose(asking, room_now);
    if (theirs.exists()) choice = theirs;
    return theirs.exists();
  });
  Watchman& watchman = watchmen_[junction];
  if (lane != none) {
    watchman.due = never;
    send(desk, lane, choice, now);
    return;
  }
  watchman.looked = now;
  watchman.due = next_look(junction);
  if (desk.may_put_off && depends_on_others(desk, junction, last_)) {
    put_off(desk, junction);
  } else if (watchman.due <= last_) {
    desk.agenda.add(watchman.due, junction);
  }
}

void Sweep::send(Desk& desk, std::uint32_t lane, Choice choice, Tick now) {
  const std::uint32_t junction = junction_of(lane);
  // The junction ahead may have been run first, and have taken a car that at this tick is still on the lane.
  const bool is_ahead_of_time = lost_car_after(choice.lane, now, junction);
  Move move = lanes_.move(lane, choice, now);
  move.cars_ahead += is_ahead_of_time ? 1U : 0U;
  Forecast forecast = forecaster_.forecast(move, lanes_.departures(choice.lane, is_ahead_of_time));
  if (move.leader == none && is_ahead_of_time)
    forecast.car_arrives =
        forecaster_.move_up(choice.lane).arrival(forecast.car_arrives, lanes_.departures(choice.lane)[0]);
  if (desk.amend != nullptr && now == last_) forecast = (*desk.amend)(move, forecast);

  signs_.let_go(junction, lane, forecast);
  note_ready(junction);
  if (move.leader == none) {
    signs_.arrive(junction_of(choice.lane), choice.lane, forecast.car_arrives);
    note_ready(junction_of(choice.lane));
  }
  ++desk.moves;
  if (meter_.is_on()) desk.crossed.push_back({move.passage, choice.lane});

  const std::uint32_t behind = lanes_.links(lane).from_junction;
  if (move.made_room && is_at(desk, behind) && is_blocked(behind) && now + 1 < watchmen_[behind].due) {
    watchmen_[behind].due = now + 1;
    if (now < last_) desk.agenda.add(now + 1, behind);
  }
}

Tick Sweep::next_look(std::uint32_t junction) const {
  const Tick looked = watchmen_[junction].looked;
  Tick next = signs_.next_chance(junction, looked);
  for (const std::uint32_t lane : districts_.lanes_from(junction)) {
    const std::uint32_t has_not_opened =
        all_ones_if(lanes_.room(lane) != 1) | all_ones_if(!lost_car_after(lane, looked, junction));
    next = std::min(next, (lanes_.departures(lane)[0] + 1) | has_not_opened);
  }
  return next;
}

bool Sweep::is_at(const Desk& desk, std::uint32_t junction) const {
  const std::uint32_t place = districts_.places[junction];
  return place >= desk.range.first && place < desk.range.end && !watchmen_[junction].is_marked;
}

bool Sweep::depends_on_others(const Desk& desk, std::uint32_t junction, Tick tick) const {
  return std::ranges::any_of(districts_.lanes_from(junction), [&](std::uint32_t lane) {
    const std::uint32_t ahead = junction_of(lane);
    return !is_at(desk, ahead) && ready_[districts_.places[ahead]] <= tick;
  });
}

/// Those that are blocked behind it may be freed by it, so they are put off too.
void Sweep::put_off(Desk& desk, std::uint32_t junction) {
  const auto mark = [&](std::uint32_t one) {
    if (!std::exchange(watchmen_[one].is_marked, true)) desk.put_off.push_back(one);
  };
  std::size_t next = desk.put_off.size();
  for (mark(junction); next < desk.put_off.size(); ++next) {
    const std::uint32_t ahead = desk.put_off[next];
    for (std::uint32_t lane = city_.first_lanes[ahead]; lane < city_.first_lanes[ahead + 1]; ++lane) {
      const std::uint32_t behind = lanes_.links(lane).from_junction;
      if (lanes_.room(lane) == 0 && is_at(desk, behind) && is_blocked(behind)) mark(behind);
    }
  }
}

}  // namespace lodbench::traffic
