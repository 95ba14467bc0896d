// The paper's lane lists: which cars are on each lane, in order, and where a car at the line may go next.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenarios/traffic/rules/journeys.hpp"

namespace lodbench::traffic {

/// `none` and `never` are all ones, so masks can choose them without a branch.
inline std::uint32_t all_ones_if(bool condition) {
  return 0U - static_cast<std::uint32_t>(condition);
}

struct Choice {
  std::uint32_t turn = none;
  std::uint32_t lane = none;

  [[nodiscard]] bool exists() const { return lane != none; }
};

/// A car has left its stop line, and now belongs to its next lane.
struct Move {
  Tick now;
  std::uint32_t car;
  std::uint32_t from_lane;
  Choice onto;
  /// The car that it leaves at the head of its old lane, and the one ahead in its new lane. Either may be `none`.
  std::uint32_t follower;
  std::uint32_t leader;
  std::uint32_t cars_ahead;
  /// The old lane was packed until now, so cars may be waiting to enter it.
  bool made_room;
};

struct Whereabouts {
  std::uint32_t lane = 0;
  std::uint32_t cars_ahead = 0;
};

class Lanes {
 public:
  Lanes(const City& city, std::span<const Start> starts, Journeys& journeys);

  [[nodiscard]] const Lane& links(std::uint32_t lane) const { return lists_[lane].links; }
  /// `none` if the lane is empty.
  [[nodiscard]] std::uint32_t head(std::uint32_t lane) const { return lists_[lane].head; }

  [[nodiscard]] std::uint32_t tail(std::uint32_t lane) const { return lists_[lane].tail; }

  /// Gives a lane other turns than the city's.
  void redirect(std::uint32_t lane, std::uint32_t first_turn, std::uint16_t turn_count) {
    lists_[lane].links.first_turn = first_turn;
    lists_[lane].links.turn_count = turn_count;
  }

  /// The head of `lane` takes a random turn, and the emptiest lane of that road. If the road is packed it takes one of
  /// the others at random. If they all are, it has no choice, and must wait.
  [[nodiscard]] Choice choose(std::uint32_t lane) const {
    const Lane& from = links(lane);
    const std::uint32_t bits = journeys_[lists_[lane].head].turn_bits;
    const Choice choice = roomiest_lane(from.first_turn + pick_below(bits, from.turn_count));
    if (lists_[choice.lane].room > 0) [[likely]]
      return choice;
    return journeys_.keeps_to_route(lists_[lane].head) ? Choice() : choose_among_open(from, bits * from.turn_count);
  }

  /// Moves the head of `lane`, and records its road entry.
  [[gnu::always_inline]] Move move(std::uint32_t lane, Choice choice, Tick now) {
    CarList& from = lists_[lane];
    const std::uint32_t car = from.head;
    const std::uint32_t follower = journeys_[car].follower;
    from.head = follower;
    from.tail |= all_ones_if(follower == none);
    --from.count;
    const bool made_room = from.room++ == 0;

    const std::uint32_t leader = lists_[choice.lane].tail;
    const std::uint32_t cars_ahead = lists_[choice.lane].count;
    append(choice.lane, car);
    journeys_.enter_road(car, lane, city_.turns[choice.turn], now);
    return {now, car, lane, choice, follower, leader, cars_ahead, made_room};
  }

  /// These start to load what `choose` and `move` will most likely need, in this order. The lane is not empty.
  void prefetch_list(std::uint32_t lane) const {
    prefetch(lists_[lane]);
    journeys_.prefetch_tally(lane);
  }
  void prefetch_head(std::uint32_t lane) const {
    prefetch(journeys_[lists_[lane].head]);
    prefetch(city_.turns[links(lane).first_turn]);
    prefetch(city_.turns[links(lane).first_turn + links(lane).turn_count - 1]);
  }
  /// Returns the lane that the head will likely take.
  [[nodiscard]] std::uint32_t prefetch_next_lane(std::uint32_t lane) const {
    const Lane& from = links(lane);
    const Journey& journey = journeys_[lists_[lane].head];
    const std::uint32_t onto = city_.turns[from.first_turn + pick_below(journey.turn_bits, from.turn_count)].first_lane;
    prefetch(lists_[onto]);
    prefetch(journeys_[std::min(journey.follower, journeys_.size() - 1)]);
    return onto;
  }
  void prefetch_tail(std::uint32_t onto) const {
    prefetch(journeys_[std::min(lists_[onto].tail, journeys_.size() - 1)]);
  }

  /// True if no car can ever move again.
  [[nodiscard]] bool gridlocked() const;
  /// By car.
  [[nodiscard]] std::vector<Whereabouts> whereabouts() const;

 private:
  struct alignas(32) CarList {
    /// A copy of the city's, which saves a cache miss on every event.
    Lane links;
    std::uint32_t head = none;
    std::uint32_t tail = none;
    std::uint32_t count = 0;
    /// How many more it takes before it is packed.
    std::uint32_t room = 0;
  };

  void append(std::uint32_t lane, std::uint32_t car) {
    CarList& list = lists_[lane];
    // Written without a branch, since whether a lane is empty cannot be predicted.
    const std::uint32_t car_if_empty = car | all_ones_if(list.tail != none);
    journeys_[list.tail & car_if_empty].follower = car;
    journeys_[car].follower = none;
    list.head &= car_if_empty;
    list.tail = car;
    ++list.count;
    --list.room;
  }

  [[nodiscard]] Choice roomiest_lane(std::uint32_t turn) const {
    const Turn& onto = city_.turns[turn];
    std::uint32_t best = onto.first_lane;
    for (std::uint32_t lane = best + 1; lane < onto.first_lane + onto.lane_count; ++lane) {
      if (lists_[lane].room >= lists_[best].room) best = lane;
    }
    return {turn, best};
  }

  [[nodiscard]] Choice choose_among_open(const Lane& from, std::uint32_t bits) const;

  const City& city_;
  Journeys& journeys_;
  std::vector<CarList> lists_;
};

}  // namespace lodbench::traffic
