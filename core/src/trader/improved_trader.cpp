// The talk's expansion heuristic. All items at one option share its transitions' yields, and as criticality is never
// negative, only the few yields that no other beats in every component can be the best. They give the value of an
// item's best transition exactly, so the items that are expanded are the ones that trade, and no pick is ever dropped.
#include "core/src/trader/rounds.hpp"

namespace lodbench::lod {
namespace {

bool covers(Unrealism a, Unrealism b) {
  return a.state >= b.state && a.discontinuity >= b.discontinuity && a.long_term >= b.long_term;
}

/// What is known for buying, or for selling. It holds for as long as the weights do, which with one resource is always.
struct Side {
  struct Frontier {
    std::uint64_t weighting = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  Phase phase;
  std::uint64_t weighting = 0;
  /// By option.
  std::vector<Frontier> frontiers;
  std::vector<Unrealism> yields;
  Ranking ranking;
  bool is_ranked = false;
  std::vector<std::uint32_t> changed;
};

class ImprovedTrader final : public RoundTrader {
 public:
  ImprovedTrader(const DetailMenu& menu, std::uint32_t most_rounds) : RoundTrader(menu, most_rounds) {
    for (Side& side : sides_) side.frontiers.resize(tables().solutions.size());
  }

 private:
  void on_new_frame() override {
    for (Side& side : sides_) side.is_ranked = false;
  }

  void on_change(std::uint32_t item) override {
    for (Side& side : sides_) {
      if (side.is_ranked) side.changed.push_back(item);
    }
  }

  Ranking& ranking_for(const Phase& phase) override {
    Side& side = sides_[phase.buys ? 0 : 1];
    if (side.weighting == 0 || side.phase != phase) {
      side.phase = phase;
      ++side.weighting;
      side.yields.clear();
      side.is_ranked = false;
    }
    if (side.is_ranked) {
      for (const std::uint32_t item : side.changed) side.ranking.rank(item, promise(side, item));
    } else {
      side.ranking.rank_all(items().count, [&](std::uint32_t item) { return promise(side, item); });
    }
    side.is_ranked = true;
    side.changed.clear();
    return side.ranking;
  }

  void find_frontier(Side& side, std::uint32_t from, const Offer& offer) {
    const auto first = static_cast<std::ptrdiff_t>(side.yields.size());
    for (std::uint32_t to = offer.first; to < offer.first + offer.count; ++to) {
      const std::optional<Unrealism> found = yield_of(tables(), side.phase, from, to);
      if (!found || (side.phase.buys && covers({}, *found))) continue;
      const Unrealism yield = *found;
      const auto begin = side.yields.begin() + first;
      if (std::any_of(begin, side.yields.end(), [yield](Unrealism kept) { return covers(kept, yield); })) continue;
      side.yields.erase(
          std::remove_if(begin, side.yields.end(), [yield](Unrealism kept) { return covers(yield, kept); }),
          side.yields.end());
      side.yields.push_back(yield);
    }
    side.frontiers[from] = {side.weighting, static_cast<std::uint32_t>(first),
                            static_cast<std::uint32_t>(std::ssize(side.yields) - first)};
    count_evaluations(offer.count);
  }

  [[gnu::always_inline]] std::optional<float> promise(Side& side, std::uint32_t item) {
    if (!may_trade(item, side.phase)) return std::nullopt;
    const std::uint32_t from = items().options[item];
    const Side::Frontier& frontier = side.frontiers[from];
    if (frontier.weighting != side.weighting) find_frontier(side, from, offer_of(item));
    if (frontier.count == 0) return std::nullopt;
    const Unrealism criticality = items().criticality(item);
    float best = dot(criticality, side.yields[frontier.first]);
    for (std::uint32_t i = 1; i < frontier.count; ++i)
      best = std::max(best, dot(criticality, side.yields[frontier.first + i]));
    count_evaluations(frontier.count);
    return !side.phase.buys || best > 0 ? std::optional(best) : std::nullopt;
  }

  std::array<Side, 2> sides_;
};

}  // namespace

std::unique_ptr<Allocator> make_improved_trader(const DetailMenu& menu, std::uint32_t most_rounds) {
  return std::make_unique<ImprovedTrader>(menu, most_rounds);
}

}  // namespace lodbench::lod
