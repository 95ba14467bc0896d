// A road network with lanes, paths through junctions, rights of way and signals. It is built once, from a SUMO network
// or from a map, and then shared, read-only, by every trial.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "core/support/vec2.hpp"

namespace lodbench::traffic::town {

using Index = std::uint32_t;
inline constexpr Index absent = std::numeric_limits<Index>::max();
inline constexpr double endless = std::numeric_limits<double>::infinity();
inline constexpr double shortest_track_m = 0.1;
/// Limits on the paths through one junction, and on those out of or onto one lane of a SUMO network.
inline constexpr std::size_t most_paths_of_a_junction = 1000;
inline constexpr std::size_t most_paths_of_a_lane = 64;

/// A set of vehicle classes, a bit for each. A vehicle has one bit, or none if it may drive anywhere.
using Classes = std::uint64_t;
inline constexpr Classes every_class = ~Classes{0};
inline constexpr Classes passenger_class = 1;

/// What a driver must do before a path through a junction. A signal changes it over time.
enum class Rule : std::uint8_t {
  go,
  /// Two lanes become one, and whoever is nearer goes first.
  zip,
  give_way,
  /// Stop, and then give way.
  stop,
  /// Stop, and then go in the order of arrival.
  all_way_stop,
  /// Stop if possible. Otherwise as `go`, and as `give_way`.
  yellow,
  yellow_give_way,
  red,
};

/// Another path through the same junction that crosses or joins this one.
struct Conflict {
  Index path = absent;
  /// Whether this path is the one to wait, when its rule says to give way.
  bool yields = false;
  // The rest is filled in by `Network::finish`.
  bool merges = false;
  /// Where they meet, from the start of each.
  double own_m = 0;
  double other_m = 0;
};

/// Something that vehicles drive along in single file: a *lane* of a road, or a *path* through a junction from the end
/// of one lane to the start of another.
struct Track {
  double length_m = shortest_track_m;
  /// In m/s.
  double speed_limit = 0;
  /// Of a path, the lanes that it joins.
  Index from = absent;
  Index to = absent;
  /// Of a path, the road that it leads onto.
  Index road = absent;
  /// Of a path. Where there is a signal, this holds only until the run starts.
  Rule rule = Rule::go;
  /// Drivers stay out of the path unless there is room beyond it.
  bool keeps_clear = true;
  /// If not, those who wait within the path do so only for vehicles that are in the junction already.
  bool seeks_gap_within = true;
  /// If above 0, drivers who give way do so this far into the path, and not at its start.
  double wait_m = 0;
  /// From how far before that place they can see whether the way is free.
  double sight_m = 4.5;
  std::vector<Conflict> conflicts{};
  Classes allowed = every_class;
  /// The tracks that lead into this one, and out of it. `Network::finish` fills them in.
  std::vector<Index> entries{};
  std::vector<Index> exits{};
  /// Two points or more. It gives positions, not lengths.
  std::vector<Vec2> shape{};

  [[nodiscard]] bool is_path() const { return to != absent; }
  [[nodiscard]] bool admits(Classes vehicle) const { return (allowed & vehicle) == vehicle; }
  /// The point that is `along_m` from the start.
  [[nodiscard]] Vec2 point_at(double along_m) const;
};

/// One direction of a street.
struct Street {
  std::string id;
  /// Junctions.
  Index from = 0;
  Index to = 0;
  /// Its lanes are tracks with consecutive numbers, from the kerb outwards.
  Index first_lane = 0;
  Index lanes = 0;
};

/// A fixed-time program, which repeats for ever.
struct Signal {
  struct Phase {
    double duration_s = 0;
    /// One for each light.
    std::vector<Rule> rules;
  };
  struct Head {
    Index path = absent;
    Index light = 0;
  };
  struct Showing {
    const Phase* phase;
    double until_s;
  };

  /// The phase at that time of the clock, and when it ends.
  [[nodiscard]] Showing showing(double clock_s) const;

  /// A time at which the first phase starts.
  double offset_s = 0;
  std::vector<Phase> phases;
  std::vector<Head> heads;
};

struct Network {
  /// Works out what follows from the tracks: their entries and exits, and where paths meet. Call it once.
  void finish();
  /// For asserts and tests: whether a finished network hangs together, with each conflict known to both of its paths
  /// and a light in every phase for each head.
  [[nodiscard]] bool validate() const;

  [[nodiscard]] std::span<const Track> lanes_of(Index road) const {
    return std::span(tracks).subspan(roads[road].first_lane, roads[road].lanes);
  }
  [[nodiscard]] double length_m(Index road) const { return tracks[roads[road].first_lane].length_m; }
  [[nodiscard]] bool admits(Index road, Classes vehicle) const;
  /// Whether a vehicle of this class may take the path, and be on the lanes at both of its ends.
  [[nodiscard]] bool may_take(const Track& path, Classes vehicle) const {
    return path.admits(vehicle) && tracks[path.from].admits(vehicle) && tracks[path.to].admits(vehicle);
  }
  /// Calls `visit(path)` for each path out of the road that this class may take.
  template <typename Visit>
  void each_turn(Index road, Classes vehicle, const Visit& visit) const {
    for (const Track& lane : lanes_of(road)) {
      for (const Index path : lane.exits) {
        if (may_take(tracks[path], vehicle)) visit(tracks[path]);
      }
    }
  }

  std::vector<Street> roads;
  std::vector<Track> tracks;
  std::vector<Signal> signals;
  Index junctions = 0;
  bool drives_on_left = false;
};

}  // namespace lodbench::traffic::town
