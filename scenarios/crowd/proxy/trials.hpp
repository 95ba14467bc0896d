// The small runs of the full model that the proxy's laws come from. Lengths are in the agents' radii, so that one scene
// serves people and giants alike.
#pragma once

#include "scenarios/crowd/scene.hpp"

namespace lodbench::crowd {

struct Walking {
  /// Agents on a square metre of the floor that their centres can reach.
  float density = 0;
  /// Their mean progress towards where they want to go, over their free speed.
  float speed_share = 1;
};

struct Passing {
  /// The door's room for agents' centres, the goal's arrival distance, or the mean `sharpness_of` the turn.
  float size = 0;
  float flow_per_s = 0;
  /// Agents on a square metre in front of it.
  float queue_density = 0;
};

enum class Door : std::uint8_t {
  /// A crowd waits on one side of a thin wall, and has its goals spread out behind it.
  straight,
  /// The same with a thick wall.
  passage,
  /// The same with a thin wall, and the goals to one side.
  turning,
  /// A crowd waits on each side.
  opposed,
  /// The same, and both turn round the same jamb.
  opposed_turning,
};

/// Its methods can be called from many threads at once.
class Trials {
 public:
  /// From the scene come the avoidance, the step and the kind of ground. Both must outlive this.
  Trials(const Scene& scene, const Kind& typical);

  /// `coverage` is the share of the floor that bodies cover.
  [[nodiscard]] Walking along_a_corridor(float coverage) const;
  [[nodiscard]] Walking across_a_square(float coverage) const;
  [[nodiscard]] Passing through_a_door(Door door, float room_radii, Seed seed) const;
  /// A crowd comes from one side, and each agent leaves as it arrives.
  [[nodiscard]] Passing to_one_goal(float arrival_radii, Seed seed) const;
  /// A crowd goes round the end of a wall, and turns by about this angle.
  [[nodiscard]] Passing round_a_wall(float turn_rad, Seed seed) const;
  /// The seconds that lone agents lose on a right angle.
  [[nodiscard]] float round_a_corner() const;

 private:
  /// Without agents or walls.
  [[nodiscard]] Scene empty_scene() const;
  /// Two halls, left and right of x = 0, with a door between them at y = 0. It is a level if the real scene is one.
  [[nodiscard]] Scene halls(float room_m, float depth_m, float size_m) const;
  /// The flow of a scene's agents over the line at this x, or out of the scene.
  [[nodiscard]] Passing drain(const Scene& scene, float line_x, Seed seed) const;
  /// The frames in which a free agent walks this far, and at least 1.
  [[nodiscard]] std::uint64_t frames_for(float radii) const;

  const Scene& scene_;
  const Kind& typical_;
  float radius_;
  float speed_;
  double step_s_;
};

}  // namespace lodbench::crowd
