#include "runners/trials/store.hpp"

#include <cassert>

namespace lodbench::runner {

void TrialStore::add(Slot slot, std::span<const Seed> seeds, std::vector<Trial> trials) {
  assert(seeds.size() == trials.size());
  if (listener_.on_trials) listener_.on_trials(slot, seeds, trials);
  const std::scoped_lock lock(mutex_);
  std::map<Seed, Trial>& by_seed = trials_[slot];
  for (std::size_t i = 0; i < seeds.size(); ++i) by_seed.try_emplace(seeds[i], std::move(trials[i]));
}

const Trial* TrialStore::find(Slot slot, Seed seed) const {
  const std::scoped_lock lock(mutex_);
  const auto by_seed = trials_.find(slot);
  if (by_seed == trials_.end()) return nullptr;
  const auto found = by_seed->second.find(seed);
  return found != by_seed->second.end() ? &found->second : nullptr;
}

void TrialStore::mark_counters(Slot slot, const Words& metrics) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& metric : metrics) lower_case_counters_[slot].insert(lower_case(metric));
}

bool TrialStore::is_counter(Slot slot, const std::string& metric) const {
  const std::scoped_lock lock(mutex_);
  const auto counters = lower_case_counters_.find(slot);
  return counters != lower_case_counters_.end() && counters->second.contains(lower_case(metric));
}

void TrialStore::mark_out_of_time() {
  const std::scoped_lock lock(mutex_);
  is_out_of_time_ = true;
}

bool TrialStore::is_out_of_time() const {
  const std::scoped_lock lock(mutex_);
  return is_out_of_time_;
}

void TrialStore::add_observation(std::size_t point, Observation observation) {
  if (listener_.on_observation) listener_.on_observation(point, observation);
  observations_[point] = std::move(observation);
}

const Observation* TrialStore::observation(std::size_t point) const {
  const auto found = observations_.find(point);
  return found != observations_.end() ? &found->second : nullptr;
}

void TrialStore::clear() {
  const std::scoped_lock lock(mutex_);
  trials_.clear();
  lower_case_counters_.clear();
  observations_.clear();
}

void TrialStore::forget_variant(std::size_t variant) {
  const std::scoped_lock lock(mutex_);
  const auto is_its = [variant](const auto& entry) { return entry.first.variant == variant; };
  std::erase_if(trials_, is_its);
  std::erase_if(lower_case_counters_, is_its);
}

}  // namespace lodbench::runner
