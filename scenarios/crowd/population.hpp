// The agents of one run, with their comings and goings, goals and routes. How they are moved is up to a Mover.
#pragma once

#include <optional>

#include "lodbench/waypoints.hpp"
#include "scenarios/crowd/scene.hpp"

namespace lodbench::crowd {

class Population {
 public:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  Population(const Scene& scene, Seed seed, bool uses_simd, bool agents_avoid);

  /// Adds the members that start once this many frames are done, and returns them.
  std::span<const std::uint32_t> admit(std::uint64_t frames_done);
  /// Lets a member look for its next waypoint, if it has not done so lately.
  void steer(std::uint32_t member, std::uint64_t frames_done);
  void steer_all(std::uint64_t frames_done);
  /// Records the arrivals of the crowd's last step, and gives wanderers their next goals.
  void note_arrivals(std::uint64_t frames_done);
  /// Removes those that leave on the arrivals just noted, and returns them.
  std::span<const std::uint32_t> dismiss();

  [[nodiscard]] lod::Crowd& crowd() { return crowd_; }
  [[nodiscard]] const lod::Crowd& crowd() const { return crowd_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ids_.size()); }
  [[nodiscard]] bool is_present(std::uint32_t member) const { return ids_[member].generation != 0; }
  [[nodiscard]] lod::AgentId id_of(std::uint32_t member) const { return ids_[member]; }
  [[nodiscard]] std::uint32_t member_of(lod::AgentId agent) const { return members_[agent.index]; }
  /// The frames done at its first arrival, or `never`.
  [[nodiscard]] std::uint64_t arrival_frame(std::uint32_t member) const { return trips_[member].arrival_frame; }
  [[nodiscard]] double arrived_share() const;
  /// Whether there are goals, all are reached, and nobody wanders on.
  [[nodiscard]] bool is_done() const { return with_goal_ > 0 && arrived_ == with_goal_ && !has_wanderers_; }
  [[nodiscard]] std::uint64_t sight_tests() const { return graph_ ? graph_->sight_tests() : 0; }

 private:
  struct Trip {
    std::uint64_t arrival_frame = never;
    std::uint64_t goals_drawn = 0;
  };
  struct Navigator {
    lod::Route route;
    std::uint64_t next_look_frame = 0;
    std::uint64_t failures = 0;
  };

  void add(std::uint32_t member);
  void head_for_goal(std::uint32_t member, lod::Float3 goal);
  void pick_goal(std::uint32_t member);

  const Scene& scene_;
  Seed seed_;
  bool agents_avoid_;
  lod::Crowd crowd_;
  std::vector<lod::AgentId> ids_;
  /// By AgentId::index.
  std::vector<std::uint32_t> members_;
  std::vector<Trip> trips_;
  /// By start, and how many of them have been added.
  std::vector<std::uint32_t> entry_order_;
  std::size_t admitted_ = 0;
  std::vector<std::uint32_t> leaving_;
  std::vector<std::uint32_t> dismissed_;
  std::optional<lod::WaypointGraph> graph_;
  std::vector<Navigator> navigators_;
  std::uint32_t with_goal_ = 0;
  std::uint32_t arrived_ = 0;
  bool has_wanderers_ = false;
};

}  // namespace lodbench::crowd
