// The sums behind the metrics of what viewers could notice, for the closed city and for towns alike.
#pragma once

#include <vector>

#include "lodbench/scenario.hpp"

namespace lodbench::traffic {

std::vector<Metric> view_metrics();

class ViewTally {
 public:
  /// `work` is all that was done since the last frame, and `visible_work` the part for cars in view, in car-steps.
  void add_frame(std::size_t roads, double work, double visible_work);
  /// A car in view, at this speed in m/s. `overlap_m` is how much too close it is to the one ahead, and `jump_m` how
  /// far from anywhere that it could have reached since it was last seen. Both are 0 or less if all is well.
  void add_car(double speed, double overlap_m, double jump_m);
  void add_metrics(Record& metrics) const;

 private:
  double frames_ = 0;
  double roads_ = 0;
  double cars_ = 0;
  double speeds_ = 0;
  double queued_ = 0;
  double overlaps_ = 0;
  double jumps_ = 0;
  double longest_jump_m_ = 0;
  double work_ = 0;
  double visible_work_ = 0;
  double worst_frame_work_ = 0;
};

}  // namespace lodbench::traffic
