#include "core/src/trader/item_allocator.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace lodbench::lod {

bool ItemAllocator::fits(const Amounts& usage, const Amounts& room) const {
  return std::equal(usage.begin(), usage.begin() + tables_.resources, room.begin(), std::less_equal());
}

void ItemAllocator::gather(const AllocationFrame& frame, std::span<const Solution> solutions, Hold holding) {
  const std::size_t groups = tables_.groups.size();
  const auto each_part = [&](const auto& held, const auto& free) {
    for (std::size_t group = 0; group < groups; ++group) {
      const std::span entries = tables_.groups[group].entries;
      for (std::size_t entity = 0, place = group; entity < frame.criticality.size(); ++entity, place += groups) {
        assert(solutions[place] < entries.size());
        if (!frame.holds.empty() && frame.holds[entity] >= holding) {
          held(entries[solutions[place]], frame.criticality[entity]);
        } else {
          free(entries[solutions[place]], frame.criticality[entity], place);
        }
      }
    }
  };

  items_.room = frame.budgets;
  items_.held_risk = 0;
  next_of_offer_.assign(tables_.offers.size(), 0);
  each_part(
      [this](const SolutionGroup::Entry& entry, Unrealism criticality) {
        tables_.add_cost(items_.room, entry.stay, -1);
        items_.held_risk += risk_of(criticality, tables_.audacities[entry.stay]);
      },
      [this](const SolutionGroup::Entry& entry, Unrealism, std::size_t) { ++next_of_offer_[entry.offer]; });

  items_.count = 0;
  items_.runs.clear();
  for (std::size_t offer = 0; offer < next_of_offer_.size(); ++offer) {
    const std::uint32_t count = std::exchange(next_of_offer_[offer], items_.count);
    if (count > 0) items_.runs.push_back({&tables_.offers[offer], items_.count, count});
    items_.count += count;
  }
  for (auto* column : {&items_.state, &items_.discontinuity, &items_.long_term})
    column->resize(items_.count + packet_size);
  items_.options.resize(items_.count + packet_size);
  places_.resize(items_.count);
  each_part([](const SolutionGroup::Entry&, Unrealism) {},
            [this](const SolutionGroup::Entry& entry, Unrealism criticality, std::size_t place) {
              const std::uint32_t item = next_of_offer_[entry.offer]++;
              items_.state[item] = criticality.state;
              items_.discontinuity[item] = criticality.discontinuity;
              items_.long_term[item] = criticality.long_term;
              items_.options[item] = entry.stay;
              places_[item] = static_cast<std::uint32_t>(place);
            });
}

bool ItemAllocator::is_below_floor() const {
  Amounts floor{};
  for (const Items::Run& run : items_.runs) {
    for (std::size_t k = 0; k < tables_.resources; ++k) floor[k] += run.count * run.offer->cheapest[k];
  }
  return !fits(floor, items_.room);
}

Allocation ItemAllocator::allocate(const AllocationFrame& frame, std::span<Solution> solutions) {
  assert(solutions.size() == frame.criticality.size() * tables_.groups.size());
  assert(frame.holds.empty() || frame.holds.size() == frame.criticality.size());
  assert(std::ranges::all_of(
      frame.criticality, [](Unrealism one) { return one.state >= 0 && one.discontinuity >= 0 && one.long_term >= 0; }));
  Allocation allocation;
  gather(frame, solutions, Hold::dwelling);
  const auto is_anyone_dwelling = [&frame] {
    return std::ranges::find(frame.holds, Hold::dwelling) != frame.holds.end();
  };
  if (!is_below_floor() || !is_anyone_dwelling()) choose(items_, allocation);
  if (allocation.feasibility != Feasibility::feasible && is_anyone_dwelling()) {
    allocation.broke_dwell = true;
    gather(frame, solutions, Hold::pinned);
    choose(items_, allocation);
  }
  if (allocation.feasibility != Feasibility::feasible && is_below_floor())
    allocation.feasibility = Feasibility::proven_infeasible;

  allocation.risk = items_.held_risk;
  for (std::uint32_t item = 0; item < items_.count; ++item) {
    assert(items_.options[item] - items_.offer_of(item).first < items_.offer_of(item).count);
    allocation.risk += risk_of(items_.criticality(item), tables_.audacities[items_.options[item]]);
    solutions[places_[item]] = tables_.solutions[items_.options[item]];
  }
  for (std::size_t k = 0; k < tables_.resources; ++k) {
    std::int64_t usage = frame.budgets[k] - items_.room[k];
    for (std::uint32_t item = 0; item < items_.count; ++item) usage += tables_.cost(items_.options[item])[k];
    allocation.usage[k] = usage;
  }
  assert(allocation.feasibility != Feasibility::feasible || fits(allocation.usage, frame.budgets));
  allocation.lower_bound = std::min(allocation.lower_bound, allocation.risk);
  return allocation;
}

}  // namespace lodbench::lod
