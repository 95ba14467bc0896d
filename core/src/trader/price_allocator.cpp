// Lagrangian relaxation. The prices move until the items' own best choices nearly meet the budgets, and a search among
// the near ties does the rest. Every sweep gives a lower bound, so it knows when it is close enough to stop.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/src/trader/near_ties.hpp"
#include "core/src/trader/price_simplex.hpp"

namespace lodbench::lod {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// A price that falls by orders of magnitude in one step is left with few good digits, and needs another.
constexpr std::uint32_t most_solves = 4;
constexpr double frames_remembered = 256;
constexpr std::uint32_t first_width = 4;
constexpr std::uint32_t items_per_width = 8;
constexpr std::uint32_t rescue_width = 512;
/// Of width times items, in the search that is made when no allocation has been found.
constexpr std::uint32_t most_rescue_work = 1U << 21U;

class PriceAllocator final : public ItemAllocator {
 public:
  PriceAllocator(const DetailMenu& menu, const PriceOptions& options)
      : ItemAllocator(menu),
        options_(options),
        kernels_(sweep_kernels(options.uses_simd)),
        simplex_(tables(), kernels_) {
    assert(options.target_gap >= 0);
    options_.search_width = std::clamp(options.search_width, 1U, 1U << 16U);
    sweep_.charges.resize(tables().solutions.size());
    takers_.resize(tables().solutions.size());
  }

 private:
  void choose(Items& items, Allocation& allocation) override {
    items_ = &items;
    allocation_ = &allocation;
    risk_ = infinity;
    bound_ = 0;
    is_proven_infeasible_ = false;
    for (auto* column : {&sweep_.totals, &sweep_.margins}) column->resize(items.state.size());
    sweep_.options.resize(items.state.size());
    options_per_sweep_ = 0;
    for (const Items::Run& run : items.runs) options_per_sweep_ += std::uint64_t{run.count} * run.offer->worthy;

    move_prices();
    search_near_ties();
    if (risk_ == infinity) rescue();

    const Feasibility failure = is_proven_infeasible_ ? Feasibility::proven_infeasible : Feasibility::none_found;
    allocation.feasibility = risk_ < infinity ? Feasibility::feasible : failure;
    allocation.lower_bound = risk_ < infinity ? items.held_risk + bound_ : 0;
    usual_bound_ += (allocation.lower_bound - usual_bound_) / frames_remembered;
    // Prices that chased a budget that cannot be met are no guide to the next frame.
    if (risk_ == infinity) sweep_.prices = {};
  }

  [[nodiscard]] std::size_t resources() const { return tables().resources; }
  [[nodiscard]] double good_enough_risk() const {
    return bound_ + options_.target_gap * std::max(items_->held_risk + bound_, usual_bound_ / 2);
  }
  [[nodiscard]] bool is_settled() const { return is_proven_infeasible_ || risk_ <= good_enough_risk(); }
  [[nodiscard]] double wealth() const {
    double sum = 0;
    for (std::size_t k = 0; k < resources(); ++k) sum += sweep_.prices[k] * items_->size_of(k);
    return sum;
  }

  void move_prices() {
    // A resource that cannot run out is free.
    for (std::size_t k = 0; k < resources(); ++k) {
      std::int64_t most = 0;
      for (const Items::Run& run : items_->runs) most += run.count * run.offer->dearest[k];
      if (most <= items_->room[k]) sweep_.prices[k] = 0;
    }
    sweep();
    for (std::uint32_t solves = 0; solves < most_solves && !is_settled(); ++solves) {
      const double wealth_before = wealth();
      const PriceSimplex::Outcome outcome = simplex_.solve(*items_, sweep_);
      count_passes(outcome.steps);
      is_proven_infeasible_ = outcome.is_infeasible && risk_ == infinity;
      if (wealth() >= 1e-2 * wealth_before) return sweep_and_keep_ties();
      sweep();
    }
  }

  /// A sweep would settle all ties in one way, and the simplex method has settled them so that they balance.
  void sweep_and_keep_ties() {
    balanced_.assign(sweep_.options.begin(), sweep_.options.end());
    sweep(false);
    for (std::uint32_t item = 0; item < items_->count; ++item) {
      if (balanced_[item] == sweep_.options[item]) continue;
      const float regret = sweep_.total(tables(), items_->criticality(item), balanced_[item]) - sweep_.totals[item];
      if (regret <= 4e-6F * sweep_.totals[item]) {
        sweep_.options[item] = balanced_[item];
        sweep_.rounding += regret;
      } else {
        tables().add_cost(sweep_.excess, balanced_[item], -1);
        tables().add_cost(sweep_.excess, sweep_.options[item], 1);
      }
    }
  }

  void count_passes(std::uint32_t passes) {
    allocation_->rounds += passes;
    allocation_->evaluations += passes * options_per_sweep_;
  }

