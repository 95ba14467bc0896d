// The levels of detail that an entity can have, what each costs, and how boldly it cheats.
// After Sunshine-Hill, "Perceptually Driven Simulation", 2011.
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

/// Resources and count caps together.
inline constexpr std::size_t most_resources = 16;
/// By resource, in whole units of the caller's choice, so that sums are exact.
using Amounts = std::array<std::int64_t, most_resources>;

/// Audacities are from 0 to 1e9, and costs from 0 to 1e12.
struct DetailTerms {
  Unrealism audacity;
  Amounts cost{};
};

struct FeatureLevel {
  std::uint32_t feature = 0;
  std::uint32_t level = 0;
};

struct DetailPlan {
  /// At `when`, another feature must be at one of these levels.
  struct Requirement {
    FeatureLevel when;
    std::uint32_t needs_feature = 0;
    std::vector<std::uint32_t> needs_levels;
  };
  /// Counts in the frame in which a feature changes in this way. Changes that are not listed are free.
  struct Transition {
    FeatureLevel from;
    std::uint32_t to = 0;
    DetailTerms terms;
    bool is_forbidden = false;
  };
  /// Counts while both levels hold, as when an update rate multiplies the cost of steering.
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

  std::size_t resources = 1;
  /// The levels of each feature, in any order.
  std::vector<std::vector<DetailTerms>> features;
  std::vector<Requirement> requirements;
  std::vector<Transition> transitions;
  std::vector<Surcharge> surcharges;
  std::vector<Cap> caps;
};

struct PlanFault {
  enum class Kind : std::uint8_t { too_many_resources, out_of_range, no_combination, too_many_combinations };

  Kind kind;
  /// Those concerned, as far as they exist.
  std::vector<std::uint32_t> features;
};

/// Features that are linked form a group, and a solution is a level for each of them that obeys the requirements. An
/// entity has one solution for each group.
using Solution = std::uint16_t;

struct MenuTables;

/// A plan with its solutions listed. It is read-only and cheap to copy.
class DetailMenu {
 public:
  static constexpr std::size_t most_solutions = 4096;

  explicit DetailMenu(const DetailPlan& plan);

  /// A menu with a fault is of no further use.
  [[nodiscard]] const std::optional<PlanFault>& fault() const;
  [[nodiscard]] std::size_t groups() const;
  [[nodiscard]] std::size_t solutions_in(std::size_t group) const;
  /// The plan's resources, followed by one for each cap.
  [[nodiscard]] std::size_t resources() const;
  /// One amount for each of the plan's resources, with the caps put after them.
  [[nodiscard]] Amounts budgets(std::span<const std::int64_t> amounts) const;

  /// From a level for each feature to a solution for each group. Returns false if the levels break a requirement.
  [[nodiscard]] bool encode(std::span<const std::uint32_t> levels, std::span<Solution> solutions) const;
  [[nodiscard]] std::uint32_t level(std::span<const Solution> solutions, std::size_t feature) const;

 private:
  friend struct MenuTables;

  std::shared_ptr<const MenuTables> tables_;
};

}  // namespace lodbench::lod
