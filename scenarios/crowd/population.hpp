// The agents of one run, with their comings and goings, speeds and goals. How they are moved is up to a Mover.
#pragma once

#include "scenarios/crowd/ground/terrain.hpp"
#include "scenarios/crowd/ground/walkers.hpp"

namespace lodbench::crowd {

class Population {
 public:
  static constexpr std::uint64_t never = ~std::uint64_t{0};

  Population(const Scene& scene, Seed seed, bool uses_simd, bool agents_avoid);

  /// Moves the doors that are due once this many frames are done, and returns whether there were any.
  bool move_doors(std::uint64_t frames_done);
  /// Returns the members that start then. They are present and have their goals, but are not yet among the walkers.
  std::span<const std::uint32_t> admit(std::uint64_t frames_done);
  [[nodiscard]] lod::AgentState start_of(std::uint32_t member) const;
  /// Adds a member that is present to the walkers, with its settings and its aim.
  /// With a `stage` it heads for that, and the caller must give it its goal before it arrives there.
  void embody(std::uint32_t member, const lod::AgentState& state, std::optional<lod::Float3> stage = {});
  void steer_all(std::uint64_t frames_done);
  /// Records an arrival, and gives a wanderer its next goal.
  void note_arrival(std::uint32_t member, std::uint64_t frames_done);
  /// The same for all those of the walkers' last step.
  void note_arrivals(std::uint64_t frames_done);
  /// Removes those that leave on the arrivals just noted, and returns them.
  std::span<const std::uint32_t> dismiss();

  [[nodiscard]] Walkers& walkers() { return *walkers_; }
  [[nodiscard]] Terrain& terrain() { return *terrain_; }
  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
  [[nodiscard]] const navigation::DoorStates& doors() const { return doors_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(trips_.size()); }
  [[nodiscard]] bool is_present(std::uint32_t member) const { return trips_[member].is_present; }
  [[nodiscard]] lod::Float3 goal_of(std::uint32_t member) const { return trips_[member].goal; }
  /// What this seed makes of the speed that its kind prefers, as a factor.
  [[nodiscard]] float pace_of(std::uint32_t member) const { return paces_.empty() ? 1 : paces_[member]; }
  /// Its speed when nothing is in the way.
  [[nodiscard]] float free_speed_of(std::uint32_t member) const;
  /// The frames done at its first arrival, or `never`.
  [[nodiscard]] std::uint64_t arrival_frame(std::uint32_t member) const { return trips_[member].arrival_frame; }
  [[nodiscard]] double arrived_share() const;
  /// Whether there are goals, all are reached, and nobody wanders on.
  [[nodiscard]] bool is_done() const { return with_goal_ > 0 && arrived_ == with_goal_ && !has_wanderers_; }
  [[nodiscard]] std::uint64_t search_work() const { return walkers_->search_work() + terrain_->search_work(); }

 private:
  struct Trip {
    std::uint64_t arrival_frame = never;
    std::uint64_t goals_drawn = 0;
    lod::Float3 goal;
    bool is_present = false;
  };

  void draw_paces();
  void pick_goal(std::uint32_t member);

  const Scene& scene_;
  Seed seed_;
  bool agents_avoid_;
  std::unique_ptr<Terrain> terrain_;
  std::unique_ptr<Walkers> walkers_;
  std::vector<Trip> trips_;
  /// Empty if all are 1.
  std::vector<float> paces_;
  /// By start, and how many of them have been admitted.
  std::vector<std::uint32_t> entry_order_;
  std::size_t admitted_ = 0;
  std::vector<std::uint32_t> leaving_;
  std::vector<std::uint32_t> dismissed_;
  navigation::DoorStates doors_;
  std::size_t door_moves_done_ = 0;
  std::uint32_t with_goal_ = 0;
  std::uint32_t arrived_ = 0;
  bool has_wanderers_ = false;
};

}  // namespace lodbench::crowd
