// The talk's trader: buy the most valuable upgrades until a resource is overspent, sell the least harmful downgrades
// until none is, and keep the round if the risk fell. Its two forms differ only in how they rank the items.
#pragma once

#include <algorithm>
#include <utility>

#include "core/src/trader/item_allocator.hpp"
#include "core/src/trader/ranking.hpp"

namespace lodbench::lod {

/// Buying or selling, with each resource weighted by its scarcity.
struct Phase {
  bool buys = true;
  /// They add up to 1.
  std::array<float, most_resources> weights{};

  friend bool operator==(const Phase&, const Phase&) = default;
};

/// The value of a transition is the dot product of this with the criticality: the fall in risk for each unit of
/// weighted cost. Nothing if the phase does not allow it.
inline std::optional<Unrealism> yield_of(const MenuTables& tables, const Phase& phase, std::uint32_t from,
                                         std::uint32_t to) {
  // An upgrade that costs nothing comes before all others.
  constexpr float least_cost = 1e-9F;
  float cost = 0;
  for (std::size_t k = 0; k < tables.resources; ++k) {
    const std::int64_t more = tables.cost(to)[k] - tables.cost(from)[k];
    if (!phase.buys && more > 0) return std::nullopt;
    // What a purchase frees of one resource does not pay for what it takes of another.
    cost += phase.weights[k] * static_cast<float>(phase.buys ? std::max<std::int64_t>(more, 0) : more);
  }
  if (!phase.buys && cost >= 0) return std::nullopt;
  const float per_cost = 1 / std::max(phase.buys ? cost : -cost, least_cost);
  const Unrealism before = tables.audacities[from];
  const Unrealism after = tables.audacities[to];
  return Unrealism{(before.state - after.state) * per_cost, (before.discontinuity - after.discontinuity) * per_cost,
                   (before.long_term - after.long_term) * per_cost};
}

class RoundTrader : public ItemAllocator {
 protected:
  struct Pick {
    std::uint32_t option;
    float value;
  };

  RoundTrader(const DetailMenu& menu, std::uint32_t most_rounds) : ItemAllocator(menu), most_rounds_(most_rounds) {}

  /// Ranks the items that may trade by the value of their best transition.
  virtual Ranking& ranking_for(const Phase& phase) = 0;
  virtual void on_new_frame() {}
  /// The item's option, or whether it may trade, has changed.
  virtual void on_change(std::uint32_t /*item*/) {}

  [[nodiscard]] const Items& items() const { return *items_; }
  [[nodiscard]] const Offer& offer_of(std::uint32_t item) const { return *offers_[item]; }
  [[nodiscard]] bool may_trade(std::uint32_t item, const Phase& phase) const {
    return has_traded_[item] == 0 && (!phase.buys || is_refused_[item] == 0);
  }
  void count_evaluations(std::uint64_t count) { evaluations_ += count; }
  /// Looks at all of its transitions.
  std::optional<Pick> best_transition(std::uint32_t item, const Phase& phase);

 private:
  struct Trade {
    std::uint32_t item;
    std::uint32_t from;
    std::uint32_t to;
  };

  void choose(Items& items, Allocation& allocation) final;
  [[nodiscard]] bool is_overspent() const { return !fits(usage_, items_->room); }
  [[nodiscard]] Phase phase_for(bool buys) const;
  void move(std::uint32_t item, std::uint32_t option);
  bool trade_once(Ranking& ranking, const Phase& phase);
  void sell();
  void play_rounds(Allocation& allocation);
  bool play_round(std::uint32_t& refusals);
  void end_round();

  std::uint32_t most_rounds_;
  Items* items_ = nullptr;
  std::vector<const Offer*> offers_;
  std::vector<std::uint8_t> has_traded_;
  std::vector<Trade> trades_;
  /// Those whose purchase could not be paid for. They buy no more in this frame.
  std::vector<std::uint8_t> is_refused_;
  Amounts usage_{};
  std::uint64_t evaluations_ = 0;
};

}  // namespace lodbench::lod