  void sweep(bool needs_usage = true) {
    assert(std::ranges::all_of(sweep_.prices, [](double price) { return price >= 0; }));
    price_options(tables(), *items_, sweep_.prices, sweep_.charges);
    for (const Items::Run& run : items_->runs) kernels_.choose(tables(), *items_, run, sweep_);
    count_passes(1);
    // Four sums go side by side, so that none waits.
    std::array<double, 4> sums{};
    std::fill_n(sweep_.totals.begin() + items_->count, sums.size(), 0.0F);
    for (std::size_t item = 0; item < items_->count; item += sums.size()) {
      for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += sweep_.totals[item + lane];
    }
    sweep_.bound = sums[0] + sums[1] + sums[2] + sums[3];
    sweep_.rounding = 4e-7 * sweep_.bound;
    for (std::size_t k = 0; k < resources(); ++k)
      sweep_.bound -= sweep_.prices[k] * static_cast<double>(items_->room[k]);
    bound_ = std::max(bound_, sweep_.bound - sweep_.rounding);
    if (needs_usage) tally_usage();
  }

  void tally_usage() {
    for (std::uint32_t item = 0; item < items_->count; ++item) ++takers_[sweep_.options[item]][item % 4];
    for (std::size_t k = 0; k < resources(); ++k) sweep_.excess[k] = -items_->room[k];
    for (const Items::Run& run : items_->runs) {
      for (std::uint32_t option = run.offer->first; option < run.offer->first + run.offer->worthy; ++option) {
        const std::array<std::uint32_t, 4> counts = std::exchange(takers_[option], {});
        tables().add_cost(sweep_.excess, option, counts[0] + counts[1] + counts[2] + counts[3]);
      }
    }
    double risk = sweep_.bound;
    for (std::size_t k = 0; k < resources(); ++k) risk -= sweep_.prices[k] * static_cast<double>(sweep_.excess[k]);
    if (!fits(sweep_.excess, {}) || risk >= risk_) return;
    std::copy_n(sweep_.options.begin(), items_->count, items_->options.begin());
    note_answer(risk);
  }

  /// At high prices, the rounding in the totals can drown the risk, which is then added up anew.
  void note_answer(double estimate) {
    risk_ = estimate;
    if (sweep_.rounding < 1e-5 * estimate) return;
    risk_ = 0;
    for (std::uint32_t item = 0; item < items_->count; ++item)
      risk_ += risk_of(items_->criticality(item), tables().audacities[items_->options[item]]);
  }

  /// A search that leaves nothing out is a proof.
  void search(std::uint32_t width, double repair_rate, std::uint32_t most_items = 0) {
    if (is_settled()) return;
    const NearTieSearch::Outcome outcome = near_ties_.search(
        tables(), *items_, sweep_, risk_ - sweep_.bound,
        {width, std::max(most_items, width * items_per_width), repair_rate, good_enough_risk() - sweep_.bound});
    allocation_->evaluations += outcome.evaluations;
    if (outcome.gap) note_answer(sweep_.bound + *outcome.gap);
    if (!outcome.is_exhaustive) return;
    is_proven_infeasible_ = risk_ == infinity;
    if (risk_ < infinity) bound_ = std::max(bound_, risk_ - 3 * sweep_.rounding);
  }

  void search_near_ties() {
    search(std::min(options_.search_width, first_width), 0.4);
    if (risk_ == infinity) search(first_width, 2, items_->count);
    if (options_.search_width > first_width) search(options_.search_width, 0.3);
    if (options_.search_width <= 4 * first_width) return;
    for (const double repair_rate : {1.0, 0.1}) search(options_.search_width, repair_rate);
  }

  /// Cares for little but the budgets.
  void rescue() {
    const std::uint32_t width =
        std::clamp(most_rescue_work / (items_->count + 1), first_width, std::max(rescue_width, options_.search_width));
    if (take_cheapest()) {
      for (const double repair_rate : {2.0, 100.0})
        search(std::min(width, 4 * first_width), repair_rate, items_->count);
      return;
    }
    for (const double repair_rate : {1e3, 1.0}) {
      if (risk_ == infinity) search(width, repair_rate, items_->count);
    }
  }

  /// Gives each item the option that takes the least share of the budgets. Returns whether that fits.
  bool take_cheapest() {
    Amounts usage{};
    for (const Items::Run& run : items_->runs) {
      std::pair<double, std::uint32_t> cheapest{infinity, 0};
      for (std::uint32_t option = run.offer->first; option < run.offer->first + run.offer->worthy; ++option) {
        double share = 0;
        for (std::size_t k = 0; k < resources(); ++k)
          share += static_cast<double>(tables().cost(option)[k]) / items_->size_of(k);
        cheapest = std::min(cheapest, {share, option});
      }
      std::fill_n(items_->options.begin() + run.first, run.count, cheapest.second);
      tables().add_cost(usage, cheapest.second, run.count);
    }
    if (fits(usage, items_->room)) note_answer(0);
    return risk_ < infinity;
  }

  PriceOptions options_;
  SweepKernels kernels_;
  PriceSimplex simplex_;
  NearTieSearch near_ties_;
  /// Its prices last from frame to frame.
  Sweep sweep_;
  double usual_bound_ = 0;

  // The rest is for one frame.
  Items* items_ = nullptr;
  Allocation* allocation_ = nullptr;
  std::uint64_t options_per_sweep_ = 0;
  /// That of the items' options, once they fit.
  double risk_ = infinity;
  double bound_ = 0;
  bool is_proven_infeasible_ = false;
  std::vector<std::uint32_t> balanced_;
  std::vector<std::array<std::uint32_t, 4>> takers_;
};

}  // namespace

std::unique_ptr<Allocator> make_price_allocator(const DetailMenu& menu, const PriceOptions& options) {
  return std::make_unique<PriceAllocator>(menu, options);
}

}  // namespace lodbench::lod
