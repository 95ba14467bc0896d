#include "scenarios/traffic/view/view_tally.hpp"

#include <algorithm>

namespace lodbench::traffic {
namespace {

constexpr double queueing_speed = 1;
/// Nobody sees less.
constexpr double noticeable_m = 0.1;

}  // namespace

std::vector<Metric> view_metrics() {
  return {
      {"view_roads", "Directed roads of which a viewer sees a part, averaged over frames"},
      {"view_cars", "The cars on them"},
      {"view_speed_mean", "The speed of those cars"},
      {"view_queued_cars", "Those of them that are slower than 1 m/s"},
      {"view_overlaps", "Times, over all frames, that a car in view was over 0.1 m too close to the one ahead"},
      {"view_jumps", "Times that a car was seen over 0.1 m from anywhere it could have reached since it was last seen"},
      {"view_jump_max_m", "The longest such jump"},
      {"visible_work_share", "The share of the work that went on cars in view", true},
      {"worst_frame_work", "The most work in one frame, in car-steps; an event counts as 50, or as 5 in a town", true}};
}

void ViewTally::add_frame(std::size_t roads, double work, double visible_work) {
  frames_ += 1;
  roads_ += static_cast<double>(roads);
  work_ += work;
  visible_work_ += visible_work;
  worst_frame_work_ = std::max(worst_frame_work_, work);
}

void ViewTally::add_car(double speed, double overlap_m, double jump_m) {
  cars_ += 1;
  speeds_ += speed;
  queued_ += speed < queueing_speed ? 1 : 0;
  overlaps_ += overlap_m > noticeable_m ? 1 : 0;
  if (jump_m <= noticeable_m) return;
  jumps_ += 1;
  longest_jump_m_ = std::max(longest_jump_m_, jump_m);
}

void ViewTally::add_metrics(Record& metrics) const {
  const double frames = std::max(frames_, 1.0);
  metrics.append("view_roads", roads_ / frames);
  metrics.append("view_cars", cars_ / frames);
  metrics.append("view_speed_mean", speeds_ / std::max(cars_, 1.0));
  metrics.append("view_queued_cars", queued_ / frames);
  metrics.append("view_overlaps", overlaps_);
  metrics.append("view_jumps", jumps_);
  metrics.append("view_jump_max_m", longest_jump_m_);
  metrics.append("visible_work_share", visible_work_ / std::max(work_, 1.0));
  metrics.append("worst_frame_work", worst_frame_work_);
}

}  // namespace lodbench::traffic
