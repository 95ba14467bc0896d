// The .map and .scen files of the Moving AI Lab's pathfinding benchmarks (Sturtevant, "Benchmarks for grid-based
// pathfinding", 2012), as https://movingai.com/benchmarks/formats.html describes them.
#pragma once

#include <optional>

#include "scenarios/bots/maps.hpp"

namespace lodbench::bots {

/// A column and a row.
using Coordinates = std::array<std::uint32_t, 2>;

bool is_moving_ai_map(const Words& lines);
TileMap read_moving_ai_map(const std::string& path, const Words& lines, Words& notes, Problems& problems);

/// One line of a .scen file.
struct Task {
  std::size_t line;
  Coordinates start;
  Coordinates goal;
  /// A length of 0 is how the files mark a task without a way.
  bool has_length;
};

struct TaskFile {
  std::string path;
  /// The map as its lines name it, and the size that they take it to have.
  std::string map;
  Coordinates size{};
  /// Empty if there is a problem.
  std::vector<Task> tasks;
};

TaskFile read_task_file(const std::string& path, Problems& problems);
/// Looks beside the file, and in the folders where the benchmarks' archives put their maps.
std::optional<std::string> find_map_of(const TaskFile& file, Problems& problems);
/// The format asks for a map of another size to be scaled to that of the tasks.
TileMap scaled_for(const TaskFile& file, TileMap map, Words& notes);

}  // namespace lodbench::bots
