// Agents that steer round each other and round obstacles by choosing velocities.
//
// Lengths are in metres, times in seconds and speeds in metres a second. The ground is the plane of x and y.
//
// A step's result depends on the agents and the calls made, and not on the kernel, the SIMD target or the threads.
// Once its buffers have grown, a step allocates nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/obstacles.hpp"
#include "lodbench/parallel.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// How an agent picks its velocity: by optimal reciprocal collision avoidance, or by hybrid reciprocal, reciprocal or
/// plain velocity obstacles. All but `orca_3d` work on the ground: they steer in x and y alone.
enum class Avoidance : std::uint8_t { orca, orca_3d, hrvo, rvo, vo };

/// What all agents of a crowd share. Only the obstacles can be changed later.
struct CrowdOptions {
  Avoidance avoidance = Avoidance::orca;
  /// Must outlive the crowd. `orca_3d` does not use it.
  const ObstacleMap* obstacles = nullptr;
  /// Without it, plain code gives the same bits more slowly.
  bool uses_simd = true;
  /// Methods on the ground set z to 0. With this they keep the z of each position and velocity as it was given, and
  /// never change it: the caller, who knows the floor, calls `set_z` after a step.
  bool keeps_z = false;
  /// With `keeps_z`, in metres: an agent ignores those who are more than this above or below it, and does not arrive
  /// at a goal that is. About the height of a body. Not negative.
  float floor_gap = std::numeric_limits<float>::infinity();
  /// In metres, for obstacles that have already been grown by this much, as a navigation mesh's border has. An agent
  /// keeps only the rest of its radius from them, but at least a hundredth of it.
  float obstacle_margin = 0;
  /// Whether an agent that stays stalled presses past others, or walks round them; see `Crowd::set_goal`. Turn it off
  /// if your agents give up their goals by themselves, or to get the steps of release 1.0.
  bool breaks_deadlocks = true;
};

/// One agent's body and habits. The defaults suit a body 3 m wide in the open.
struct AgentSettings {
  /// Of the disc, or in 3D the ball, that others keep clear of.
  float radius = 1.5F;
  /// It never moves faster, even to get out of the way.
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
  /// In m/s², above 0. A decision changes the velocity by at most this times the time for which it is kept. Only an
  /// obstacle that the agent would enter within that time stops it harder. Agents that cannot swerve in time overlap,
  /// so keep both horizons above `max_speed` over this.
  float max_acceleration = std::numeric_limits<float>::infinity();
  /// Above 0, the agent walks as people do: it steps aside for those ahead, and slows down so as to stay about this
  /// long behind them. So it is slower in a crowd, and opposed streams form lanes. `orca_3d` does not use it.
  float headway_s = 0;
};

/// Stays valid until its agent is removed, and never names another agent.
struct AgentId {
  /// Small and unique among the present agents, so that it can index the caller's arrays.
  std::uint32_t index = 0;
  /// Never 0 for an agent.
  std::uint32_t generation = 0;

  friend bool operator==(AgentId, AgentId) = default;
};

/// Where an agent's centre is, and the velocity with which it made its last move.
struct AgentState {
  Float3 position;
  Float3 velocity;
};

/// What a step did, as counts that are the same on every machine.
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

/// A line for an engine to draw. A velocity is drawn from the agent's centre, as the way that it covers in a second.
struct DebugLine {
  enum class Kind : std::uint8_t {
    /// A side of the agent's outline.
    body,
    velocity,
    preferred_velocity,
    /// To its goal or waypoint.
    aim,
    /// To an agent that it avoids.
    neighbor,
    /// The edge of an obstacle within its reach.
    obstacle,
    /// A limit on its next velocity, which must end on the line's left. Only `orca` has those of neighbours.
    constraint
  };

  Kind kind;
  Float3 from;
  Float3 to;
};

