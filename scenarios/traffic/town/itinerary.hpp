// A route worked out lane by lane: which path to take from each lane of each of its roads, and where a lane leads
// nowhere, so that the driver must leave it.
#pragma once

#include <span>
#include <vector>

#include "scenarios/traffic/town/network.hpp"

namespace lodbench::traffic::town {

/// What a driver on this route knows about one lane.
struct LaneChoice {
  Index lane = absent;
  /// The path to take at its end. Absent on the last road, and if none leads to the route's next road.
  Index path = absent;
  /// The road's place in the route, from 0.
  Index hop = 0;
  /// How far from the lane's start the route can be followed without changing lanes. Endless if to its end.
  float free_m = 0;
  /// The choice for the lane that `path` leads to is this many places after this one.
  std::int16_t onward = 0;
  // These are differences in lane number, and so also lead from this choice to that of the other lane.
  /// To the nearest lane with the greatest `free_m`.
  std::int8_t to_best = 0;
  /// To the nearest lanes that the vehicle may use, towards the kerb and away from it; 0 if there is none.
  std::int8_t to_inner = 0;
  std::int8_t to_outer = 0;
  bool is_allowed = false;
};

/// Keeps lane numbers within the small integers above.
inline constexpr Index most_lanes_of_a_road = 64;

class Itinerary {
 public:
  /// `roads` is not empty, each admits the class, and each leads to the next: see `first_break`.
  Itinerary(const Network& network, std::span<const Index> roads, Classes vehicle);

  [[nodiscard]] Index hops() const { return static_cast<Index>(firsts_.size() - 1); }
  /// One for each lane of that road, from the kerb outwards.
  [[nodiscard]] std::span<const LaneChoice> at(Index hop) const {
    return std::span(choices_).subspan(firsts_[hop], firsts_[hop + 1] - firsts_[hop]);
  }
  /// Of its roads, without the junctions.
  [[nodiscard]] double length_m() const { return length_m_; }

 private:
  std::vector<LaneChoice> choices_;
  std::vector<Index> firsts_;
  double length_m_ = 0;
};

/// The place in `roads` of the first that this class cannot enter from the one before, or at all. Absent if none.
Index first_break(const Network& network, std::span<const Index> roads, Classes vehicle);

}  // namespace lodbench::traffic::town
