// What each level of the market costs, and how boldly it cheats. Every policy chooses by the same terms.
#pragma once

#include <string_view>

#include "lodbench/detail_menu.hpp"
#include "scenarios/market/skeleton.hpp"
#include "scenarios/market/work.hpp"

namespace lodbench::market {

inline constexpr std::array<std::string_view, 4> resource_names{"cpu", "memory", "network", "paths"};
using Usage = std::array<std::int64_t, resource_names.size()>;

enum class Audacities : std::uint8_t {
  /// Those of release 1.0, which take each halving of the update rate for a further loss.
  declared,
  /// The faults for each person in view when everyone is at that level, split among the kinds of unrealism.
  measured
};

class Terms {
 public:
  /// `skeleton` is null without animation. Without `measured_ns`, the costs of cpu are the declared ones.
  Terms(Audacities audacities, const Skeleton* skeleton, const WorkAmounts* measured_ns);

  /// How many of `Levels::indices` are in use.
  [[nodiscard]] std::size_t features() const { return bones_.empty() ? 4 : 5; }
  [[nodiscard]] Levels fullest(bool is_person) const;
  /// All that a person who exists can be at.
  [[nodiscard]] std::vector<Levels> levels_of_people() const;

  /// What a frame at these levels costs in each resource, and what the frame of coming to exist costs on top.
  [[nodiscard]] Usage cost_of(Levels levels) const;
  [[nodiscard]] const Usage& creation_cost(bool is_person) const {
    return is_person ? person_creation_ : parked_creation_;
  }
  /// What one pose takes of cpu, in a market with animation.
  [[nodiscard]] std::int64_t pose_cost(Bones level) const { return bones_[index(level)].per_update[0]; }
  /// As one number, for a policy that treats everybody alike.
  [[nodiscard]] float audacity_of(Levels levels) const;

  /// `resources` are indices into `resource_names`. `memory_weight` scales the audacity of dropping what the viewers
  /// remember.
  [[nodiscard]] lod::DetailPlan plan(std::span<const std::size_t> resources, float memory_weight) const;
  /// For a menu that was made from that plan.
  [[nodiscard]] Levels levels_of(const lod::DetailMenu& menu, std::span<const lod::Solution> solutions) const;

 private:
  struct OfLevel {
    lod::Unrealism audacity;
    Usage per_frame{};
    Usage per_update{};
  };
  class PlanMaker;

  void take_measured_audacities();
  void take_measured_costs(const WorkAmounts& nanoseconds);

  /// By level, with the unused one last.
  std::vector<OfLevel> existence_;
  std::vector<OfLevel> locomotion_;
  std::vector<OfLevel> goals_;
  std::vector<OfLevel> rate_;
  std::vector<OfLevel> bones_;
  /// The weight of an update rate's long-term audacity in `audacity_of`.
  float walking_share_ = 0;
  Usage person_creation_{200, 0, 48, 0};
  Usage parked_creation_{20, 0, 48, 0};
};

}  // namespace lodbench::market
