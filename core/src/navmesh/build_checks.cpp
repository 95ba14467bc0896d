#include "core/src/navmesh/build_checks.hpp"

#include <charconv>

namespace lodbench::navigation {
namespace {

constexpr float most_cells = 0x1p26F;
constexpr float most_cells_in_a_row = 1U << 17U;
constexpr float most_cells_in_height = 8000;
/// Over all triangles, however they overlap. About half a minute's work.
constexpr double most_covered_cells = 1U << 29U;

std::string shown(float number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), number, std::chars_format::general, 6).ptr};
}

std::string fault_of_doorway(const Doorway& door) {
  if (!is_within_reach(door.from) || !is_within_reach(door.to)) return " has an end that is not within 100000 m";
  return length((door.to - door.from).xy()) < 0.01F ? " has both ends at one place, seen from above" : "";
}

}  // namespace

std::string fault_of_settings(const MeshSettings& settings) {
  struct Range {
    const char* name;
    float value;
    float least;
    float most;
    const char* reason;
  };
  for (const Range& range : {
           Range{"the cells' size", settings.cell_size_m, 0.001F, 100, " m"},
           Range{"the cells' height", settings.cell_height_m, 0.001F, 100, " m"},
           Range{"the agent's radius", settings.agent_radius_m, 0, 100 * settings.cell_size_m,
                 " m, which is 100 cells"},
           Range{"the agent's height", settings.agent_height_m, 2.999F * settings.cell_height_m,
                 250 * settings.cell_height_m, " m, which is from 3 to 250 cells"},
           Range{"the highest step", settings.max_climb_m, 0, settings.agent_height_m - settings.cell_height_m,
                 " m, which is a cell below the agent's height"},
           Range{"the steepest slope", settings.max_slope_degrees, 0.1F, 89.9F, " degrees"},
       }) {
    if (range.value >= range.least && range.value <= range.most) continue;
    return std::string(range.name) + " is " + shown(range.value) + ", and must be from " + shown(range.least) + " to " +
           shown(range.most) + range.reason;
  }
  for (std::size_t door = 0; door < settings.doors.size(); ++door) {
    if (const std::string fault = fault_of_doorway(settings.doors[door]); !fault.empty())
      return "door " + std::to_string(door) + fault;
  }
  return {};
}

std::string fault_of_level(const Level& level, const MeshSettings& settings, Bounds& box) {
  if (level.triangles.empty()) return "the level has no triangles";
  const float cell = settings.cell_size_m;
  double covered_cells = 0;
  for (std::size_t i = 0; i < level.triangles.size(); ++i) {
    for (const std::uint32_t corner : level.triangles[i]) {
      if (corner >= level.vertices.size())
        return "triangle " + std::to_string(i) + " names vertex " + std::to_string(corner) + ", which does not exist";
      if (!is_within_reach(level.vertices[corner]))
        return "vertex " + std::to_string(corner) + " is not finite, or not within 100000 m";
      box.add(to_y_up(level.vertices[corner]));
    }
    const Float2 first = (level.vertices[level.triangles[i][1]] - level.vertices[level.triangles[i][0]]).xy();
    const Float2 second = (level.vertices[level.triangles[i][2]] - level.vertices[level.triangles[i][0]]).xy();
    covered_cells += std::abs(cross(first, second)) / (2 * cell * cell) + (length(first) + length(second)) / cell;
  }

  const Float3 size = box.size();
  const std::string remedy = "; check that it is in metres, or use larger cells";
  if (size.x * size.z > most_cells * cell * cell || std::max(size.x, size.z) > most_cells_in_a_row * cell) {
    return "the level is " + shown(size.x) + " by " + shown(size.z) + " m, which is too large for cells of " +
           shown(cell) + " m" + remedy;
  }
  if (size.y > most_cells_in_height * settings.cell_height_m) {
    return "the level is " + shown(size.y) + " m high, which is more than 8000 cells of " +
           shown(settings.cell_height_m) + " m" + remedy;
  }
  return covered_cells > most_covered_cells ? "the level's triangles cover more than 2^29 cells in all" + remedy : "";
}

}  // namespace lodbench::navigation
