// Finds the prices that give the highest bound, which is the optimum if items could be split between options. It is the
// dual simplex method with a row for each resource. A step moves the prices along a ray that keeps the ties found so
// far, switches every item that it passes, and ends at the tie that balances one more row.
#pragma once

#include "core/src/trader/price_sweep.hpp"
#include "core/src/trader/ranking.hpp"

namespace lodbench::lod {

class PriceSimplex {
 public:
  struct Outcome {
    /// A ray had no end, and along it even the cheapest options cost more than the budgets are worth.
    bool is_infeasible = false;
    std::uint32_t steps = 0;
  };

  PriceSimplex(const MenuTables& tables, SweepKernels kernels);

  /// Starts from a sweep that is fresh, and brings its prices, options and excess up to date.
  Outcome solve(const Items& items, Sweep& sweep);

 private:
  /// What holds the prices in place in one direction.
  struct Anchor {
    enum class Kind : std::uint8_t { old_price, zero_price, tie };

    Kind kind;
    /// The resource; or the item, which ties between its own option and `option`.
    std::uint32_t index;
    std::uint32_t option = 0;
  };
  struct Tie {
    std::uint32_t option;
    float distance;
  };

  [[nodiscard]] double change_by(const Anchor& anchor, std::size_t resource) const;
  bool invert();
  void rebase_tied_items();
  [[nodiscard]] std::optional<std::size_t> row_to_leave() const;
  void aim(std::size_t row);
  [[nodiscard]] Tie next_tie(std::uint32_t item) const;
  [[nodiscard]] bool is_tied(std::uint32_t item, std::size_t except_row) const;
  /// Returns false if the ray has no end.
  bool step(std::size_t row);
  [[nodiscard]] bool ray_proves_infeasibility();
  void switch_to(std::uint32_t item, std::uint32_t option);

  const MenuTables& tables_;
  std::size_t rows_;
  SweepKernels kernels_;
  const Items* items_ = nullptr;
  Sweep* sweep_ = nullptr;

  std::array<Anchor, most_resources> anchors_{};
  /// Of the anchors' changes in usage, with each resource as a share of its room.
  std::array<Prices, most_resources> inverse_{};
  /// By row: how much of its anchor would balance the budgets.
  Prices values_{};
  Prices direction_{};
  Ray ray_;
  Ranking nearest_;
};

}  // namespace lodbench::lod
