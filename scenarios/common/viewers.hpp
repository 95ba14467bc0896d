// Cameras that walk through a scene, on the user's paths or on seeded ones. Nothing bumps into them.
#pragma once

#include <span>
#include <vector>

#include "lodbench/scenario.hpp"
#include "lodbench/update_rate.hpp"

namespace lodbench {

/// `viewers` and `view`.
std::vector<Parameter> viewer_parameters();

struct ViewerPlan {
  /// One for each viewer. An empty one is drawn from the seed.
  std::vector<std::vector<lod::Float3>> paths;
  lod::Viewer lens;
  double speed = 0;
  double look_around_rad = 0;
  /// Where seeded paths go.
  lod::Float3 low;
  lod::Float3 high;
};

/// Complains of each given path that has points of another dimension. `subject` is such as "the world is".
void check_viewer_paths(const Record& params, std::size_t dimensions, std::string_view subject, Problems& problems);
/// From `angle_deg`, `range` and any `fog_range`.
lod::Viewer read_lens(const Value& view);
ViewerPlan read_viewers(const Record& params, lod::Float3 low, lod::Float3 high);

/// As a frame has them.
List viewers_frame(std::span<const lod::Viewer> viewers, bool has_height);

class Viewers {
 public:
  /// Seeded paths go round the obstacles. `plan` must outlive this.
  Viewers(const ViewerPlan& plan, const lod::ObstacleMap& obstacles, Seed seed, double end_s);

  void move_to(double time_s);
  [[nodiscard]] std::span<const lod::Viewer> all() const { return viewers_; }
  [[nodiscard]] List frame(bool has_height) const { return viewers_frame(viewers_, has_height); }

 private:
  /// Walked there and back, again and again.
  struct Path {
    std::vector<lod::Float3> points;
    std::vector<double> distances;

    void add(lod::Float3 point);
    [[nodiscard]] lod::Float3 at(double distance) const;
  };

  const ViewerPlan& plan_;
  std::vector<Path> paths_;
  std::vector<lod::Viewer> viewers_;
};

}  // namespace lodbench
