// The paper's lane lists: which cars are on each lane, in order, and when the last few left it.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "core/support/huge_pages.hpp"
#include "core/support/prefetch.hpp"
#include "scenarios/traffic/rules/journeys.hpp"

namespace lodbench::traffic {

/// `none` and `never` are all ones, so masks can choose them without a branch.
inline std::uint32_t all_ones_if(bool condition) {
  return 0U - static_cast<std::uint32_t>(condition);
}

/// When cars left a lane: the latest first, and 0 where there has been none.
using Departures = std::span<const Tick, waves_followed>;

/// A lane has lost its head.
struct Leaving {
  std::uint32_t car;
  /// The new head, or `none`, and when that would reach the line if it were alone.
  std::uint32_t follower;
  Tick follower_free_arrival;
  /// The lane was packed until now, so cars may be waiting to enter it.
  bool made_room;
};

/// A car has left its stop line, and now belongs to its next lane.
struct Move {
  /// Both of the lane that it has left.
  Passage passage;
  Leaving left;
  Choice onto;
  /// The car ahead of it in its new lane, or `none`.
  std::uint32_t leader;
  std::uint32_t cars_ahead;
};

struct Whereabouts {
  std::uint32_t lane = 0;
  std::uint32_t cars_ahead = 0;
};

class Lanes {
 public:
  Lanes(const City& city, std::span<const Start> starts, Journeys& journeys, const Routes& routes);

  [[nodiscard]] const Lane& links(std::uint32_t lane) const { return lists_[lane].links; }
  /// `none` if the lane is empty.
  [[nodiscard]] std::uint32_t head(std::uint32_t lane) const { return lists_[lane].head; }
  [[nodiscard]] std::uint32_t tail(std::uint32_t lane) const { return lists_[lane].tail; }
  [[nodiscard]] std::uint32_t count(std::uint32_t lane) const { return lists_[lane].count; }
  /// How many more cars it takes before it is packed.
  [[nodiscard]] std::uint32_t room(std::uint32_t lane) const { return lists_[lane].packed_at - count(lane); }
  /// With `before_latest`, they are given as they were before the last car left.
  [[nodiscard]] Departures departures(std::uint32_t lane, bool before_latest = false) const {
    return Departures(lists_[lane].departures.data() + (before_latest ? 1 : 0), waves_followed);
  }

  [[nodiscard]] const Routes& routes() const { return routes_; }
  [[nodiscard]] Journeys& journeys() const { return journeys_; }

  /// Gives a lane other turns than the city's.
  void redirect(std::uint32_t lane, std::uint32_t first_turn, std::uint16_t turn_count) {
    assert(turn_count > 0 && first_turn + turn_count <= city_.turns.size());
    lists_[lane].links.first_turn = first_turn;
    lists_[lane].links.turn_count = turn_count;
  }

  /// What `Routes` says for the head of `lane`, which is not empty.
  [[nodiscard]] std::uint32_t wanted_turn(std::uint32_t lane) const {
    assert(head(lane) != none);
    return Routes::wanted_turn(links(lane), journeys_[head(lane)].intent);
  }
  template <typename RoomOn>
  [[nodiscard]] Choice choose(std::uint32_t lane, const RoomOn& room_on) const {
    assert(head(lane) != none);
    return routes_.choose(links(lane), journeys_[head(lane)].intent, room_on);
  }
  [[nodiscard]] Choice choose(std::uint32_t lane) const {
    return choose(lane, [this](std::uint32_t onto) { return room(onto); });
  }

  /// Takes the head of `lane` across its junction. This touches only the two lanes and their cars.
  [[gnu::always_inline]] Move move(std::uint32_t lane, Choice choice, Tick now) {
    assert(choice.turn - links(lane).first_turn < links(lane).turn_count);
    assert(choice.lane - city_.turns[choice.turn].first_lane < city_.turns[choice.turn].lane_count);
    const Leaving left = take_head(lane, now);
    const Move move{journeys_.enter_road(left.car, lane, city_.turns[choice.turn], now), left, choice,
                    tail(choice.lane), count(choice.lane)};
    append(choice.lane, left.car);
    return move;
  }

  /// The first and last steps of `move`, for a caller that takes each step for many cars in turn. Between them comes
  /// `Journeys::enter_road`.
  [[gnu::always_inline]] Leaving take_head(std::uint32_t lane, Tick now) {
    CarList& list = lists_[lane];
    assert(list.count > 0 && now >= list.departures[0]);
    const Journey& head = journeys_[list.head];
    const Leaving left{list.head, head.follower, head.follower_free_arrival, list.count == list.packed_at};
    list.head = left.follower;
    list.tail |= all_ones_if(left.follower == none);
    --list.count;
    static_assert(waves_followed == 4);
    const std::array<Tick, waves_followed + 1> earlier = list.departures;
    list.departures = {now, earlier[0], earlier[1], earlier[2], earlier[3]};
    return left;
  }
  [[gnu::always_inline]] void append(std::uint32_t lane, std::uint32_t car) {
    CarList& list = lists_[lane];
    assert(list.count < list.packed_at && (list.count == 0) == (list.tail == none));
    // Written without a branch, since whether a lane is empty cannot be predicted.
    const std::uint32_t car_if_empty = car | all_ones_if(list.tail != none);
    Journey& ahead = journeys_[list.tail & car_if_empty];
    ahead.follower = car;
    ahead.follower_free_arrival = journeys_[car].free_arrival;
    journeys_[car].follower = none;
    list.head &= car_if_empty;
    list.tail = car;
    ++list.count;
  }

  /// These start to load what `choose` and `move` will need. Each reads what the one before it has loaded.
  void prefetch_list(std::uint32_t lane) const { prefetch(lists_[lane]); }
  void prefetch_head(std::uint32_t lane) const {
    prefetch(journeys_[lists_[lane].head]);
    prefetch(city_.turns[links(lane).first_turn]);
    prefetch(city_.turns[links(lane).first_turn + links(lane).turn_count - 1]);
  }
  void prefetch_tail(std::uint32_t onto) const {
    prefetch(journeys_[std::min(lists_[onto].tail, journeys_.size() - 1)]);
  }

  /// True if no car can ever move again.
  [[nodiscard]] bool gridlocked() const;
  /// By car.
  [[nodiscard]] std::vector<Whereabouts> whereabouts() const;
  /// For tests: whether every car is on exactly one lane, none is overfilled, and the cars entered each in order.
  [[nodiscard]] bool validate() const;

 private:
  /// One cache line.
  struct alignas(64) CarList {
    /// A copy of the city's, which saves a cache miss on every event.
    Lane links;
    std::uint32_t head = none;
    std::uint32_t tail = none;
    std::uint32_t count = 0;
    std::uint32_t packed_at = 0;
    std::array<Tick, waves_followed + 1> departures{};
  };

  const City& city_;
  Journeys& journeys_;
  const Routes& routes_;
  LargeVector<CarList> lists_;
};

}  // namespace lodbench::traffic
