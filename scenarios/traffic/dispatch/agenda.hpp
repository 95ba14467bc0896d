// The events of one window of time, for junctions that must be run in order.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/support/event_queue.hpp"

namespace lodbench::traffic {

/// Most events are known at the start, and are sorted once. The few that come up later wait in a heap.
class Agenda {
 public:
  /// The most ticks that its first events may span.
  static constexpr Tick longest_window = 256;

  struct Event {
    Tick tick;
    std::uint32_t junction;
  };

  /// Before `sort`, and in the order of the junctions.
  void list(Tick tick, std::uint32_t junction) { listed_.push_back(key_of(tick, junction)); }

  /// The listed events lie in the window that follows `start`.
  void sort(Tick start) {
    next_ = 0;
    sorted_.resize(listed_.size() + 1);
    sorted_.back() = end_key;
    if (listed_.size() <= few) {
      // An event's place is the number of those before it. Counting them takes no branch.
      for (const Key key : listed_)
        sorted_[static_cast<std::size_t>(std::ranges::count_if(listed_, [key](Key other) { return other < key; }))] =
            key;
    } else {
      std::array<std::uint32_t, longest_window> places{};
      const auto slot = [start](Key key) { return static_cast<Tick>(key >> 32U) - (start + 1); };
      for (const Key key : listed_) ++places[slot(key)];
      std::uint32_t sum = 0;
      for (std::uint32_t& place : places) sum += std::exchange(place, sum);
      for (const Key key : listed_) sorted_[places[slot(key)]++] = key;
    }
    listed_.clear();
    assert(std::ranges::is_sorted(sorted_));
  }

  /// After `sort`, for an event that is later than the last one taken.
  void add(Tick tick, std::uint32_t junction) {
    added_.push_back(key_of(tick, junction));
    std::ranges::push_heap(added_, std::greater());
  }

  /// The next event, by tick and then by junction. Its tick is `never` if there is none left.
  Event take() {
    Key key = sorted_[next_];
    if (!added_.empty() && added_.front() < key) {
      key = added_.front();
      std::ranges::pop_heap(added_, std::greater());
      added_.pop_back();
    } else {
      ++next_;
    }
    return {static_cast<Tick>(key >> 32U), static_cast<std::uint32_t>(key)};
  }

 private:
  using Key = std::uint64_t;
  static constexpr Key end_key = ~Key{0};
  static constexpr std::size_t few = 20;
  static Key key_of(Tick tick, std::uint32_t junction) { return (Key{tick} << 32U) | junction; }

  std::vector<Key> listed_;
  std::vector<Key> sorted_;
  std::size_t next_ = 0;
  std::vector<Key> added_;
};

}  // namespace lodbench::traffic
