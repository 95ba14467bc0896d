// One junction's turn in the sweep, written plainly. The watched junctions are run in this way.
#include <cassert>

#include "scenarios/traffic/dispatch/sweep.hpp"

namespace lodbench::traffic {

void Sweep::run_junction(Desk& desk, std::uint32_t junction, Tick last) {
  assert(is_watched_[junction] && due_[junction] <= last);
  Crosser one{.junction = junction, .tick = due_[junction]};
  look(one, last);
  if (one.tick > last) {
    due_[junction] = one.tick;
    return;
  }

  const Tick clears_junction = clearing(one);
  const Move move = lanes_.move(one.lane, {one.turn, one.onto}, one.tick);
  take_place(one.onto);
  desk.left.push_back(one.lane);
  ++desk.moves;
  if (meter_.is_on()) desk.crossed.push_back({move.passage, one.onto});

  const Forecast forecast =
      amend_(move, {.clears_junction = clears_junction,
                    .follower_arrives = forecaster_.follower_arrival(one.lane, move.left, one.tick),
                    .car_arrives = lone_arrival(one.onto, one.tick + city_.turns[one.turn].run_ticks)});
  signs_.let_go(junction, one.lane, forecast);
  due_[junction] = signs_.ready(junction);
  if (move.leader == none) expect(one.onto, forecast.car_arrives);
}

void Sweep::look(Crosser& one, Tick last) const {
  const auto can_go = [&](std::uint32_t lane) {
    const Choice choice = lanes_.choose(lane, [this](std::uint32_t onto) { return seen_room(onto); });
    if (!choice.exists()) return false;
    one.turn = choice.turn;
    one.onto = choice.lane;
    return true;
  };
  for (; one.tick <= last; one.tick = signs_.next_chance(one.junction, one.tick)) {
    one.lane = signs_.admit(one.junction, one.tick, can_go);
    if (one.lane != none) return;
  }
}

}  // namespace lodbench::traffic
