// Many junctions' turns in the sweep. Each loop takes one small step for a batch of cars, without a branch that depends
// on them, so that the processor can work on many at once. What only some cars need is done in a loop over those.
#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <ranges>

#include "scenarios/traffic/dispatch/sweep.hpp"

namespace lodbench::traffic {
namespace {

/// Few enough that what is loaded for two batches stays in the first cache.
constexpr std::size_t batch_size = 24;

/// Some of the cars of a batch: a bit for each, by its index.
using Picked = std::uint32_t;
static_assert(batch_size <= 32);

Picked pick_if(bool condition, std::uint32_t index) {
  return static_cast<Picked>(condition) << index;
}

/// Quicker, for a loop that goes through a whole batch from its end.
void push_bit(Picked& picked, bool condition) {
  picked += picked + static_cast<Picked>(condition);
}

template <typename Step>
[[gnu::always_inline]] inline void for_each_picked(Picked picked, const Step& step) {
  for (; picked != 0; picked &= picked - 1) step(static_cast<std::uint32_t>(std::countr_zero(picked)));
}

}  // namespace

/// While one batch is moved, the next is looked up, so that waiting for memory overlaps with work. No move can change
/// which car is first at another junction that is due.
void Sweep::run_in_batches(Desk& desk, std::span<const std::uint32_t> junctions, Tick last) {
  std::array<std::array<Crosser, batch_size>, 2> storage;
  std::span<Crosser> batch;
  for (std::size_t turn = 0; !junctions.empty() || !batch.empty(); ++turn) {
    const std::span<Crosser> next(storage[turn % 2].data(), std::min(batch_size, junctions.size()));
    batch = settle_choices(batch, last);
    find_lanes(junctions.data(), next);
    junctions = junctions.subspan(next.size());
    leave_lanes(desk, batch);
    find_cars(next);
    enter_roads(desk, batch);
    find_wishes(next);
    join_lanes(batch);
    for (const std::uint32_t junction : junctions.first(std::min(batch_size, junctions.size())))
      signs_.prefetch_junction(junction);
    batch = next;
  }
}

void Sweep::find_lanes(const std::uint32_t* junctions, std::span<Crosser> batch) const {
  for (Crosser& one : batch) {
    const std::uint32_t junction = *junctions++;
    const std::uint32_t lane = signs_.first_in_line(junction);
    one.junction = junction;
    one.tick = due_[junction];
    one.lane = lane;
    assert(one.tick >= signs_.ready(junction) && lanes_.head(lane) != none);
    lanes_.prefetch_list(lane);
  }
}

void Sweep::find_cars(std::span<Crosser> batch) const {
  for (Crosser& one : batch) {
    lanes_.prefetch_head(one.lane);
    one.car = lanes_.head(one.lane);
  }
}

void Sweep::find_wishes(std::span<Crosser> batch) const {
  for (Crosser& one : batch) {
    const std::uint32_t turn = Routes::wanted_turn(lanes_.links(one.lane), lanes_.journeys()[one.car].intent);
    const std::uint32_t onto = city_.turns[turn].first_lane;
    one.turn = turn;
    one.onto = onto;
    lanes_.prefetch_list(onto);
    prefetch(seen_low_[onto]);
  }
}

[[gnu::always_inline]] inline void Sweep::look_by_bits(Crosser& one) const {
  const Outlook& outlook = outlooks_[one.junction];
  assert(outlook.is_small());
  std::uint32_t open_exits = 0;
  for (std::uint32_t exit = 0; exit < Outlook::most_ways; ++exit)
    open_exits |= static_cast<std::uint32_t>(number(seen_low_[outlook.exits()[exit]]) > 0) << exit;
  const StopSigns::Waiting first = signs_.first_among_few(
      one.junction, [&](std::uint32_t index) { return outlook.turns_onto(open_exits, index) != 0; });
  one.tick = std::max(one.tick, first.since);
  one.lane = first.lane;
  // Until `divert` has chosen among them, this holds a bit for each open turn.
  one.turn = outlook.turns_onto(open_exits, (first.lane - city_.first_lanes[one.junction]) % Outlook::most_ways);
}

[[gnu::always_inline]] inline void Sweep::divert(Crosser& one) const {
  const Intent intent = lanes_.journeys()[lanes_.head(one.lane)].intent;
  one.turn = Routes::choose_among_few(lanes_.links(one.lane), intent, one.turn);
  one.onto = city_.turns[one.turn].first_lane;
}

[[gnu::always_inline]] inline bool Sweep::hope_for_plain_move(Crosser& one) const {
  const Turn& turn = city_.turns[one.turn];
  one.clears = one.tick + turn.crossing_ticks;
  return number(seen_low_[one.onto]) > turn.plain_above;
}

std::span<Sweep::Crosser> Sweep::settle_choices(std::span<Crosser> batch, Tick last) {
  Picked in_doubt = 0;
  Picked looking = 0;
  for (Crosser& one : std::views::reverse(batch)) {
    const bool has_one_lane = city_.turns[one.turn].lane_count == 1;
    push_bit(looking, (number(seen_low_[one.onto]) & all_ones_if(has_one_lane)) == 0);
    push_bit(in_doubt, !hope_for_plain_move(one));
  }
  if (in_doubt == 0) return batch;

  const bool has_probes = lanes_.routes().probes().has_value();
  Picked diverted = looking;
  Picked blocked = 0;
  for_each_picked(looking, [&](std::uint32_t i) {
    Crosser& one = batch[i];
    if (has_probes || !outlooks_[one.junction].is_small()) [[unlikely]] {
      look(one, last);
      diverted ^= pick_if(true, i);
    } else {
      look_by_bits(one);
    }
    blocked |= pick_if(one.tick > last, i);
  });
  Picked unhindered = 0;
  for_each_picked(diverted & ~blocked, [&](std::uint32_t i) {
    divert(batch[i]);
    unhindered |= pick_if(hope_for_plain_move(batch[i]), i);
  });
  for_each_picked(in_doubt & ~blocked & ~unhindered, [&](std::uint32_t i) { batch[i].clears = clearing(batch[i]); });

  std::size_t going = batch.size();
  while (blocked != 0) {
    const auto i = static_cast<std::uint32_t>(std::bit_width(blocked) - 1);
    blocked ^= pick_if(true, i);
    due_[batch[i].junction] = batch[i].tick;
    batch[i] = batch[--going];
  }
  return batch.first(going);
}

void Sweep::leave_lanes(Desk& desk, std::span<Crosser> batch) {
  desk.moves += batch.size();
  desk.left.resize(desk.left.size() + batch.size());
  std::uint32_t* lanes_left = desk.left.data() + desk.left.size() - batch.size();
  for (Crosser& one : batch) {
    const std::uint32_t lane = one.lane;
    const Tick tick = one.tick;
    assert(tick <= now_ && tick >= signs_.arrival(one.junction, lane) && one.clears >= tick + window_ticks_);
    const Leaving left = lanes_.take_head(lane, tick);
    one.car = left.car;
    *lanes_left++ = lane;
    signs_.begin_turn(one.junction, lane, forecaster_.follower_arrival(lane, left, tick));
  }
  for (const Crosser& one : batch) {
    const std::uint32_t junction = one.junction;
    signs_.end_turn(junction, one.clears);
    due_[junction] = signs_.ready(junction);
  }
}

void Sweep::enter_roads(Desk& desk, std::span<const Crosser> batch) {
  Journeys& journeys = lanes_.journeys();
  if (meter_.is_on()) {
    for (const Crosser& one : batch) desk.crossed.push_back({journeys.so_far(one.car, one.lane, one.tick), one.onto});
  }
  for (const Crosser& one : batch) {
    lanes_.prefetch_tail(one.onto);
    // The junction ahead hears only of a car that finds its lane empty.
    signs_.prefetch_junction(junction_of(one.onto) & all_ones_if(lanes_.count(one.onto) == 0));
    journeys.enter_road(one.car, one.lane, city_.turns[one.turn], one.tick);
  }
}

void Sweep::join_lanes(std::span<const Crosser> batch) {
  Picked alone = 0;
  for (const Crosser& one : std::views::reverse(batch)) {
    const std::uint32_t onto = one.onto;
    assert(seen_room(onto) > 0);
    push_bit(alone, lanes_.count(onto) == 0);
    lanes_.append(onto, one.car);
    take_place(onto);
  }
  for_each_picked(alone, [&](std::uint32_t i) {
    expect(batch[i].onto, lone_arrival(batch[i].onto, lanes_.journeys()[batch[i].car].free_arrival));
  });
}

}  // namespace lodbench::traffic
