// What the proxy knows of how a crowd behaves. It is measured by running the full model, with the scene's agents, in
// small scenes of its own: a corridor, an open square, a wall with a door, and a corner. None uses the scene's walls.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "scenarios/crowd/proxy/necks.hpp"
#include "scenarios/crowd/scene.hpp"

namespace lodbench::crowd {

/// Straight lines between measured points. It is level before the first and after the last, and 0 without any.
class Curve {
 public:
  /// In the order of rising x.
  void add(float x, float y) { points_.push_back({x, y}); }
  [[nodiscard]] float at(float x) const {
    if (points_.empty()) return 0;
    if (x <= points_[0].x) return points_[0].y;
    for (std::size_t i = 1; i < points_.size(); ++i) {
      const auto [from, to] = std::pair(points_[i - 1], points_[i]);
      if (x < to.x) return from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
    }
    return points_.back().y;
  }

 private:
  std::vector<lod::Float2> points_;
};

/// The seconds from one agent to the next at a neck that has a queue.
struct NeckLaw {
  /// For those who walk straight on, and those who all turn sharply round one jamb.
  float straight_s = 1;
  float turning_s = 1;
  /// What each further unit of sharpness adds.
  float sharper_s = 0;
  /// The same two, if as many come from each side.
  float opposed_s = 1;
  float opposed_turning_s = 1;

  /// `turning` is as a Crossing has it, without the sign. `opposing` is from 0 to 1.
  [[nodiscard]] float gap_s(float turning, float opposing) const {
    const float one_way_s =
        turning < 1 ? straight_s + turning * (turning_s - straight_s) : turning_s + (turning - 1) * sharper_s;
    const float two_way_s = opposed_s + std::min(turning, 1.0F) * (opposed_turning_s - opposed_s);
    return one_way_s + opposing * std::max(two_way_s - one_way_s, 0.0F);
  }
};

struct Laws {
  /// Seconds lost on a metre, by the others on a square metre: if all go one way, and if they head in all directions.
  /// Each curve ends at the density of its highest flow, as a crowd that has room spreads out rather than pack closer.
  Curve one_way_delay;
  Curve mixed_delay;
  /// Agents a second straight through a door, by its room for their centres.
  Curve door_flow;
  /// By that room too, the share of that flow which is left in a long passage, in a sharp turn, and to opposed streams.
  Curve passage_share;
  Curve turning_share;
  Curve opposed_share;
  /// What opposed streams leave of the flow in a sharp turn, if both go round the same jamb.
  Curve opposed_turning_share;
  /// Agents a second round a corner in the open, by the sharpness of their turn.
  Curve corner_flow;
  /// Agents a second who can arrive at one goal and leave, by their arrival distance.
  Curve goal_flow;
  /// Agents on a square metre in a queue.
  float queue_density = 0;
  /// What a lone agent loses by turning through a right angle round a corner.
  float corner_s = 0;

  /// `mixing` is 0 for one way, and 1 for all directions.
  [[nodiscard]] float delay_s_per_m(float density, float mixing) const {
    const float least = one_way_delay.at(density);
    return least + mixing * (mixed_delay.at(density) - least);
  }
  [[nodiscard]] NeckLaw at(const Neck& neck) const;
};

/// The widest neck that counts, in radii of room.
inline constexpr float widest_neck_radii = 44;

/// The settings that stand for all of the layout's agents with a goal: those of the one with the middle radius and
/// speed.
Kind typical_kind(const Layout& layout);

/// Flows are measured only at the widths that these necks need. The result does not depend on the threads.
Laws measure_laws(const Scene& scene, const Kind& typical, std::span<const Neck> necks,
                  const ParallelFor& parallel_for);

}  // namespace lodbench::crowd
