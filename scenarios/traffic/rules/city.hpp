// A road map laid out for simulation. It is built once and shared, read-only, by every trial and every method.
#pragma once

#include <cstdint>
#include <vector>

#include "core/support/huge_pages.hpp"
#include "scenarios/traffic/driving/law.hpp"
#include "scenarios/traffic/driving/move_up.hpp"
#include "scenarios/traffic/network/road_map.hpp"

namespace lodbench::traffic {

inline constexpr std::uint32_t none = 0xffffffff;

/// What the rules read on every event. Lanes are numbered by the junction that they lead to, a road's side by side.
struct Lane {
  std::uint32_t first_turn = 0;
  std::uint16_t turn_count = 0;
  /// Its entry in `City::move_ups`.
  std::uint16_t move_up = 0;
  std::uint32_t from_junction = 0;
  std::uint32_t to_junction = 0;
};

struct LaneDetail {
  std::uint32_t road = 0;
  /// Counted towards the kerb.
  std::uint32_t index = 0;
  /// With this many cars, those in the junction behind it included, the lane is packed and takes no more.
  std::uint32_t packed_at = 0;
  float length_m = 0;
  float speed_limit = 0;
};

/// From a stop line, across the junction and along one road to the next stop line.
struct Turn {
  std::uint32_t first_lane = 0;
  std::uint8_t lane_count = 0;
  /// Sums up the two questions of a move: with more room than this on `first_lane`, a car takes that lane and nothing
  /// slows its crossing. 255 means that no room is enough to tell.
  std::uint8_t plain_above = 0;
  /// With fewer cars than this ahead, the queue cannot reach back far enough to slow the crossing.
  std::uint16_t hindered_from = 0;
  /// Both for a car that nothing hinders.
  Tick crossing_ticks = 0;
  Tick run_ticks = 0;
};

struct Crossing {
  float length_m = 0;
  /// A car that stands at least this far beyond the junction does not slow one that crosses it.
  float free_room_m = 0;
};

struct ShapePoint {
  Vec2 position;
  /// The distance to drive from here to the stop line.
  float remaining_m = 0;
};

struct City {
  /// `map` has no road shorter than a queued car, and no road without an exit.
  City(const RoadMap& map, const Vehicle& chosen_vehicle, double packed_share);

  [[nodiscard]] std::uint32_t junctions() const { return static_cast<std::uint32_t>(first_lanes.size() - 1); }
  /// The stretch of the shape that starts at `point`.
  [[nodiscard]] Vec2 direction(std::uint32_t point) const;
  /// The place on `lane` with `remaining_m` to go.
  [[nodiscard]] Vec2 position(std::uint32_t lane, float remaining_m) const;

  Vehicle vehicle;
  /// 1 where cars drive on the right, and -1 where they drive on the left.
  double kerb_side;
  std::vector<Lane> lanes;
  std::vector<LaneDetail> details;
  /// By junction, with one more entry to end the last range.
  std::vector<std::uint32_t> first_lanes;
  LargeVector<Turn> turns;
  /// By turn.
  std::vector<Crossing> crossings;
  std::vector<MoveUp> move_ups;
  std::vector<ShapePoint> points;
  /// By road, with one more entry to end the last range.
  std::vector<std::uint32_t> first_points;
  /// The cars that fit bumper to bumper, and those that fit before every lane is packed.
  std::uint64_t jam_capacity = 0;
  std::uint64_t places = 0;
};

/// The most departures from one lane whose start-up waves are followed at once.
inline constexpr std::uint32_t waves_followed = 4;

}  // namespace lodbench::traffic
