// Seeded journeys on a mesh, and the account of how a crowd walks them.
#pragma once

#include "runners/microbench/navigation/walkers.hpp"

namespace lodbench::microbench {

/// Starts and goals are spread evenly over the largest island. No two agents touch at the start, so a small level may
/// get fewer than `count`.
std::vector<Journey> draw_journeys(const navigation::NavMesh& mesh, std::size_t count, std::uint64_t seed);

/// An agent leaves when it is within a metre of its goal. Only the crowd's own calls are timed.
class Walk {
 public:
  Walk(std::unique_ptr<Walkers> walkers, std::span<const Journey> journeys);

  /// Takes a second's steps, unless all have arrived.
  void walk_a_second();

  [[nodiscard]] std::size_t arrived() const { return journeys_.size() - present_.size(); }
  [[nodiscard]] double cpu_s() const { return cpu_s_; }
  [[nodiscard]] double agent_steps() const { return agent_steps_; }
  /// Those who are still on their way count with the time so far.
  [[nodiscard]] double mean_journey_s() const {
    return agent_steps_ * walk_step_s / static_cast<double>(journeys_.size());
  }
  /// Of the agents looked at each second, the share whose centre was nearer to another's than 1.5 radii.
  [[nodiscard]] double overlap_share() const { return overlapping_ / std::max(looked_at_, 1.0); }

 private:
  void count_overlaps();

  std::unique_ptr<Walkers> walkers_;
  std::span<const Journey> journeys_;
  std::vector<std::size_t> present_;
  double cpu_s_ = 0;
  double agent_steps_ = 0;
  double looked_at_ = 0;
  double overlapping_ = 0;
};

}  // namespace lodbench::microbench
