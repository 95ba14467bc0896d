// As criticality is never negative, only a yield that no other beats in every component can be the best. That frontier
// gives the value of an item's best transition exactly, so the items that are expanded are the ones that trade.
#include "core/src/trader/appraiser.hpp"

#include <cassert>
#include <utility>

namespace lodbench::lod {
namespace {

bool covers(Unrealism a, Unrealism b) {
  return a.state >= b.state && a.discontinuity >= b.discontinuity && a.long_term >= b.long_term;
}

/// Nothing if the phase does not allow the transition.
std::optional<Unrealism> yield_of(const MenuTables& tables, const Phase& phase, std::uint32_t from, std::uint32_t to) {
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

}  // namespace

Appraiser::Appraiser(const MenuTables& tables, Scope scope) : tables_(tables), scope_(scope) {
  for (Side& side : sides_) side.listings.resize(tables.solutions.size());
}

void Appraiser::begin_frame(const Items& items) {
  items_ = &items;
  offers_.resize(items.count);
  for (const Items::Run& run : items.runs) std::fill_n(offers_.begin() + run.first, run.count, run.offer);
  has_traded_.assign(items.count, 0);
  is_refused_.assign(items.count, 0);
  for (Side& side : sides_) side.is_ranked = false;
}

void Appraiser::set_traded(std::uint32_t item, bool has_traded) {
  has_traded_[item] = has_traded ? 1 : 0;
  for (Side& side : sides_) {
    if (side.is_ranked) side.changed.push_back(item);
  }
}

void Appraiser::refuse(std::uint32_t item) {
  assert(has_traded_[item] != 0);
  is_refused_[item] = 1;
}

void Appraiser::list_transitions(Side& side, std::uint32_t from, const Offer& offer) {
  std::vector<Transition>& listed = side.transitions;
  const auto first = static_cast<std::uint32_t>(listed.size());
  const std::uint32_t options = side.phase.buys ? offer.worthy : offer.count;
  for (std::uint32_t to = offer.first; to < offer.first + options; ++to) {
    // An option that is beaten can only be the best sale if it lowers the risk, as it then does so for a lesser saving.
    const bool may_gain = !covers(tables_.audacities[to], tables_.audacities[from]);
    if (!may_gain && (side.phase.buys || to >= offer.first + offer.worthy)) continue;
    if (const std::optional<Unrealism> yield = yield_of(tables_, side.phase, from, to)) listed.push_back({*yield, to});
  }
  evaluations_ += options;
  const auto end = static_cast<std::uint32_t>(listed.size());
  for (std::uint32_t index = first; scope_ == Scope::frontier && index < end; ++index) {
    const Transition one = listed[index];
    const auto is_better = [&one](const Transition& kept) { return covers(kept.yield, one.yield); };
    const auto is_worse = [&one](const Transition& kept) { return covers(one.yield, kept.yield); };
    if (std::any_of(listed.begin() + end, listed.end(), is_better)) continue;
    listed.erase(std::remove_if(listed.begin() + end, listed.end(), is_worse), listed.end());
    listed.push_back(one);
  }
  const std::uint32_t first_in_scope = scope_ == Scope::frontier ? end : first;
  side.listings[from] = {side.weighting, first, end - first, first_in_scope,
                         static_cast<std::uint32_t>(listed.size()) - first_in_scope};
}

inline const Appraiser::Listing& Appraiser::listing_of(Side& side, std::uint32_t item) {
  const std::uint32_t from = items_->options[item];
  if (side.listings[from].weighting != side.weighting) list_transitions(side, from, *offers_[item]);
  return side.listings[from];
}

[[gnu::always_inline]] inline std::optional<float> Appraiser::best_value(Side& side, std::uint32_t item) {
  if (has_traded_[item] != 0 || (side.phase.buys && is_refused_[item] != 0)) return std::nullopt;
  const Listing& listing = listing_of(side, item);
  if (listing.count_in_scope == 0) return std::nullopt;
  const std::span in_scope = std::span(side.transitions).subspan(listing.first_in_scope, listing.count_in_scope);
  const Unrealism criticality = items_->criticality(item);
  float best = dot(criticality, in_scope[0].yield);
  for (const Transition& one : in_scope.subspan(1)) best = std::max(best, dot(criticality, one.yield));
  evaluations_ += in_scope.size();
  return !side.phase.buys || best > 0 ? std::optional(best) : std::nullopt;
}

Ranking& Appraiser::ranking_for(const Phase& phase) {
  Side& side = side_of(phase);
  if (side.weighting == 0 || side.phase != phase) {
    side.phase = phase;
    ++side.weighting;
    side.transitions.clear();
    side.is_ranked = false;
  }
  if (side.is_ranked) {
    for (const std::uint32_t item : side.changed) side.ranking.rank(item, best_value(side, item));
  } else {
    side.ranking.rank_all(items_->count, [&](std::uint32_t item) { return best_value(side, item); });
  }
  side.is_ranked = true;
  side.changed.clear();
  return side.ranking;
}

std::optional<std::uint32_t> Appraiser::best_option(std::uint32_t item, const Phase& phase) {
  Side& side = side_of(phase);
  assert(side.is_ranked && side.phase == phase);
  const Listing& listing = listing_of(side, item);
  const Unrealism criticality = items_->criticality(item);
  std::optional<std::uint32_t> best;
  float highest = 0;
  for (const Transition& one : std::span(side.transitions).subspan(listing.first, listing.count)) {
    const float value = dot(criticality, one.yield);
    if (value <= highest && (best || phase.buys)) continue;
    best = one.to;
    highest = value;
  }
  evaluations_ += listing.count;
  return best;
}

std::uint64_t Appraiser::take_evaluations() {
  return std::exchange(evaluations_, 0);
}

}  // namespace lodbench::lod
