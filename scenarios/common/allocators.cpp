#include "scenarios/common/allocators.hpp"

#include <algorithm>

namespace lodbench {
namespace {

class Audited final : public lod::Allocator {
 public:
  Audited(std::unique_ptr<Allocator> trader, std::unique_ptr<Allocator> auditor)
      : trader_(std::move(trader)), auditor_(std::move(auditor)) {}

  lod::Allocation allocate(const lod::AllocationFrame& frame, std::span<lod::Solution> solutions) override {
    before_.assign(solutions.begin(), solutions.end());
    lod::Allocation allocation = trader_->allocate(frame, solutions);
    if (allocation.feasibility != lod::Feasibility::feasible) return allocation;
    // The bound is for the problem that the trader solved.
    holds_.assign(frame.holds.begin(), frame.holds.end());
    if (allocation.broke_dwell) std::ranges::replace(holds_, lod::Hold::dwelling, lod::Hold::none);
    const double bound = auditor_->allocate({frame.criticality, holds_, frame.budgets}, before_).lower_bound;
    allocation.lower_bound = std::min(bound, allocation.risk);
    return allocation;
  }

 private:
  std::unique_ptr<Allocator> trader_;
  std::unique_ptr<Allocator> auditor_;
  std::vector<lod::Solution> before_;
  std::vector<lod::Hold> holds_;
};

}  // namespace

std::vector<Method> allocator_methods() {
  return {{"basic", "The talk's trader, which values every transition of every entity"},
          {"improved", "The talk's faster trader, which makes the same trades"},
          {"prices", "Prices the resources, and certifies how near the optimum it is"}};
}

std::unique_ptr<lod::Allocator> make_allocator(std::string_view method, const lod::DetailMenu& menu,
                                               const lod::PriceOptions& prices, std::uint32_t most_rounds,
                                               bool needs_bound) {
  if (method == "prices") return lod::make_price_allocator(menu, prices);
  auto trader = (method == "basic" ? lod::make_basic_trader : lod::make_improved_trader)(menu, most_rounds);
  if (!needs_bound) return trader;
  return std::make_unique<Audited>(std::move(trader), lod::make_price_allocator(menu, prices));
}

double gap_of(double risk, double lower_bound) {
  if (risk == 0) return 0;
  return lower_bound > 0 ? risk / lower_bound - 1 : 1;
}

}  // namespace lodbench
