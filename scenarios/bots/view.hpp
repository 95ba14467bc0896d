// The viewers, who look down on the map from above, and the metrics of what they see.
#pragma once

#include "scenarios/bots/land.hpp"

namespace lodbench::bots {

std::vector<Parameter> view_parameters();
std::vector<Metric> view_metrics();
/// Also plans what the hand-over needs, if there are any.
void add_viewers(const Record& params, Land& land, Problems& problems);

/// The same for every method.
Viewers viewers_of(const Land& land, Seed seed);
bool is_seen(std::span<const lod::Viewer> viewers, const TileMap& map, Tile tile);

struct Whereabouts {
  Tile tile;
  /// If not, the tile is a guess.
  bool is_on_board = false;
  bool is_blocked = false;
};

class ViewMeter {
 public:
  /// It looks at every tenth measured tick, from the first.
  static Tick look_after(const Land& land, Tick now);

  /// Takes the bots that one look shows.
  void add(std::span<Whereabouts> seen);
  void add_to(Record& metrics) const;

 private:
  std::uint64_t looks_ = 0;
  std::uint64_t bots_ = 0;
  std::uint64_t blocked_ = 0;
  std::uint64_t overlaps_ = 0;
  std::uint64_t guesses_ = 0;
};

}  // namespace lodbench::bots
