// What the trials of one set of parameters share.
#pragma once

#include "lodbench/standing_interest.hpp"
#include "scenarios/interest/distributed/transport.hpp"
#include "scenarios/interest/objects.hpp"

namespace lodbench::interest {

struct Scene {
  /// The user's, which stand still; or else a plan.
  std::shared_ptr<const ObjectFile> file;
  ObjectPlan objects;
  /// Of all centres.
  lod::Bounds bounds;
  double moving_share = 0;
  float object_speed = 0;
  double changing_share = 0;

  /// The user's, which stand still; or else so many.
  std::vector<lod::InterestQuery> queries;
  std::uint32_t queriers = 0;
  double min_solid_angle_sr = 0;
  float querier_speed = 0;

  double frame_s = 0;
  std::uint64_t warmup_frames = 0;
  lod::TreeOptions tree;
  float hysteresis = 0;
  std::optional<float> distance_range;
  std::uint32_t servers = 1;
  float max_drift = 0;
  Connect connect;

  [[nodiscard]] Origin origin() const { return file ? file->origin : Origin{}; }
};

/// The table of records that a simulation can give.
TableInfo queries_table();

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed);

}  // namespace lodbench::interest
