// A town is a network with its demand: who wants to drive where, and when. It is shared, read-only, by every trial.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lodbench/value.hpp"
#include "scenarios/traffic/town/itinerary.hpp"

namespace lodbench::traffic::town {

/// Limits on the input: the vehicles of one run, flows, the roads of all different routes, and times of the clock.
inline constexpr std::size_t most_vehicles = 5'000'000;
inline constexpr std::size_t most_flows = 100'000;
inline constexpr std::size_t most_route_roads = 20'000'000;
inline constexpr double latest_clock_s = 1e7;
/// And on the roads that the searches for all routes may settle, which takes about a minute.
inline constexpr std::uint64_t most_routing_work = 500'000'000;

/// Drivers look ahead once a second, and could not keep less than half of that to the vehicle ahead.
inline constexpr double shortest_headway_s = 0.5;

/// The defaults are those of SUMO's passenger car. Units are metres and seconds.
struct VehicleType {
  Classes vehicle_class = passenger_class;
  double length_m = 5;
  /// To the rear of the vehicle ahead, when both stand.
  double gap_m = 2.5;
  double acceleration = 2.6;
  double braking = 4.5;
  double max_speed = 55.56;
  /// The speed that its driver would like where there is no limit, before the factor below.
  double desired_speed = endless;
  /// The time that a driver keeps to the vehicle ahead.
  double headway_s = 1;
  /// From 0 to 1: how far a driver falls short of the possible acceleration and speed. SUMO calls it sigma.
  double dawdling = 0.5;
  /// From 0 to 1: how readily a driver who has only just arrived makes those with priority brake.
  double impatience = 0;
  /// Each driver multiplies speed limits by a factor from this normal distribution, cut off at both ends.
  double factor_mean = 1;
  double factor_sd = 0.1;
  double factor_min = 0.2;
  double factor_max = 2;
};

/// Types of one class, of which a vehicle draws one. They can all take the same routes.
struct Fleet {
  Classes vehicle_class = passenger_class;
  /// Entries of `Town::types`, and for each the sum of the weights up to and including its own.
  std::vector<Index> types{0};
  std::vector<double> weights_so_far{1};
};

/// A planned halt, such as a bus makes.
struct Stop {
  Index hop = 0;
  Index lane = absent;
  /// The vehicle draws up to `end_m` along the lane, but has also arrived if it must stand beyond `start_m`.
  double start_m = 0;
  double end_m = 0;
  double duration_s = 0;
  /// It does not leave before this time of the clock. For a flow, that holds for its first vehicle, and moves along.
  double until_s = 0;
  /// It waits off the road.
  bool parks = false;
  /// It only marks the way of a trip, and so is in no `Option`.
  bool is_passed = false;
};

/// One way in which a vehicle may turn out, where its class or its route is drawn from a distribution.
struct Option {
  /// The sum of the weights of the options up to and including this one.
  double weight_so_far = 1;
  Index fleet = 0;
  Index itinerary = 0;
  /// In the order of the route.
  std::vector<Stop> stops{};
};

/// How a lane, a place or a speed is picked when a vehicle enters or leaves.
struct Pick {
  enum class Kind : std::uint8_t {
    /// The lane at the kerb; the lane's start, or its end for leaving; from rest.
    usual,
    given,
    random,
    /// The emptiest lane; the first place with room; the highest speed that is safe.
    free,
    /// The emptiest of the lanes that lead furthest; just behind the last vehicle; the driver's own top speed.
    best,
  };

  Kind kind = Kind::usual;
  /// If given. A place below 0 counts from the lane's end.
  double value = 0;
};

/// A single vehicle, or a flow of them.
struct Source {
  enum class Timing : std::uint8_t { single, even, each_second_by_chance, poisson };

  std::string id;
  Timing timing = Timing::single;
  /// Times of the clock. A flow's vehicles leave before `end_s`, and there are at most `most`.
  double begin_s = 0;
  double end_s = endless;
  Index most = 1;
  /// The mean time between a flow's vehicles.
  double period_s = 1;
  /// Its entry in `Town::options`.
  Index options = 0;
  Pick lane{};
  Pick place{};
  Pick speed{};
  Pick arrival_place{};
  /// Replaces the factor that its driver would draw.
  std::optional<double> speed_factor{};

  /// The mean, for a random flow.
  [[nodiscard]] double expected_vehicles() const;
};

struct Town {
  Network network;
  std::vector<VehicleType> types;
  std::vector<Fleet> fleets;
  std::vector<Itinerary> itineraries;
  std::vector<std::vector<Option>> options;
  std::vector<Source> sources;

  /// The clock at the start of a run, and at its end if the input says so.
  double begin_s = 0;
  std::optional<double> end_s;
  /// Multiplies the number of vehicles.
  double scale = 1;
  /// After standing for so long at the head of a track, a vehicle is lifted out and put down further on.
  double teleport_after_s = 300;
  /// After standing for so long, a driver who gives way does so only to those who could not brake.
  double impatient_after_s = 300;

  /// For the world: what was left out or assumed, figures about the input, and the files that no parameter names.
  std::vector<std::string> notes;
  Record facts;
  std::vector<std::string> files;
};

}  // namespace lodbench::traffic::town
