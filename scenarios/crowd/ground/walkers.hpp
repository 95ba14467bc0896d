// The agents that are simulated in full, and how they find their way over their kind of ground.
#pragma once

#include <memory>
#include <optional>

#include "scenarios/crowd/scene.hpp"

namespace lodbench::crowd {

/// Within this time of its aim, an agent of a Crowd slows down in proportion to the distance.
inline constexpr float goal_approach_s = 1;

/// Agents are named by their numbers among the layout's members.
class Walkers {
 public:
  explicit Walkers(const Scene& scene) : scene_(scene), ids_(scene.layout.members.size()) {}
  virtual ~Walkers() = default;

  /// On a level, the position must be on the mesh.
  virtual void add(std::uint32_t member, const lod::AgentState& state, const lod::AgentSettings& settings) = 0;
  virtual void remove(std::uint32_t member) = 0;
  /// Its arrival is reported once.
  virtual void set_goal(std::uint32_t member, lod::Float3 goal) = 0;
  /// Lets a member look for its next waypoint, if it has not done so lately.
  virtual void steer(std::uint32_t /*member*/, std::uint64_t /*frames_done*/) {}
  /// Whether `steer` has anything to do.
  [[nodiscard]] virtual bool needs_steering() const { return false; }
  virtual void set_door_open(std::uint32_t /*door*/, bool /*is_open*/) {}

  /// Unless `all_decide`, only those decide who were woken through `crowd()`.
  virtual lod::StepWork step(float step_s, bool all_decide, const ParallelFor& parallel_for) = 0;
  [[nodiscard]] virtual std::span<const lod::AgentId> arrivals() const = 0;
  /// Lines of sight tested, or portals searched, for routes.
  [[nodiscard]] virtual std::uint64_t search_work() const = 0;

  /// For states, speeds and neighbours, and to wake agents.
  [[nodiscard]] virtual lod::Crowd& crowd() = 0;
  [[nodiscard]] bool contains(std::uint32_t member) const { return ids_[member].generation != 0; }
  [[nodiscard]] lod::AgentId id_of(std::uint32_t member) const { return ids_[member]; }
  [[nodiscard]] std::uint32_t member_of(lod::AgentId agent) const { return members_[agent.index]; }

 protected:
  void set_member_of(lod::AgentId agent, std::uint32_t member) {
    if (agent.index >= members_.size()) members_.resize(agent.index + 1);
    members_[agent.index] = member;
  }

  const Scene& scene_;
  std::vector<lod::AgentId> ids_;

 private:
  /// By AgentId::index.
  std::vector<std::uint32_t> members_;
};

/// `scene` must outlive these.
std::unique_ptr<Walkers> polygon_walkers(const Scene& scene, bool uses_simd);
std::unique_ptr<Walkers> level_walkers(const Scene& scene, bool uses_simd);

}  // namespace lodbench::crowd
