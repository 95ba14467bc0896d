// The vehicles that are due to leave and have not yet entered the network. Each road has a list, in the order of the
// planned departures, and only the first of a list may enter.
#pragma once

#include "scenarios/traffic/commute/drivers.hpp"

namespace lodbench::traffic::town {

class WaitingLists {
 public:
  /// The town and the timetable must outlive it.
  WaitingLists(const Town& town, std::span<const Departure> timetable, std::uint64_t seed)
      : town_(town),
        timetable_(timetable),
        seed_(seed),
        lasts_(town.network.roads.size(), absent),
        nexts_(timetable.size(), absent) {}

  /// Adds those who are due by `now_s`. Then calls `try_to_start(driver)` along each list, until it returns false.
  template <typename Try>
  void admit(std::uint32_t now_s, const Try& try_to_start) {
    while (next_due_ < timetable_.size() && timetable_[next_due_].time_s <= now_s) add(next_due_++);
    for (First& first : firsts_) {
      while (lasts_[first.road] != absent && try_to_start(first.driver)) {
        if (const Index next = nexts_[first.driver.journey]; next != absent) {
          first.driver = draw_driver(town_, timetable_, next, seed_);
        } else {
          lasts_[first.road] = absent;
        }
      }
    }
    std::erase_if(firsts_, [this](const First& first) { return lasts_[first.road] == absent; });
  }

 private:
  struct First {
    Index road = absent;
    Driver driver;
  };

  void add(Index journey) {
    const Itinerary& itinerary = town_.itineraries[draw_option(town_, timetable_[journey], seed_).itinerary];
    const Index road = town_.network.tracks[itinerary.at(0).front().lane].road;
    if (lasts_[road] == absent) {
      firsts_.push_back({road, draw_driver(town_, timetable_, journey, seed_)});
    } else {
      nexts_[lasts_[road]] = journey;
    }
    lasts_[road] = journey;
  }

  const Town& town_;
  std::span<const Departure> timetable_;
  std::uint64_t seed_;
  Index next_due_ = 0;
  /// Of the lists that are not empty.
  std::vector<First> firsts_;
  /// Journeys: the last of each road's list, and the one after each journey.
  std::vector<Index> lasts_;
  std::vector<Index> nexts_;
};

}  // namespace lodbench::traffic::town
