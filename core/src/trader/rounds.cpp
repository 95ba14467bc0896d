// The talk's trader: buy the most valuable upgrades until a resource is overspent, sell the least harmful downgrades
// until none is, and keep the round if the risk fell. Its two forms differ only in how they rank the items.
#include <utility>

#include "core/src/trader/appraiser.hpp"

namespace lodbench::lod {
namespace {

/// The talk stops at the first round that does not pay, which lets one dear upgrade block all others.
constexpr std::uint32_t refusals_per_resource = 2;

class RoundTrader final : public ItemAllocator {
 public:
  RoundTrader(const DetailMenu& menu, std::uint32_t most_rounds, Appraiser::Scope scope)
      : ItemAllocator(menu), most_rounds_(most_rounds), appraiser_(tables(), scope) {}

 private:
  struct Trade {
    std::uint32_t item;
    std::uint32_t from;
    std::uint32_t to;
  };

  void choose(Items& items, Allocation& allocation) override;
  [[nodiscard]] bool is_overspent() const { return !fits(usage_, items_->room); }
  [[nodiscard]] Phase phase_for(bool buys) const;
  void move(std::uint32_t item, std::uint32_t option);
  bool trade_once(Ranking& ranking, const Phase& phase);
  void sell();
  void play_rounds(Allocation& allocation);
  bool play_round(std::uint32_t& refusals);
  void end_round();

  std::uint32_t most_rounds_;
  Appraiser appraiser_;
  Items* items_ = nullptr;
  std::vector<Trade> trades_;
  Amounts usage_{};
};

Phase RoundTrader::phase_for(bool buys) const {
  // Without it, a resource that is just used up would count as priceless, and nothing would ever be swapped for it.
  constexpr double cushion = 0.003;
  std::array<double, most_resources> scarcity{};
  double sum = 0;
  for (std::size_t k = 0; k < tables().resources; ++k) {
    const auto unspent = static_cast<double>(items_->room[k] - usage_[k]);
    scarcity[k] = buys ? 1 / (unspent + cushion * items_->size_of(k)) : std::max(-unspent, 0.0);
    sum += scarcity[k];
  }
  assert(buys != is_overspent());
  Phase phase{.buys = buys};
  for (std::size_t k = 0; k < tables().resources; ++k) phase.weights[k] = static_cast<float>(scarcity[k] / sum);
  return phase;
}

void RoundTrader::move(std::uint32_t item, std::uint32_t option) {
  tables().add_cost(usage_, std::exchange(items_->options[item], option), -1);
  tables().add_cost(usage_, option, 1);
}

bool RoundTrader::trade_once(Ranking& ranking, const Phase& phase) {
  const std::optional<std::uint32_t> item = ranking.first();
  const std::optional<std::uint32_t> best = item ? appraiser_.best_option(*item, phase) : std::nullopt;
  if (!item || !best) return false;
  assert(*best != items_->options[*item]);
  trades_.push_back({*item, items_->options[*item], *best});
  move(*item, *best);
  ranking.rank(*item, std::nullopt);
  appraiser_.set_traded(*item, true);
  return true;
}

/// A phase ends when the weighted overspend is gone. If a resource is still over, another follows with fresh weights.
void RoundTrader::sell() {
  while (is_overspent()) {
    const Phase phase = phase_for(false);
    const auto weighted_overspend = [&] {
      double sum = 0;
      for (std::size_t k = 0; k < tables().resources; ++k)
        sum += phase.weights[k] * static_cast<double>(usage_[k] - items_->room[k]);
      return sum;
    };
    Ranking& ranking = appraiser_.ranking_for(phase);
    do {
      if (!trade_once(ranking, phase)) return;
    } while (weighted_overspend() > 0);
  }
}

/// Returns whether another round could help.
bool RoundTrader::play_round(std::uint32_t& refusals) {
  const Phase phase = phase_for(true);
  Ranking& ranking = appraiser_.ranking_for(phase);
  while (!is_overspent()) {
    if (!trade_once(ranking, phase)) return !trades_.empty();
  }
  assert(!trades_.empty());
  const std::size_t purchases_that_fit = trades_.size() - 1;
  sell();
  double gain = 0;
  for (const auto& [item, from, to] : trades_) {
    const Unrealism criticality = items_->criticality(item);
    gain += risk_of(criticality, tables().audacities[from]) - risk_of(criticality, tables().audacities[to]);
  }
  if (gain > 0 && !is_overspent()) return true;
  for (const Trade& trade : std::span(trades_).subspan(purchases_that_fit)) move(trade.item, trade.from);
  appraiser_.refuse(trades_[purchases_that_fit].item);
  return ++refusals < refusals_per_resource * tables().resources;
}

void RoundTrader::play_rounds(Allocation& allocation) {
  std::uint32_t refusals = 0;
  bool goes_on = true;
  for (std::uint32_t round = 0; goes_on && round < most_rounds_; ++round, ++allocation.rounds) {
    goes_on = play_round(refusals);
    end_round();
  }
}

void RoundTrader::end_round() {
  for (const Trade& trade : trades_) appraiser_.set_traded(trade.item, false);
  trades_.clear();
}

void RoundTrader::choose(Items& items, Allocation& allocation) {
  items_ = &items;
  appraiser_.begin_frame(items);
  usage_ = {};
  for (std::size_t k = 0; k < tables().resources; ++k) {
    std::int64_t usage = 0;
    for (std::uint32_t item = 0; item < items.count; ++item) usage += tables().cost(items.options[item])[k];
    usage_[k] = usage;
  }

  // Sales that answer a cut in the budget are kept although the risk rises. They end, as none raises any resource.
  for (bool has_sold = true; has_sold && is_overspent(); ++allocation.rounds) {
    sell();
    has_sold = !trades_.empty();
    end_round();
  }
  if (!is_overspent()) play_rounds(allocation);
  allocation.feasibility = is_overspent() ? Feasibility::none_found : Feasibility::feasible;
  allocation.evaluations += appraiser_.take_evaluations();
}

}  // namespace

std::unique_ptr<Allocator> make_basic_trader(const DetailMenu& menu, std::uint32_t most_rounds) {
  return std::make_unique<RoundTrader>(menu, most_rounds, Appraiser::Scope::all_transitions);
}

std::unique_ptr<Allocator> make_improved_trader(const DetailMenu& menu, std::uint32_t most_rounds) {
  return std::make_unique<RoundTrader>(menu, most_rounds, Appraiser::Scope::frontier);
}

}  // namespace lodbench::lod
