// From a sweep to an allocation that fits. Any allocation's risk is the sweep's bound, plus the regret of each item
// that is not at its best option, plus the price of what is left unspent. So only items with a near tie need a second
// look. They are taken one at a time, from the nearest, and a beam of partial answers is kept, one for each usage.
#pragma once

#include "core/src/trader/price_sweep.hpp"

namespace lodbench::lod {

class NearTieSearch {
 public:
  struct Effort {
    std::uint32_t width;
    std::uint32_t most_items;
    /// What it expects to pay in regret to put right a unit of priced imbalance.
    double repair_rate;
    /// It stops at an answer this close to the sweep's bound.
    double good_enough;
  };
  struct Outcome {
    /// Above the sweep's bound. Nothing if none was found below `to_beat`.
    std::optional<double> gap;
    /// Nothing was left out, so there is no better answer.
    bool is_exhaustive = true;
    std::uint64_t evaluations = 0;
  };

  /// Writes the items' options if it finds an answer.
  Outcome search(const MenuTables& tables, Items& items, const Sweep& sweep, double to_beat, const Effort& effort);

 private:
  struct Switch {
    std::uint32_t option;
    double regret;
    std::uint64_t key;
  };
  struct Step {
    std::uint32_t item;
    std::uint32_t option;
    std::uint32_t earlier;
  };
  struct State {
    double rank;
    double regret;
    /// Stands for the usage.
    std::uint64_t key;
    /// Where its excess starts in `excesses_`.
    std::uint32_t excess;
    /// The last switch made, which is put in `steps_` once the state is kept.
    Step last;
  };

  void shortlist(const Items& items);
  void list_switches(const Items& items, std::uint32_t item, double most_regret);
  void extend(std::size_t states, std::uint32_t item, const Switch& change, double worst_rank);
  /// Returns false if neither this item nor a later one can help.
  bool try_item(const Items& items, std::uint32_t item);
  void keep_best();
  /// `excess` has a number for each resource.
  void weigh(State& state, const std::int64_t* excess);
  [[nodiscard]] std::uint64_t key_of(std::uint32_t option) const;

  const MenuTables* tables_ = nullptr;
  const Sweep* sweep_ = nullptr;
  Effort effort_{};
  Prices penalties_{};
  Outcome outcome_;
  double to_beat_ = 0;
  Step best_{};

  std::vector<std::uint64_t> shortlist_;
  std::vector<Switch> switches_;
  std::vector<State> states_;
  std::vector<std::int64_t> excesses_;
  std::vector<std::int64_t> kept_excesses_;
  std::vector<std::uint64_t> seen_;
  std::vector<Step> steps_;
};

}  // namespace lodbench::lod
