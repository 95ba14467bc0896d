// What the trials of one set of parameters share.
#pragma once

#include <cmath>

#include "lodbench/scenario.hpp"
#include "lodbench/update_rate.hpp"
#include "scenarios/common/steps.hpp"
#include "scenarios/common/viewers.hpp"
#include "scenarios/crowd/layout/layout.hpp"

namespace lodbench::crowd {

/// Speed falls in a straight line with the share of an agent's cell that others cover.
struct DensityLaw {
  std::uint64_t step_frames;
  /// In the largest agent's radii.
  float cell_radii;
  float jam_coverage;
  float slowest_share;
};

struct ProxySettings {
  /// The side of a place, in the typical agent's radii.
  float place_radii = 0;
  bool has_crowding = true;
  bool has_queues = true;
};

struct Atlas;

struct Scene {
  Layout layout;
  lod::Avoidance avoidance = lod::Avoidance::orca;
  bool uses_waypoints = true;
  double step_s = 0;
  std::uint64_t warmup_frames = 0;
  std::uint64_t end_frames = 0;
  std::uint64_t overlap_every = 1;
  ViewerPlan viewers;
  /// Without its occluders.
  lod::RatePolicy rates;
  DensityLaw density{};
  ProxySettings proxy;
  /// Null until the method `proxy` is about to run.
  std::shared_ptr<const Atlas> atlas;

  /// The frames that are over by this time.
  [[nodiscard]] std::uint64_t frames_in(double time_s) const { return whole_steps(time_s, step_s); }
  /// The frames that are done when something that is due at this time takes effect.
  [[nodiscard]] std::uint64_t first_frame_from(double time_s) const {
    return static_cast<std::uint64_t>(std::ceil(time_s / step_s - 1e-6));
  }
  [[nodiscard]] std::uint64_t start_frame(const Kind& kind) const { return first_frame_from(kind.start_s); }
};

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed);

}  // namespace lodbench::crowd
