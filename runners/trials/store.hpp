// The finished trials of one plan, keyed by point, variant and seed, and each point's observation. The two passes fill
// it, and so do a journal and the shards of a run. Samples are made from it and from nothing else.
#pragma once

#include <compare>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "runners/model/observation.hpp"
#include "runners/model/trial.hpp"

namespace lodbench::runner {

/// One variant at one point, by their places in the plan.
struct Slot {
  std::size_t point = 0;
  std::size_t variant = 0;

  friend auto operator<=>(const Slot&, const Slot&) = default;
};

/// Trials may be added and looked up from many threads at once.
class TrialStore {
 public:
  /// Hears of what is added from now on, on the thread that adds it.
  struct Listener {
    std::function<void(Slot, std::span<const Seed>, std::span<const Trial>)> on_trials;
    std::function<void(std::size_t point, const Observation&)> on_observation;
  };
  void listen(Listener listener) { listener_ = std::move(listener); }

  /// One trial for each seed. A seed that is there already keeps its trial.
  void add(Slot slot, std::span<const Seed> seeds, std::vector<Trial> trials);
  /// Null if it is not there. It stays valid until its variant is forgotten.
  [[nodiscard]] const Trial* find(Slot slot, Seed seed) const;

  /// Names the metrics that count work, in any letter case.
  void mark_counters(Slot slot, const Words& metrics);
  [[nodiscard]] bool is_counter(Slot slot, const std::string& metric) const;

  /// Says that trials are missing because the time limit was reached.
  void mark_out_of_time();
  [[nodiscard]] bool is_out_of_time() const;

  void add_observation(std::size_t point, Observation observation);
  /// Null if there is none.
  [[nodiscard]] const Observation* observation(std::size_t point) const;

  void clear();
  /// For a search, which tries many settings as one variant while the others stay.
  void forget_variant(std::size_t variant);
  void forget_observations() { observations_.clear(); }

 private:
  Listener listener_;
  mutable std::mutex mutex_;
  std::map<Slot, std::map<Seed, Trial>> trials_;
  std::map<Slot, std::set<std::string>> lower_case_counters_;
  bool is_out_of_time_ = false;
  std::map<std::size_t, Observation> observations_;
};

}  // namespace lodbench::runner
