#include "core/src/trader/near_ties.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace lodbench::lod {
namespace {

constexpr std::uint32_t none = ~0U;

std::uint64_t mixed(std::uint64_t bits) {
  bits = (bits ^ bits >> 31U) * 0x9e3779b97f4a7c15U;
  return bits ^ bits >> 29U;
}

/// Odd numbers that look random, so that different usages get different keys.
constexpr std::array<std::uint64_t, most_resources> key_factors = [] {
  std::array<std::uint64_t, most_resources> factors{};
  std::uint64_t bits = 1;
  for (std::uint64_t& factor : factors) {
    bits = (bits ^ bits >> 27U) * 0xd1342543de82ef95U + 1;
    factor = bits | 1U;
  }
  return factors;
}();

}  // namespace

std::uint64_t NearTieSearch::key_of(std::uint32_t option) const {
  std::uint64_t key = 0;
  for (std::size_t k = 0; k < tables_->resources; ++k)
    key += key_factors[k] * static_cast<std::uint64_t>(tables_->cost(option)[k]);
  return key;
}

void NearTieSearch::shortlist(const Items& items) {
  // Margins are not negative, so their bits are in order. Counting them by quarter octaves finds a cut without a sort.
  constexpr std::uint32_t bin_shift = 21;
  const auto bits_of = [this](std::uint32_t item) { return std::bit_cast<std::uint32_t>(sweep_->margins[item]); };
  std::uint32_t cut = std::bit_cast<std::uint32_t>(static_cast<float>(std::min(to_beat_, 1e38)));
  if (items.count > effort_.most_items) {
    std::array<std::uint32_t, 1U << (31 - bin_shift)> counts{};
    std::uint32_t bin = counts.size();
    for (std::uint32_t item = 0; item < items.count; ++item) {
      assert(bits_of(item) >> bin_shift < counts.size());
      ++counts[bits_of(item) >> bin_shift];
      bin = std::min(bin, bits_of(item) >> bin_shift);
    }
    for (std::uint32_t listed = 0; listed <= effort_.most_items; ++bin) listed += counts[bin];
    cut = std::min(cut, bin << bin_shift);
  }
  shortlist_.resize(items.count);
  std::size_t listed = 0;
  for (std::uint32_t item = 0; item < items.count; ++item) {
    shortlist_[listed] = std::uint64_t{bits_of(item)} << 32U | item;
    listed += bits_of(item) <= cut ? 1U : 0U;
  }
  shortlist_.resize(listed);
  std::ranges::sort(shortlist_);
}

void NearTieSearch::list_switches(const Items& items, std::uint32_t item, double most_regret) {
  const Offer& offer = items.offer_of(item);
  const Unrealism criticality = items.criticality(item);
  const std::uint32_t best = sweep_->options[item];
  const float total = sweep_->total(*tables_, criticality, best);
  const auto limit = static_cast<float>(std::min(most_regret, 1e38));
  switches_.clear();
  for (std::uint32_t option = offer.first; option < offer.first + offer.worthy; ++option) {
    const float regret = sweep_->total(*tables_, criticality, option) - total;
    if (regret < limit && option != best) switches_.push_back({option, regret, key_of(option) - key_of(best)});
  }
  outcome_.evaluations += offer.worthy;
}

/// Ranks the state, and takes it as the answer if it fits and is the best so far.
[[gnu::always_inline]] inline void NearTieSearch::weigh(State& state, const std::int64_t* excess) {
  double unspent = 0;
  double overspent = 0;
  std::int64_t all_over = 0;
  for (std::size_t k = 0; k < tables_->resources; ++k) {
    const std::int64_t over = std::max<std::int64_t>(excess[k], 0);
    all_over |= over;
    overspent += penalties_[k] * static_cast<double>(over);
    unspent += sweep_->prices[k] * static_cast<double>(over - excess[k]);
  }
  state.rank = state.regret + effort_.repair_rate * (unspent + overspent);
  // One branch, which is rarely taken.
  if (static_cast<double>(all_over) * 1e200 + state.regret + unspent < std::min(to_beat_, 1e199)) {
    outcome_.gap = to_beat_ = state.regret + unspent;
    best_ = state.last;
  }
}

