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
constexpr std::size_t usual_batch = 24;
/// In a jam many cars need the loops over picked ones, each of which ends in a branch that cannot be predicted.
constexpr std::size_t longest_batch = 64;

/// Some of the cars of a batch: a bit for each, by its index.
using Picked = std::uint64_t;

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
  const std::size_t batch_size = is_crowded_ && fits_cache_ ? longest_batch : usual_batch;
  std::array<std::array<Crosser, longest_batch>, 2> storage;
  std::span<Crosser> batch;
  Picked in_doubt = 0;
  const std::size_t left_before = desk.left.size();
  desk.left.resize(left_before + junctions.size());
  std::size_t moves = 0;
  for (std::size_t turn = 0; !junctions.empty() || !batch.empty(); ++turn) {
    const std::span<Crosser> next(storage[turn % 2].data(), std::min(batch_size, junctions.size()));
    if (in_doubt != 0) batch = settle_choices(batch, in_doubt, last);
    find_lanes(junctions.data(), next);
    junctions = junctions.subspan(next.size());
    leave_lanes(batch, desk.left.data() + left_before + moves);
    moves += batch.size();
    find_cars(next);
    enter_roads(desk, batch);
    in_doubt = find_wishes(next);
    join_lanes(batch);
    if (!fits_cache_) {
      for (const std::uint32_t junction : junctions.first(std::min(batch_size, junctions.size())))
        signs_.prefetch_junction(junction);
    }
    batch = next;
  }
  desk.left.resize(left_before + moves);
  desk.moves += moves;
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
  const bool fits_cache = fits_cache_;
  for (Crosser& one : batch) {
    one.car = lanes_.head(one.lane);
    if (fits_cache) {
      prefetch(lanes_.journeys()[one.car]);
      prefetch(city_.turns[lanes_.links(one.lane).first_turn]);
    } else {
      lanes_.prefetch_head(one.lane);
    }
  }
}

[[gnu::always_inline]] inline bool Sweep::hope_for_plain_move(Crosser& one) const {
  const Turn& turn = city_.turns[one.turn];
  one.clears = one.tick + turn.crossing_ticks;
  return number(seen_low_[one.onto]) > turn.plain_above;
}

/// Within a round, the room that is seen on a lane changes only by the move of the junction behind it.
Picked Sweep::find_wishes(std::span<Crosser> batch) const {
  Picked in_doubt = 0;
  for (Crosser& one : std::views::reverse(batch)) {
    const std::uint32_t turn = Routes::wanted_turn(lanes_.links(one.lane), lanes_.journeys()[one.car].intent);
    const std::uint32_t onto = city_.turns[turn].first_lane;
    one.turn = turn;
    one.onto = onto;
    lanes_.prefetch_list(onto);
    push_bit(in_doubt, !hope_for_plain_move(one));
  }
  return in_doubt;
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
  one.car = lanes_.head(one.lane);
  const Intent intent = lanes_.journeys()[one.car].intent;
  one.turn = Routes::choose_among_few(lanes_.links(one.lane), intent, one.turn);
  one.onto = city_.turns[one.turn].first_lane;
}

std::span<Sweep::Crosser> Sweep::settle_choices(std::span<Crosser> batch, Picked in_doubt, Tick last) {
  Picked looking = 0;
  for_each_picked(in_doubt, [&](std::uint32_t i) {
    const bool has_one_lane = city_.turns[batch[i].turn].lane_count == 1;
    looking |= pick_if((number(seen_low_[batch[i].onto]) & all_ones_if(has_one_lane)) == 0, i);
  });

  const bool has_probes = lanes_.routes().probes().has_value();
  Picked diverted = looking;
  Picked blocked = 0;
  for_each_picked(looking, [&](std::uint32_t i) {
    Crosser& one = batch[i];
    if (has_probes || !outlooks_[one.junction].is_small()) [[unlikely]] {
      look(one, last);
      if (one.tick <= last) one.car = lanes_.head(one.lane);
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

void Sweep::leave_lanes(std::span<const Crosser> batch, std::uint32_t* lanes_left) {
  for (const Crosser& one : batch) {
    const std::uint32_t lane = one.lane;
    const Tick tick = one.tick;
    assert(tick <= now_ && tick >= signs_.arrival(one.junction, lane) && one.clears >= tick + window_ticks_);
    const Leaving left = lanes_.take_head(lane, tick);
    assert(left.car == one.car);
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
  const bool fits_cache = fits_cache_;
  for (const Crosser& one : batch) {
    lanes_.prefetch_tail(one.onto);
    // The junction ahead hears only of a car that finds its lane empty.
    if (!fits_cache) signs_.prefetch_junction(junction_of(one.onto) & all_ones_if(lanes_.count(one.onto) == 0));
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
