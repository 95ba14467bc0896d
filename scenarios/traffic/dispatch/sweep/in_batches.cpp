// Many junctions' turns in the sweep. Each loop takes one small step for a batch of cars, without a branch that depends
// on them, so that the processor can work on many at once. What only some cars need is done in a loop over those.
#include <algorithm>
#include <array>
#include <ranges>

#include "scenarios/traffic/dispatch/sweep.hpp"

namespace lodbench::traffic {
namespace {

/// Few enough that what is loaded for two batches stays in the first cache.
constexpr std::size_t batch_size = 24;

/// Some of the items of a batch, picked without a branch.
template <typename Item>
class Picked {
 public:
  void add_if(bool condition, Item& item) {
    items_[size_] = &item;
    size_ += static_cast<std::size_t>(condition);
  }
  [[nodiscard]] std::span<Item* const> all() const { return {items_.data(), size_}; }

 private:
  std::array<Item*, batch_size> items_;
  std::size_t size_ = 0;
};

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
  Picked<Crosser> in_doubt;
  for (Crosser& one : batch) in_doubt.add_if(!hope_for_plain_move(one), one);
  if (in_doubt.all().empty()) return batch;

  Picked<Crosser> looking;
  Picked<Crosser> hindered;
  for (Crosser* one : in_doubt.all()) {
    const bool has_one_lane = city_.turns[one->turn].lane_count == 1;
    const bool must_look = (number(seen_low_[one->onto]) & all_ones_if(has_one_lane)) == 0;
    looking.add_if(must_look, *one);
    hindered.add_if(!must_look, *one);
  }

  const bool has_probes = lanes_.routes().probes().has_value();
  Picked<Crosser> diverted;
  Picked<Crosser> blocked;
  for (Crosser* one : looking.all()) {
    if (has_probes || !outlooks_[one->junction].is_small()) {
      look(*one, last);
      hindered.add_if(one->tick <= last, *one);
    } else {
      look_by_bits(*one);
      diverted.add_if(one->tick <= last, *one);
    }
    blocked.add_if(one->tick > last, *one);
  }
  for (Crosser* one : diverted.all()) {
    divert(*one);
    hindered.add_if(!hope_for_plain_move(*one), *one);
  }
  for (Crosser* one : hindered.all()) one->clears = clearing(*one);

  std::size_t going = batch.size();
  for (Crosser* one : std::views::reverse(blocked.all())) {
    due_[one->junction] = one->tick;
    *one = batch[--going];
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
  Picked<const Crosser> alone;
  for (const Crosser& one : batch) {
    const std::uint32_t onto = one.onto;
    alone.add_if(lanes_.count(onto) == 0, one);
    lanes_.append(onto, one.car);
    take_place(onto);
  }
  for (const Crosser* one : alone.all())
    expect(one->onto, lone_arrival(one->onto, lanes_.journeys()[one->car].free_arrival));
}

}  // namespace lodbench::traffic