void NearTieSearch::extend(std::size_t states, std::uint32_t item, const Switch& change, double worst_rank) {
  const std::size_t resources = tables_->resources;
  const auto before = tables_->cost(sweep_->options[item]);
  const auto after = tables_->cost(change.option);
  Amounts excess;
  for (std::size_t index = 0; index < states; ++index) {
    const State& from = states_[index];
    State state{.regret = from.regret + change.regret,
                .key = from.key + change.key,
                .excess = static_cast<std::uint32_t>(excesses_.size()),
                .last = {item, change.option, from.last.earlier}};
    for (std::size_t k = 0; k < resources; ++k) excess[k] = excesses_[from.excess + k] + after[k] - before[k];
    weigh(state, excess.data());
    if (state.rank >= worst_rank) {
      outcome_.is_exhaustive &= state.regret >= to_beat_;
    } else if (state.regret < to_beat_) {
      excesses_.insert(excesses_.end(), excess.begin(), excess.begin() + resources);
      states_.push_back(state);
    }
  }
}

void NearTieSearch::keep_best() {
  std::ranges::sort(
      states_, [](const State& a, const State& b) { return a.rank != b.rank ? a.rank < b.rank : a.excess < b.excess; });
  seen_.assign(std::bit_ceil(2 * std::min<std::size_t>(states_.size(), effort_.width)), 0);
  kept_excesses_.clear();
  std::size_t kept = 0;
  for (State state : states_) {
    if (state.regret >= to_beat_) continue;
    const std::uint64_t mark = mixed(state.key) | std::uint64_t{1} << 63U;
    std::size_t slot = mark & (seen_.size() - 1);
    while (seen_[slot] != 0 && seen_[slot] != mark) slot = (slot + 1) & (seen_.size() - 1);
    if (seen_[slot] == mark) continue;
    if (kept == effort_.width) {
      outcome_.is_exhaustive = false;
      break;
    }
    seen_[slot] = mark;
    if (state.last.item != none) {
      steps_.push_back(state.last);
      state.last = {none, none, static_cast<std::uint32_t>(steps_.size() - 1)};
    }
    const std::uint32_t excess = std::exchange(state.excess, static_cast<std::uint32_t>(kept_excesses_.size()));
    for (std::size_t k = 0; k < tables_->resources; ++k) kept_excesses_.push_back(excesses_[excess + k]);
    states_[kept++] = state;
  }
  assert(kept <= effort_.width);
  states_.resize(kept);
  std::swap(excesses_, kept_excesses_);
}

bool NearTieSearch::try_item(const Items& items, std::uint32_t item) {
  if (sweep_->margins[item] >= to_beat_ || states_.empty()) return false;
  const std::size_t before = states_.size();
  const double worst_rank = before == effort_.width ? states_.back().rank : std::numeric_limits<double>::infinity();
  // A switch whose regret alone is more than this could neither join the beam nor, most likely, be the answer.
  const double most_regret =
      std::min(to_beat_, outcome_.gap ? 2 * worst_rank : std::numeric_limits<double>::infinity());
  const bool is_good_enough = to_beat_ <= effort_.good_enough;
  if (is_good_enough || most_regret < to_beat_) outcome_.is_exhaustive = false;
  if (is_good_enough || sweep_->margins[item] >= most_regret) return false;
  list_switches(items, item, most_regret);
  for (const Switch& change : switches_) extend(before, item, change, worst_rank);
  if (states_.size() > before) keep_best();
  return true;
}

NearTieSearch::Outcome NearTieSearch::search(const MenuTables& tables, Items& items, const Sweep& sweep, double to_beat,
                                             const Effort& effort) {
  assert(effort.width > 0 && effort.repair_rate >= 0);
  tables_ = &tables;
  sweep_ = &sweep;
  effort_ = effort;
  to_beat_ = to_beat;
  outcome_ = {};
  // To overspend is worse than to underspend, even in a resource that is next to free.
  double wealth = 1e-30;
  for (std::size_t k = 0; k < tables.resources; ++k) wealth += sweep.prices[k] * items.size_of(k);
  for (std::size_t k = 0; k < tables.resources; ++k)
    penalties_[k] = 2 * sweep.prices[k] + 0.1 * wealth / items.size_of(k);

  steps_.clear();
  excesses_.assign(sweep.excess.begin(), sweep.excess.begin() + tables.resources);
  states_.assign(1, {.last = {none, none, none}});
  weigh(states_[0], excesses_.data());
  shortlist(items);
  const bool lists_all = items.count <= effort.most_items;
  outcome_.is_exhaustive = lists_all;
  for (const std::uint64_t entry :
       std::span(shortlist_).first(std::min<std::size_t>(shortlist_.size(), effort.most_items))) {
    if (!try_item(items, static_cast<std::uint32_t>(entry))) break;
  }

  if (!outcome_.gap) return outcome_;
  std::copy_n(sweep.options.begin(), items.count, items.options.begin());
  if (best_.item != none) items.options[best_.item] = best_.option;
  for (std::uint32_t step = best_.earlier; step != none; step = steps_[step].earlier)
    items.options[steps_[step].item] = steps_[step].option;
  return outcome_;
}

}  // namespace lodbench::lod
