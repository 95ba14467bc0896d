// One agent on its way: where it stands on the mesh, its corridor, and where it heads next.
#pragma once

#include "core/src/navmesh/lanes.hpp"
#include "lodbench/nav_crowd.hpp"

namespace lodbench::navigation {

struct Follower {
  /// Its generation is 0 while no agent has this index.
  AgentId id;
  Place place;
  Place goal;
  float arrival_distance = 0;
  float radius = 0;
  AgentStatus status = AgentStatus::idle;
  Corridor corridor;
  /// What its Crowd agent heads for.
  Float3 aim;

  /// Whether a door that opens may give it a shorter way.
  bool met_closed_door = false;
  bool wants_search = false;
  bool is_queued = false;
  /// What its last move came to.
  bool has_slid = false;
  bool has_just_arrived = false;

  /// Its progress is judged every so often, by how far it has come from `checkpoint`.
  Float2 checkpoint;
  float since_checkpoint_s = 0;
  float stalled_s = 0;

  [[nodiscard]] bool has_way() const {
    return status == AgentStatus::walking || status == AgentStatus::behind_closed_door ||
           status == AgentStatus::arrived;
  }

  /// Moves it over the mesh towards where the crowd has put it, and then sets its aim.
  void advance(const Surface& surface, const Lanes& lanes, Float2 position, float step_s);
  /// Sets its aim, for a corridor that is new.
  void set_out(const Surface& surface);
  /// Whether it stands in its polygon, and its corridor leads from there to its goal's.
  [[nodiscard]] bool is_sound(const Surface& surface) const;

 private:
  void aim_past(const NavMesh& mesh, const Corner& corner);
  bool passes_checkpoint(float step_s);
};

}  // namespace lodbench::navigation
