// A Crowd that walks over a navigation mesh. Part of lodbench::navigation.
//
// Each agent follows a path to its goal, avoids the others on its own floor, and never leaves the mesh. Where agents
// come the other way, it keeps right. A step's result depends on the calls made, and not on the SIMD target or the
// threads. Once its buffers have grown, a step allocates nothing, unless a door has moved. Call one crowd from one
// thread at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "lodbench/crowd.hpp"
#include "lodbench/paths.hpp"

namespace lodbench::navigation {

using lod::AgentId;

/// What all agents of a crowd share.
struct NavCrowdOptions {
  /// Any but `orca_3d`.
  lod::Avoidance avoidance = lod::Avoidance::orca;
  /// Without it, plain code gives the same bits more slowly.
  bool uses_simd = true;
  /// After a door has moved, at most this many agents search for a new way in one step. The others walk on until their
  /// turn comes. At least 1.
  std::uint32_t searches_per_step = 32;
};

/// How an agent stands with its goal.
enum class AgentStatus : std::uint8_t {
  /// It has no goal. It stands, or moves as `crowd().set_preferred_velocity` tells it to.
  idle,
  /// It follows a path to its goal.
  walking,
  /// Every way to its goal passes a closed door. It walks up to that door, and goes on when a way opens.
  behind_closed_door,
  /// It has come within its arrival distance, and stays at the goal.
  arrived,
  /// No part of the mesh is near the goal that it was given, so it stands.
  goal_off_mesh,
  /// No way leads to the goal that it was given, whichever doors are open, so it stands.
  goal_unreachable,
};

/// Totals since the crowd was made.
struct NavWork {
  /// Searches for a path, and the portals that they looked through.
  std::uint64_t searches = 0;
  std::uint64_t portals_searched = 0;
  /// Steps of agents that a wall or a closed door cut short.
  std::uint64_t slides = 0;

  friend bool operator==(const NavWork&, const NavWork&) = default;
};

/// Functions that return bool change nothing and return false for a stale id or a value out of range, as those of
/// Crowd.
class NavCrowd {
 public:
  /// `mesh` must outlive the crowd, and stay where it is. Several crowds can share it. All doors start open.
  explicit NavCrowd(const NavMesh& mesh, const NavCrowdOptions& options = {});
  NavCrowd(NavCrowd&& other) noexcept;
  NavCrowd& operator=(NavCrowd&& other) noexcept;
  ~NavCrowd();

  /// Makes room for this many agents in all. Each one's path still allocates as it grows.
  void reserve(std::size_t agents);
  /// Puts an idle agent at NavMesh::nearest of its position. Returns nothing if the start is off the mesh, or a value
  /// is out of range. The mesh keeps every agent as far from walls as it was built to, whatever the agent's own radius.
  std::optional<AgentId> add(const lod::AgentState& state, const lod::AgentSettings& settings = {});
  /// For a place that is known already, such as one on a Path.
  std::optional<AgentId> add(const Place& place, Float2 velocity, const lod::AgentSettings& settings);
  /// Takes the agent out at once. Its id goes stale.
  bool remove(AgentId agent);
  /// Moves an agent at once, and searches for its goal from there. Also returns false if that is off the mesh.
  bool teleport(AgentId agent, const lod::AgentState& state);

  /// Searches at once for a way to NavMesh::nearest of `goal`, and returns the agent's new status; or nothing, for a
  /// stale id or a distance out of range. The agent arrives when it can walk straight to that place, and is within
  /// `arrival_distance` of it, seen from above.
  std::optional<AgentStatus> set_goal(AgentId agent, Float3 goal, float arrival_distance);
  /// The same for a place that is known already.
  std::optional<AgentStatus> set_goal(AgentId agent, const Place& goal, float arrival_distance);
  /// Makes the agent idle, and has it stand.
  bool clear_goal(AgentId agent);

  /// From the next step on, agents whose way it changes look for another. One that stands in a door as it closes can
  /// still walk out. Returns false if the mesh has no such door.
  bool set_door_open(std::uint32_t door, bool is_open);
  /// As they were last set, for a PathFinder of your own.
  [[nodiscard]] const DoorStates& doors() const;

  /// As those of Crowd. Speeds are measured from above, so slopes and stairs do not slow an agent.
  lod::StepWork step(float step_s, const ParallelFor& parallel_for = one_by_one);
  lod::StepWork step_woken(float step_s, const ParallelFor& parallel_for = one_by_one);
  /// The agents that arrived in the last step, in the order of their indices. Valid until the next step.
  [[nodiscard]] std::span<const AgentId> arrivals() const;

  /// For this and the next two, the agent must be present.
  [[nodiscard]] AgentStatus status(AgentId agent) const;
  /// Where its centre stands on the mesh, at the height of the floor.
  [[nodiscard]] Place place(AgentId agent) const;
  /// Replaces `path` with what is left of the agent's way, without a search. It is empty if the agent has no goal.
  void path_of(AgentId agent, Path& path) const;
  /// Counts that are the same on every machine.
  [[nodiscard]] NavWork work() const;

  /// For agents' states, settings, speeds and neighbours, and to wake them. Do not add, remove, place or step agents
  /// through it, nor aim those that have a goal.
  [[nodiscard]] lod::Crowd& crowd();
  [[nodiscard]] const lod::Crowd& crowd() const;

  /// Checks the crowd's own invariants, for tests: every agent stands in its polygon, and its way is an unbroken row of
  /// portals from there to its goal. False means a bug in the library, or a forbidden call through `crowd()`.
  [[nodiscard]] bool validate() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::navigation
