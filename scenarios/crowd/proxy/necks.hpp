// Necks: the narrowest lines between two walls, such as doorways and the mouths of corridors. Queues form at them.
#pragma once

#include <array>
#include <map>
#include <span>

#include "scenarios/crowd/ground/terrain.hpp"
#include "scenarios/crowd/proxy/itinerary.hpp"

namespace lodbench::crowd {

/// From this depth, in radii, a neck is a long passage.
inline constexpr float passage_radii = 16;
/// A corner whose gaps all leave more room than this, in radii, is a neck of its own.
inline constexpr float open_corner_radii = 23;
/// The turn behind the door at which the laws measure what turning costs.
inline constexpr double sharp_turn_rad = 1.35;

/// How sharp the turn from one direction to another is: 0 for none, 1 for `sharp_turn_rad`, and 2.56 for a hairpin.
inline float sharpness_of(lod::Float2 in, lod::Float2 out) {
  const float lengths = length(in) * length(out);
  return lengths > 0 ? (1 - dot(in, out) / lengths) / 0.781F : 0;
}

/// The floor in front of a neck, which a queue fills from the neck outwards.
class Forecourt {
 public:
  Forecourt() = default;
  /// Half a disc, or a whole one if `outwards` is 0. Else that has length 1. `room_m` is the neck's.
  Forecourt(const Terrain& terrain, lod::Float3 middle, lod::Float2 outwards, float room_m, float radius);

  /// The floor within this distance of the neck, and the reverse.
  [[nodiscard]] float area_m2(float depth_m) const { return interpolated(depths_m_, areas_m2_, depth_m); }
  [[nodiscard]] float depth_m(float area_m2) const { return interpolated(areas_m2_, depths_m_, area_m2); }

 private:
  using Column = std::array<float, 20>;
  static float interpolated(const Column& from, const Column& to, float value);

  Column depths_m_{};
  Column areas_m2_{};
};

struct Neck {
  enum class Kind : std::uint8_t {
    /// From wall to wall.
    gap,
    /// A short line out from a corner that has no narrow gap. All who round the corner aim for the same point.
    corner,
    /// One at which many agents leave. Both ends are the goal.
    goal
  };

  Kind kind = Kind::gap;
  lod::Float3 from;
  lod::Float3 to;
  /// The width that it leaves for agents' centres. For a goal, their arrival distance, and for a corner
  /// `open_corner_radii`.
  float room_m = 0;
  /// From 0 for a door in a thin wall to 1 for a long passage.
  float deepness = 0;
  /// For those who come from its right, as seen from `from`, and from its left.
  std::array<Forecourt, 2> forecourts{};

  [[nodiscard]] bool is_goal() const { return kind == Kind::goal; }
  [[nodiscard]] lod::Float3 middle() const { return 0.5F * (from + to); }
  /// Of length 1, from the neck into one of its forecourts.
  [[nodiscard]] lod::Float2 outwards(bool on_left) const {
    return ((on_left ? 1.0F : -1.0F) / length((to - from).xy())) * left_of((to - from).xy());
  }
};

/// Where a way passes a neck.
struct Crossing {
  /// Along the way.
  float at_m = 0;
  std::uint32_t neck = 0;
  bool is_from_left = false;
  /// The sharpness of its bend here: positive round the neck's `to`, and negative round its `from`.
  float turn = 0;

  [[nodiscard]] bool is_same_entrance(const Crossing& other) const {
    return neck == other.neck && is_from_left == other.is_from_left;
  }
};

/// Read-only once it is made.
class Necks {
 public:
  /// Finds those that leave at most `widest_m` of room for agents of this radius.
  Necks(const Layout& layout, const Terrain& terrain, float radius, float widest_m);

  [[nodiscard]] std::span<const Neck> all() const { return necks_; }
  const Neck& operator[](std::uint32_t neck) const { return necks_[neck]; }

  /// Appends the crossings of a straight walk, in their order. It starts `start_m` along its way.
  void add_crossings(lod::Float3 from, lod::Float3 to, float start_m,
                     std::vector<const lod::ObstacleMap::Edge*>& scratch, std::vector<Crossing>& crossings) const;

  /// Of a crossing of this line.
  [[nodiscard]] float turn_of(const Crossing& crossing, const Itinerary& line) const;
  /// The neck that this goal is, or `navigation::none`.
  [[nodiscard]] std::uint32_t at_goal(lod::Float3 goal) const;

 private:
  void level_out_passages(const Terrain& terrain, float radius);
  void add_shared_goals(const Layout& layout, const Terrain& terrain, float radius);

  float radius_;
  float floor_gap_m_;
  std::vector<Neck> necks_;
  /// The necks as walls, only to look them up.
  lod::ObstacleMap index_;
  std::map<std::array<float, 3>, std::uint32_t> goals_;
};

}  // namespace lodbench::crowd
