// What the trials of one set of parameters share.
#pragma once

#include "lodbench/cells.hpp"
#include "scenarios/common/viewers.hpp"

namespace lodbench::visibility {

struct Scene {
  std::uint32_t objects = 0;
  float world_size = 0;
  float largest_radius = 0;
  double top_speed = 0;
  float roam_distance = 0;
  lod::CellLayout cells;
  double frame_s = 0;
  double duration_s = 0;
  bool predicts_straight = false;
  ViewerPlan viewers;
};

/// The table of records that a simulation can give.
TableInfo frames_table();

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed);

}  // namespace lodbench::visibility