/// Owns its agents, and moves them in steps.
///
/// Functions that return bool change nothing and return false for a stale id, whose agent has been removed, or for a
/// value that is out of range: not finite, beyond 1e9, negative where that has no meaning, or a radius, horizon or
/// priority below 1e-6.
///
/// Threads may call const functions at the same time. Any other call needs the crowd to itself.
class Crowd {
 public:
  /// An empty crowd. The options are copied, but not the obstacles that they point to.
  explicit Crowd(const CrowdOptions& options = {});
  /// Ids stay valid in the new crowd. The old one can only be assigned to or destroyed.
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  /// Makes room for this many agents in all, so that `add` need not allocate.
  void reserve(std::size_t agents);
  /// The agent prefers to stand until it is told otherwise. Returns nothing if a value is out of range.
  std::optional<AgentId> add(const AgentState& state, const AgentSettings& settings = {});
  /// Takes the agent out at once. Its id goes stale, and a later agent may get its `index`.
  bool remove(AgentId agent);
  /// Moves the agent at once, also through walls. It keeps its aim.
  bool set_state(AgentId agent, const AgentState& state);
  /// Sets the agent's height, and changes nothing else. It has no effect on a crowd that sets z to 0.
  bool set_z(AgentId agent, float z);
  /// Replaces all of the agent's settings, from its next decision on. It keeps its state and its aim.
  bool set_settings(AgentId agent, const AgentSettings& settings);
  /// Replaces only `AgentSettings::preferred_speed`, which is cheaper.
  bool set_preferred_speed(AgentId agent, float speed);
  /// Replaces `CrowdOptions::obstacles`, as when a door has moved. Null for none. The old map may then be freed.
  void set_obstacles(const ObstacleMap* obstacles);

  /// An agent has one *aim*, which each of the next three functions replaces. With this one, it keeps as near to the
  /// velocity as it can.
  bool set_preferred_velocity(AgentId agent, Float3 velocity);
  /// The agent heads straight for the goal; a WaypointGraph finds ways round obstacles. The first decision that brings
  /// it within `arrival_distance` lists it in `arrivals()`. It then stays at the goal.
  ///
  /// With any aim, one that stalls among others veers right, which breaks symmetric deadlocks. If it is still stalled a
  /// horizon later, in a narrow gap or against one who stays put, it presses past those who can move, into them by at
  /// most a fifth of a radius, and walks round those who cannot.
  bool set_goal(AgentId agent, Float3 goal, float arrival_distance);
  /// A goal whose arrival is not reported.
  bool head_for(AgentId agent, Float3 waypoint);

  /// Every agent chooses a velocity from the same old state, and then all move. `step_s` is positive and finite.
  /// The work is cut into jobs, which `parallel_for` may run on any threads and in any order.
  StepWork step(float step_s, const ParallelFor& parallel_for = one_by_one);
  /// Has an agent decide in the next `step_woken`, for a velocity that it will keep for at most `hold_s`.
  bool wake(AgentId agent, float hold_s);
  /// Only the woken agents decide, and they make the whole correction towards the others. All move.
  StepWork step_woken(float step_s, const ParallelFor& parallel_for = one_by_one);
  /// The agents that reached their goals in the last step. The span is valid until the next step or `restore`.
  [[nodiscard]] std::span<const AgentId> arrivals() const;

  /// The number of agents that are present.
  [[nodiscard]] std::size_t size() const;
  /// Whether the id names an agent that is present. Any id may be asked about.
  [[nodiscard]] bool contains(AgentId agent) const;
  /// As the last step or edit left it. The agent must be present.
  [[nodiscard]] AgentState state(AgentId agent) const;
  /// From 0 up to 1, and alike for agents that are near each other. Waking those together fills the SIMD lanes.
  /// The agent must be present.
  [[nodiscard]] float locality(AgentId agent) const;
  /// Appends the agents whose centres are closer than `distance`. With `keeps_z`, that is seen from above, among those
  /// within `floor_gap` of the centre.
  void agents_near(Float3 center, float distance, std::vector<AgentId>& found);
  /// Appends what the agent would take into account in a step of `step_s`. It changes no later result.
  bool debug_lines(AgentId agent, float step_s, std::vector<DebugLine>& lines);

  /// Replaces `bytes` with all that later results depend on, apart from the options and the obstacles. They are for
  /// this version of the library, on a machine of the same byte order.
  void save(std::vector<std::byte>& bytes) const;
  /// Goes back to a saved state: its ids are valid again, and the same calls give the same bits. Ids that were given
  /// out since will be given out again. Returns false and changes nothing if the bytes are damaged or cut short, or
  /// come from another version or from a crowd with another `avoidance` or `keeps_z`.
  bool restore(std::span<const std::byte> bytes);

  /// Checks the crowd's own invariants, for tests: ids and agents match, all states are finite, and the search tree
  /// holds every agent. False means a bug in the library. It takes linear time, and allocates.
  [[nodiscard]] bool validate() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
