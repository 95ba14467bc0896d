// Whatever chooses the levels. It sees where everything is and where the viewers look, and never the score.
#pragma once

#include "scenarios/market/people.hpp"

namespace lodbench::market {

struct LevelChange {
  std::uint32_t entity;
  Levels levels;
};

struct Situation {
  const People& people;
  std::span<const lod::Viewer> viewers;
  std::span<const std::int64_t> budgets;
  /// Since the last decision.
  float elapsed_s;
};

struct Decision {
  std::vector<LevelChange> changes;
  /// From a trader.
  std::optional<lod::Allocation> allocation;
};

class Policy {
 public:
  virtual ~Policy() = default;

  /// `decision` comes in without changes.
  virtual void decide(const Situation& now, Decision& decision) = 0;
  /// The entities that the last decision considered.
  [[nodiscard]] virtual std::span<const std::uint32_t> active() const = 0;
};

std::unique_ptr<Policy> make_trading_policy(const Scene& scene, std::unique_ptr<lod::Allocator> allocator);
/// `distance`, `distance_fill` or `frustum_fill`.
std::unique_ptr<Policy> make_ladder_policy(const Scene& scene, std::string_view method);
/// Draws levels at random, whatever the budgets.
std::unique_ptr<Policy> make_survey_policy(const Scene& scene);

}  // namespace lodbench::market
