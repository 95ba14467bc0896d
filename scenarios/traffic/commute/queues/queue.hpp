// The vehicles that are on their way to one *line*, in the order in which they will cross it. A line is the end of a
// lane, or the place within a path where drivers wait.
#pragma once

#include <cassert>
#include <utility>
#include <vector>

#include "scenarios/traffic/commute/queues/moments.hpp"

namespace lodbench::traffic::town {

/// A vehicle on the road.
struct alignas(64) Rider : Driver {
  /// The soonest that it can be at its line, and the highest speed that it may have there.
  Moment ready{};
  double line_speed = 0;
  /// When it came to a halt at the line.
  double halted_s = endless;
  /// When it would have been at the start of its track, had it come all the way at its top speed.
  double started_s = 0;
  /// For its lane; on a path, for the lane that it came from.
  const LaneChoice* choice = nullptr;
  Rider* behind = nullptr;
  /// It is `ready` no sooner because of the vehicle ahead.
  bool follows = false;

  [[nodiscard]] double spacing_m() const { return length_m + gap_m; }
  [[nodiscard]] bool has_halted() const { return halted_s < endless; }
};

/// What the first of a queue stands and waits for.
enum class Wait : std::uint8_t { nothing, green, gap, room };

/// It owns no vehicle.
class Queue {
 public:
  [[nodiscard]] Rider* first() const { return first_; }
  [[nodiscard]] const Rider* last() const { return first_ != nullptr ? last_ : nullptr; }
  /// The length that its vehicles take when they stand.
  [[nodiscard]] double length_m() const { return length_m_; }
  /// None of them can be at the line later than this, but for waiting there.
  [[nodiscard]] double latest_s() const { return latest_s_; }

  void push(Rider& rider) {
    length_m_ += rider.spacing_m();
    claimed_m_ += rider.spacing_m();
    latest_s_ = std::max(latest_s_, rider.ready.time_s);
    rider.behind = nullptr;
    (first_ != nullptr ? last_->behind : first_) = &rider;
    last_ = &rider;
  }

  /// The first crosses the line, after `stretch_m` of this track. The room that it leaves travels back by one vehicle
  /// in each headway.
  void pop(Moment crossing, double stretch_m) {
    assert(first_ != nullptr);
    const double spacing_m = first_->spacing_m();
    holes_.push_back({{crossing.time_s + first_->headway_s * stretch_m / spacing_m, crossing.speed}, spacing_m});
    first_ = first_->behind;
    length_m_ = first_ != nullptr ? length_m_ - spacing_m : 0;
  }

  /// From when, and how fast, one more vehicle can start on the `stretch_m` before the line. Never, while that is full
  /// and nobody has left.
  Moment room(double stretch_m, double now_s) {
    for (; next_hole_ < holes_.size(); ++next_hole_) {
      const Hole& hole = holes_[next_hole_];
      if (claimed_m_ < stretch_m && hole.at_back.time_s > now_s) break;
      claimed_m_ -= hole.length_m;
      opened_ = hole.at_back;
    }
    if (2 * next_hole_ >= holes_.size() + spare_holes)
      holes_.erase(holes_.begin(), holes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(next_hole_, 0)));
    return claimed_m_ < stretch_m ? opened_ : Moment{endless, 0};
  }

 private:
  struct Hole {
    Moment at_back;
    double length_m = 0;
  };

  /// So many holes that are used up may stay in the list, which saves moving the rest each time.
  static constexpr std::size_t spare_holes = 8;

  Rider* first_ = nullptr;
  Rider* last_ = nullptr;
  double length_m_ = 0;
  double latest_s_ = 0;
  /// With the holes that are still on their way back.
  double claimed_m_ = 0;
  Moment opened_{};
  std::size_t next_hole_ = 0;
  std::vector<Hole> holes_;
};

/// All that is known about one track.
struct Line {
  Queue queue;
  Wait wait = Wait::nothing;
  /// The last vehicle to cross the line. It took `last_path`, and joined the queue of the track `fed`, which has
  /// `fed_m` for it. From there it may reach back over the line.
  Index last_path = absent;
  Index fed = absent;
  double fed_m = 0;
  Trail last{};
  /// Of a lane, the last vehicle to come onto it. Of a path, the last to be on its way across the junction.
  Trail newest{};
};

}  // namespace lodbench::traffic::town
