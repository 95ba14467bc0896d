#include "lodbench/trader.hpp"

#include <algorithm>
#include <utility>

#include "core/src/trader/menu_tables.hpp"

namespace lodbench::lod {
namespace {

/// Added to the criticality for unrealistic state, so that resources are not left idle for lack of a reason.
constexpr float least_criticality = 1e-10F;

}  // namespace

Trader::Trader(const DetailMenu& menu, const TraderOptions& options)
    : menu_(menu), groups_(menu.groups()), options_(options), perception_(options.perception, options.viewers) {
  assert(!menu.fault());
  assert(options.min_dwell_s >= 0);
}

void Trader::reserve(std::uint32_t entities) {
  if (entities <= standings_.size()) return;
  perception_.reserve(entities);
  solutions_.resize(entities * groups_);
  standings_.resize(entities);
  dwell_left_s_.resize(entities);
}

void Trader::count_as_dormant(std::uint32_t entity, std::int64_t sign) {
  assert(knows(entity) && (sign == 1 || sign == -1));
  const MenuTables& tables = MenuTables::of(menu_);
  for (std::size_t group = 0; group < groups_; ++group)
    tables.add_cost(dormant_usage_, tables.groups[group].entries[solutions(entity)[group]].stay, sign);
}

bool Trader::set(std::uint32_t entity, std::span<const std::uint32_t> levels) {
  chosen_.resize(groups_);
  if (entity == ~0U || !menu_.encode(levels, chosen_)) return false;
  reserve(entity + 1);
  if (knows(entity) && !perception_.is_active(entity)) count_as_dormant(entity, -1);
  if (!knows(entity)) standings_[entity] = Standing::free;
  bool rests = true;
  for (std::size_t group = 0; group < groups_; ++group) {
    solutions_[entity * groups_ + group] = chosen_[group];
    rests = rests && MenuTables::of(menu_).groups[group].entries[chosen_[group]].rest == chosen_[group];
  }
  if (!rests) perception_.admit(entity);
  if (!perception_.is_active(entity)) count_as_dormant(entity, 1);
  return true;
}

void Trader::remove(std::uint32_t entity) {
  if (!knows(entity)) return;
  if (!perception_.is_active(entity)) count_as_dormant(entity, -1);
  perception_.forget(entity);
  standings_[entity] = Standing::unknown;
  dwell_left_s_[entity] = 0;
}

bool Trader::pin(std::uint32_t entity, bool is_pinned) {
  if (!knows(entity)) return false;
  standings_[entity] = is_pinned ? Standing::pinned : Standing::free;
  return true;
}

/// Returns whether it moved.
bool Trader::step_towards_rest(std::uint32_t entity) {
  assert(standings_[entity] == Standing::free);
  bool has_moved = false;
  for (std::size_t group = 0; group < groups_; ++group) {
    Solution& solution = solutions_[entity * groups_ + group];
    const Solution rest = MenuTables::of(menu_).groups[group].entries[solution].rest;
    has_moved = std::exchange(solution, rest) != rest || has_moved;
  }
  return has_moved;
}

void Trader::update_active_set(std::span<const Sighting> sightings, float elapsed_s) {
  const auto is_known = [this](const Sighting& sighting) { return knows(sighting.entity); };
  if (!std::ranges::all_of(sightings, is_known)) {
    known_sightings_.clear();
    std::ranges::copy_if(sightings, std::back_inserter(known_sightings_), is_known);
    sightings = known_sightings_;
  }
  const std::size_t were_active = perception_.active().size();
  perception_.update(sightings, elapsed_s);
  for (const std::uint32_t entity : perception_.active().subspan(were_active)) count_as_dormant(entity, -1);

  holds_.resize(perception_.active().size());
  for (std::size_t place = holds_.size(); place-- > 0;) {
    const std::uint32_t entity = perception_.active()[place];
    float& dwell_left_s = dwell_left_s_[entity];
    dwell_left_s = std::max(0.0F, dwell_left_s - elapsed_s);
    // A thousandth is spared, as the steps that add up to the dwell are rounded.
    holds_[place] = dwell_left_s > 1e-3F * elapsed_s ? Hold::dwelling : Hold::none;
    if (standings_[entity] == Standing::pinned) holds_[place] = Hold::pinned;
    if (holds_[place] != Hold::none || !perception_.has_faded(place)) continue;
    if (step_towards_rest(entity)) {
      // It has had its one change of this frame.
      changed_.push_back(entity);
      holds_[place] = Hold::pinned;
      dwell_left_s = options_.min_dwell_s;
    } else {
      perception_.retire(entity);
      count_as_dormant(entity, 1);
      holds_[place] = holds_.back();
      holds_.pop_back();
    }
  }
}

Allocation Trader::trade(std::span<const Sighting> sightings, float elapsed_s, std::span<const std::int64_t> budgets,
                         Allocator& allocator) {
  changed_.clear();
  update_active_set(sightings, elapsed_s);
  const std::span<const std::uint32_t> active = perception_.active();
  assert(holds_.size() == active.size());
  criticality_.assign(perception_.criticality().begin(), perception_.criticality().end());
  chosen_.resize(active.size() * groups_);
  for (std::size_t place = 0; place < active.size(); ++place) {
    criticality_[place].state += least_criticality;
    for (std::size_t group = 0; group < groups_; ++group)
      chosen_[place * groups_ + group] = solutions_[active[place] * groups_ + group];
  }

  AllocationFrame frame{criticality_, holds_, menu_.budgets(budgets)};
  for (std::size_t k = 0; k < menu_.resources(); ++k) frame.budgets[k] -= dormant_usage_[k];
  Allocation allocation = allocator.allocate(frame, chosen_);
  for (std::size_t k = 0; k < menu_.resources(); ++k) allocation.usage[k] += dormant_usage_[k];

  for (std::size_t place = 0; place < active.size(); ++place) {
    bool has_changed = false;
    for (std::size_t group = 0; group < groups_; ++group) {
      const Solution chosen = chosen_[place * groups_ + group];
      has_changed = std::exchange(solutions_[active[place] * groups_ + group], chosen) != chosen || has_changed;
    }
    if (!has_changed) continue;
    assert(holds_[place] != Hold::pinned);
    changed_.push_back(active[place]);
    dwell_left_s_[active[place]] = options_.min_dwell_s;
  }
  return allocation;
}

bool Trader::validate() const {
  const MenuTables& tables = MenuTables::of(menu_);
  Amounts dormant{};
  for (std::uint32_t entity = 0; entity < standings_.size(); ++entity) {
    if (!knows(entity) && perception_.is_active(entity)) return false;
    for (std::size_t group = 0; knows(entity) && group < groups_; ++group) {
      const std::span entries = tables.groups[group].entries;
      if (solutions(entity)[group] >= entries.size()) return false;
      if (!perception_.is_active(entity)) tables.add_cost(dormant, entries[solutions(entity)[group]].stay, 1);
    }
  }
  return dormant == dormant_usage_ && perception_.validate();
}

}  // namespace lodbench::lod
