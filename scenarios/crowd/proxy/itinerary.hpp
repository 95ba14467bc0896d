// An agent's way to its goal as a line, on which a distance from the start names a point.
#pragma once

#include <span>
#include <vector>

#include "core/support/prefetch.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench::crowd {

/// What slowing down for the goal adds to the trip of one who has arrived at this distance.
float approach_loss_s(float speed, float arrival_distance);

/// Distances are seen from above. Those beyond an end count as that end.
class Itinerary {
 public:
  struct Stop {
    lod::Float3 point;
    float at_m;
    /// Up to and at this stop. A right angle is 1, and a slight bend next to nothing.
    float turns;
  };

  /// Replaces the line with one through at least one point.
  void follow(std::span<const lod::Float3> points);
  /// Replaces the part between two distances with a line by way of two points, from the second of which it jumps back
  /// to the old line. Returns how much later all that follows comes.
  float divert(float from_m, lod::Float3 first, lod::Float3 second, float to_m);

  [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
  [[nodiscard]] float length_m() const { return stops_.back().at_m; }
  /// These two are quickest when each call asks for a distance near the last.
  [[nodiscard]] lod::Float3 point_at(float at_m) const {
    const Stop& from = stops_[piece_at(at_m)];
    const Stop& to = stops_[piece_ + 1];
    if (at_m >= to.at_m) return to.point;
    return at_m <= from.at_m ? from.point
                             : from.point + ((at_m - from.at_m) / (to.at_m - from.at_m)) * (to.point - from.point);
  }
  [[nodiscard]] float turns_until(float at_m) const { return stops_[piece_at(at_m)].turns; }
  /// Has the stops by the last distance that was asked for fetched from memory.
  void prefetch_piece() const {
    if (stops_.empty()) return;
    prefetch(stops_[piece_]);
    prefetch(stops_[piece_ + 1].turns);
  }
  /// Of length 1, or 0 on a line without length.
  [[nodiscard]] lod::Float2 heading_at(float at_m) const;
  /// The distance, from `from_m` to `to_m`, of the line's point that is nearest to this one.
  [[nodiscard]] float nearest_to(lod::Float3 point, float from_m, float to_m) const;

 private:
  std::uint32_t piece_at(float at_m) const {
    while (piece_ > 0 && at_m < stops_[piece_].at_m) --piece_;
    while (piece_ + 2 < stops_.size() && at_m >= stops_[piece_ + 1].at_m) ++piece_;
    return piece_;
  }

  /// At least two.
  std::vector<Stop> stops_;
  /// The stop before the last distance that was asked for. No result depends on it.
  mutable std::uint32_t piece_ = 0;
};

}  // namespace lodbench::crowd
