// The market as its parameters describe it. Entities are the people, and then the parked things.
#pragma once

#include "lodbench/trader.hpp"
#include "scenarios/market/grounds.hpp"
#include "scenarios/market/ladder.hpp"

namespace lodbench::market {

struct BudgetChange {
  double at_s = 0;
  double factor = 1;
};

struct Scene {
  [[nodiscard]] std::uint32_t entities() const { return people + parked; }
  /// One for each of `resources`.
  void budgets_at(double time_s, std::vector<std::int64_t>& amounts) const;

  std::shared_ptr<const Grounds> grounds;
  std::uint32_t people = 0;
  std::uint32_t parked = 0;
  std::uint32_t viewers = 1;
  lod::Viewer lens;
  Timeline timeline;
  /// Null without animation.
  std::shared_ptr<const Skeleton> skeleton;
  /// In nanoseconds, if a file gives them.
  std::optional<WorkAmounts> costs;
  Terms terms;

  /// Those that have a budget, as indices into `resource_names`.
  std::vector<std::size_t> resources;
  std::vector<double> budgets;
  /// By rising time.
  std::vector<BudgetChange> budget_changes;
  /// The frames between two choices: of a trader, and of a distance method.
  std::uint32_t trade_every = 1;
  std::uint32_t ladder_every = 1;

  lod::DetailMenu menu;
  lod::TraderOptions trader;
  lod::LookSettings look;
  lod::PriceOptions prices;
  LadderSettings ladder;
};

/// With `work_table`, the tables of records that a simulation can give.
TableInfo frames_table();

/// The kind of work that a method's choosing is. `full` does none.
Work choices_of(std::string_view method);

std::optional<Scene> read_scene(const Record& params, SharedInputs& shared, Problems& problems);
std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed);

}  // namespace lodbench::market
