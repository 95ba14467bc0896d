// Agents that steer round each other and round obstacles by choosing velocities.
//
// A step's result depends on the agents and the calls made, and not on the kernel, the SIMD target or the threads.
// Once its buffers have grown, a step allocates nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/obstacles.hpp"
#include "lodbench/parallel.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// All but `orca_3d` work on the ground, and ignore z.
enum class Avoidance : std::uint8_t { orca, orca_3d, hrvo, rvo, vo };

struct CrowdOptions {
  Avoidance avoidance = Avoidance::orca;
  /// Must outlive the crowd. `orca_3d` does not use it.
  const ObstacleMap* obstacles = nullptr;
  /// Without it, plain code gives the same bits more slowly.
  bool uses_simd = true;
};

struct AgentSettings {
  float radius = 1.5F;
  float max_speed = 2;
  /// Towards a goal. Within a second of it, an agent slows down.
  float preferred_speed = 1;
  /// How far ahead ORCA keeps clear of agents, and all methods of obstacles. Never less than the agent's step.
  float horizon_s = 10;
  float obstacle_horizon_s = 10;
  /// An agent avoids the `max_neighbors` nearest ones whose centres are closer than this.
  float neighbor_distance = 15;
  std::uint16_t max_neighbors = 10;
  /// Of two agents, each makes the share of the correction that the other has of their total priority.
  float priority = 1;
  /// Moves as it prefers, up to `max_speed`, through anything. Others make the whole correction, as they do towards
  /// an agent whose `max_speed` is 0.
  bool is_scripted = false;
  /// Bit sets. An agent avoids those whose `layers` meet its `avoids`, and does it alone if that is not mutual.
  std::uint16_t layers = 1;
  std::uint16_t avoids = 0xffff;
};

/// Stays valid until its agent is removed, and never names another agent.
struct AgentId {
  /// Small and unique among the present agents, so that it can index the caller's arrays.
  std::uint32_t index = 0;
  /// Never 0 for an agent.
  std::uint32_t generation = 0;

  friend bool operator==(AgentId, AgentId) = default;
};

struct AgentState {
  Float3 position;
  Float3 velocity;
};

struct StepWork {
  /// Agents that chose a velocity.
  std::uint64_t decisions = 0;
  /// The neighbours that they looked at.
  std::uint64_t neighbors = 0;
  /// Decisions in which no velocity was clear of every neighbour.
  std::uint64_t infeasible = 0;

  StepWork& operator+=(const StepWork& other) {
    decisions += other.decisions;
    neighbors += other.neighbors;
    infeasible += other.infeasible;
    return *this;
  }
  friend bool operator==(const StepWork&, const StepWork&) = default;
};

/// Functions that return bool change nothing and return false for a stale id, or a value that is out of range: not
/// finite, beyond 1e9, negative where that has no meaning, or a radius, horizon or priority below 1e-6.
class Crowd {
 public:
  explicit Crowd(const CrowdOptions& options = {});
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  void reserve(std::size_t agents);
  /// The agent prefers to stand until it is told otherwise. Returns nothing if a value is out of range.
  std::optional<AgentId> add(const AgentState& state, const AgentSettings& settings = {});
  bool remove(AgentId agent);
  bool set_state(AgentId agent, const AgentState& state);
  bool set_settings(AgentId agent, const AgentSettings& settings);
  bool set_preferred_speed(AgentId agent, float speed);

  /// An agent has one of these three aims. One that stalls among others veers right, which breaks symmetric deadlocks.
  bool set_preferred_velocity(AgentId agent, Float3 velocity);
  /// The first decision that brings it within `arrival_distance` lists it in `arrivals()`. It then stays at the goal.
  bool set_goal(AgentId agent, Float3 goal, float arrival_distance);
  /// A goal whose arrival is not reported.
  bool head_for(AgentId agent, Float3 waypoint);

  /// Every agent chooses a velocity from the same old state, and then all move. `step_s` is positive and finite.
  StepWork step(float step_s, const ParallelFor& parallel_for = one_by_one);
  /// Has an agent decide in the next `step_woken`, for a velocity that it will keep for at most `hold_s`.
  bool wake(AgentId agent, float hold_s);
  /// Only the woken agents decide, and they make the whole correction towards the others. All move.
  StepWork step_woken(float step_s, const ParallelFor& parallel_for = one_by_one);
  /// Those of the last step.
  [[nodiscard]] std::span<const AgentId> arrivals() const;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool contains(AgentId agent) const;
  /// The agent must be present.
  [[nodiscard]] AgentState state(AgentId agent) const;
  /// From 0 up to 1, and alike for agents that are near each other. Waking those together fills the SIMD lanes.
  [[nodiscard]] float locality(AgentId agent) const;
  /// Appends the agents whose centres are closer than `distance`.
  void agents_near(Float3 center, float distance, std::vector<AgentId>& found);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
