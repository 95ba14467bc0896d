#include "core/src/navmesh/outline.hpp"

namespace lodbench::navigation {
namespace {

/// These are shares of an agent's height, which is the least gap between two floors. A wall is cut into pieces that
/// rise by little, and holds the agents who are not far above or below that piece. So the wall of a ramp does not hold
/// those who walk under its upper end.
constexpr float most_rise = 0.3F;
constexpr float wall_reach = 0.4F;
constexpr int most_samples = 64;

void add_wall(const NavMesh& mesh, std::uint32_t polygon, const Side& side, std::vector<lod::Obstacle>& walls) {
  const float height = mesh.agent_height_m();
  const int samples = std::clamp(static_cast<int>(std::ceil(4 * side.width_m() / height)), 1, most_samples);
  const auto sample = [&](int i) {
    const float share = static_cast<float>(i) / static_cast<float>(samples);
    return mesh.place_in(polygon, i == samples ? side.to.xy() : (side.from + share * (side.to - side.from)).xy()).point;
  };
  Float3 start = sample(0);
  Float3 end = start;
  float low = start.z;
  float high = start.z;
  const auto add_piece = [&] {
    walls.push_back({.points = {end.xy(), start.xy()},
                     .is_one_sided = true,
                     .low_z = low - wall_reach * height,
                     .high_z = high + wall_reach * height});
  };
  for (int i = 1; i <= samples; ++i) {
    const Float3 next = sample(i);
    if (i > 1 && std::max(high, next.z) - std::min(low, next.z) > most_rise * height) {
      add_piece();
      start = end;
      low = high = end.z;
    }
    end = next;
    low = std::min(low, next.z);
    high = std::max(high, next.z);
  }
  add_piece();
}

}  // namespace

lod::ObstacleMap outline_of(const Surface& surface) {
  std::vector<lod::Obstacle> walls;
  for (std::uint32_t polygon = 0; polygon < surface.mesh.polygons().size(); ++polygon) {
    for (const Side& side : surface.mesh.sides_of(polygon)) {
      if (!surface.is_passable(side)) add_wall(surface.mesh, polygon, side, walls);
    }
  }
  return lod::ObstacleMap(walls);
}

}  // namespace lodbench::navigation
