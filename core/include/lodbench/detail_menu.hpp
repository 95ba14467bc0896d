// The levels of detail that an entity can have, what each costs, and how boldly it cheats.
// After Sunshine-Hill, "Perceptually Driven Simulation", 2011.
//
// A *feature* is something that can be simulated more or less well, such as steering, and its *levels* are the ways to
// do so. A *resource* is something that levels cost, such as time or memory. All three are numbered from 0. Describe
// them in a `DetailPlan`, and make a `DetailMenu` of that once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace lodbench::lod {

/// A weight for each kind of unrealism: an entity's criticality, or a level's audacity. Their dot product is a risk,
/// -ln(1 - p) for a chance p of being noticed, so risks add.
struct Unrealism {
  /// It looks wrong now.
  float state = 0;
  /// It is not as the viewer left it.
  float discontinuity = 0;
  /// It looks wrong to someone who keeps watching.
  float long_term = 0;

  friend bool operator==(Unrealism, Unrealism) = default;
  friend Unrealism operator+(Unrealism a, Unrealism b) {
    return {a.state + b.state, a.discontinuity + b.discontinuity, a.long_term + b.long_term};
  }
  friend float dot(Unrealism a, Unrealism b) {
    return a.state * b.state + a.discontinuity * b.discontinuity + a.long_term * b.long_term;
  }
};

/// The most resources and caps that a plan may have together.
inline constexpr std::size_t most_resources = 16;
/// By resource, in whole units of the caller's choice, so that sums are exact.
using Amounts = std::array<std::int64_t, most_resources>;

/// What a level offers: how boldly it cheats, with weights from 0 to 1e9, and what it costs in each frame, from 0 to
/// 1e12 of each resource.
struct DetailTerms {
  Unrealism audacity;
  Amounts cost{};
};

/// Names `DetailPlan::features[feature][level]`.
struct FeatureLevel {
  std::uint32_t feature = 0;
  std::uint32_t level = 0;
};

/// The features, and the rules between them. Every entity has one level of each feature.
struct DetailPlan {
  /// At `when`, another feature must be at one of these levels.
  struct Requirement {
    FeatureLevel when;
    std::uint32_t needs_feature = 0;
    std::vector<std::uint32_t> needs_levels;
  };
  /// Its terms are added in the one frame in which a feature goes from one level to another, such as the cost of
  /// loading a mesh. Changes that are not listed are free.
  struct Transition {
    FeatureLevel from;
    std::uint32_t to = 0;
    DetailTerms terms;
    bool is_forbidden = false;
  };
  /// Its terms are added while both levels hold, as when an update rate multiplies the cost of steering.
  struct Surcharge {
    FeatureLevel first;
    FeatureLevel second;
    DetailTerms terms;
  };
  /// No more entities than this may be at the level.
  struct Cap {
    FeatureLevel at;
    std::uint32_t most = 0;
  };

  /// How many entries of each `cost` are in use.
  std::size_t resources = 1;
  /// The levels of each feature, in any order. A feature has at least one.
  std::vector<std::vector<DetailTerms>> features;
  std::vector<Requirement> requirements;
  std::vector<Transition> transitions;
  std::vector<Surcharge> surcharges;
  std::vector<Cap> caps;
};

/// Why a plan cannot be used.
struct PlanFault {
  enum class Kind : std::uint8_t {
    /// The resources and caps are more than `most_resources`.
    too_many_resources,
    /// A number is outside its range, or a rule names a level that does not exist.
    out_of_range,
    /// No choice of levels meets all of the requirements.
    no_combination,
    /// Linked features have more than `DetailMenu::most_solutions` combinations, or too many changes between them.
    too_many_combinations
  };

  Kind kind;
  /// The features that the fault concerns, as far as they exist.
  std::vector<std::uint32_t> features;
};

/// Features that a requirement or a surcharge links form a *group*. A solution is the number of one allowed combination
/// of a group's levels. An entity has one solution for each group.
using Solution = std::uint16_t;

struct MenuTables;

/// A plan with its solutions listed. It never changes, so threads may share it. Copies are cheap, and share the lists.
class DetailMenu {
 public:
  /// In one group.
  static constexpr std::size_t most_solutions = 4096;

  /// Checks the plan and lists its solutions, which is too slow for every frame. It keeps no reference to the plan.
  explicit DetailMenu(const DetailPlan& plan);

  /// Empty if the plan was sound. Look at it first: no other function may be called on a menu with a fault.
  [[nodiscard]] const std::optional<PlanFault>& fault() const;
  /// How many groups the features form, and so how many solutions an entity has.
  [[nodiscard]] std::size_t groups() const;
  /// How many combinations of levels a group allows.
  [[nodiscard]] std::size_t solutions_in(std::size_t group) const;
  /// How many entries of an `Amounts` are in use: the plan's resources, followed by one for each cap.
  [[nodiscard]] std::size_t resources() const;
  /// Takes one amount for each of the plan's resources, and returns them with the caps' limits put after them.
  [[nodiscard]] Amounts budgets(std::span<const std::int64_t> amounts) const;

  /// Takes a level for each feature, and writes a solution for each group into the caller's `solutions`. Returns false
  /// if there are more or fewer levels, if one does not exist, or if they break a requirement.
  [[nodiscard]] bool encode(std::span<const std::uint32_t> levels, std::span<Solution> solutions) const;
  /// The reverse: the level of one feature, from one entity's solutions.
  [[nodiscard]] std::uint32_t level(std::span<const Solution> solutions, std::size_t feature) const;

 private:
  friend struct MenuTables;

  std::shared_ptr<const MenuTables> tables_;
};

}  // namespace lodbench::lod
