#include "core/src/trader/rounds.hpp"

namespace lodbench::lod {
namespace {

/// The talk stops at the first round that does not pay, which lets one dear upgrade block all others.
constexpr std::uint32_t refusals_per_resource = 2;

class BasicTrader final : public RoundTrader {
 public:
  BasicTrader(const DetailMenu& menu, std::uint32_t most_rounds) : RoundTrader(menu, most_rounds) {}

 private:
  Ranking& ranking_for(const Phase& phase) override {
    ranking_.rank_all(items().count, [&](std::uint32_t item) -> std::optional<float> {
      const std::optional<Pick> best = may_trade(item, phase) ? best_transition(item, phase) : std::nullopt;
      return best ? std::optional(best->value) : std::nullopt;
    });
    return ranking_;
  }

  Ranking ranking_;
};

}  // namespace

std::optional<RoundTrader::Pick> RoundTrader::best_transition(std::uint32_t item, const Phase& phase) {
  const Offer& offer = offer_of(item);
  const Unrealism criticality = items_->criticality(item);
  std::optional<Pick> best;
  for (std::uint32_t option = offer.first; option < offer.first + offer.count; ++option) {
    const std::optional<Unrealism> yield = yield_of(tables(), phase, items_->options[item], option);
    if (!yield) continue;
    const float value = dot(criticality, *yield);
    if (best ? value > best->value : !phase.buys || value > 0) best = {option, value};
  }
  evaluations_ += offer.count;
  return best;
}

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
  const std::optional<Pick> best = item ? best_transition(*item, phase) : std::nullopt;
  if (!item || !best) return false;
  trades_.push_back({*item, items_->options[*item], best->option});
  move(*item, best->option);
  has_traded_[*item] = 1;
  ranking.rank(*item, std::nullopt);
  on_change(*item);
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
    Ranking& ranking = ranking_for(phase);
    do {
      if (!trade_once(ranking, phase)) return;
    } while (weighted_overspend() > 0);
  }
}

/// Returns whether another round could help.
bool RoundTrader::play_round(std::uint32_t& refusals) {
  const Phase phase = phase_for(true);
  Ranking& ranking = ranking_for(phase);
  while (!is_overspent()) {
    if (!trade_once(ranking, phase)) return !trades_.empty();
  }
  const std::size_t purchases_that_fit = trades_.size() - 1;
  sell();
  double gain = 0;
  for (const auto& [item, from, to] : trades_) {
    const Unrealism criticality = items_->criticality(item);
    gain += risk_of(criticality, tables().audacities[from]) - risk_of(criticality, tables().audacities[to]);
  }
  if (gain > 0 && !is_overspent()) return true;
  for (const Trade& trade : std::span(trades_).subspan(purchases_that_fit)) move(trade.item, trade.from);
  is_refused_[trades_[purchases_that_fit].item] = 1;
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
  for (const Trade& trade : trades_) {
    has_traded_[trade.item] = 0;
    on_change(trade.item);
  }
  trades_.clear();
}

void RoundTrader::choose(Items& items, Allocation& allocation) {
  items_ = &items;
  offers_.resize(items.count);
  for (const Items::Run& run : items.runs) std::fill_n(offers_.begin() + run.first, run.count, run.offer);
  has_traded_.assign(items.count, 0);
  is_refused_.assign(items.count, 0);
  usage_ = {};
  for (std::size_t k = 0; k < tables().resources; ++k) {
    std::int64_t usage = 0;
    for (std::uint32_t item = 0; item < items.count; ++item) usage += tables().cost(items.options[item])[k];
    usage_[k] = usage;
  }
  on_new_frame();

  // Sales that answer a cut in the budget are kept although the risk rises. They end, as none raises any resource.
  for (bool has_sold = true; has_sold && is_overspent(); ++allocation.rounds) {
    sell();
    has_sold = !trades_.empty();
    end_round();
  }
  if (!is_overspent()) play_rounds(allocation);
  allocation.feasibility = is_overspent() ? Feasibility::none_found : Feasibility::feasible;
  allocation.evaluations += std::exchange(evaluations_, 0);
}

std::unique_ptr<Allocator> make_basic_trader(const DetailMenu& menu, std::uint32_t most_rounds) {
  return std::make_unique<BasicTrader>(menu, most_rounds);
}

}  // namespace lodbench::lod
