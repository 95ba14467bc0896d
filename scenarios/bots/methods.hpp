#pragma once

#include "scenarios/bots/delays.hpp"

namespace lodbench::bots {

std::unique_ptr<Simulation> start_full(const Land& land, Seed seed);
std::unique_ptr<Simulation> start_proxy(const Land& land, const Delays& delays, Seed seed);

/// Runs the full model until every trip that started before the end is over, and appends those trips.
void record_trips(const Land& land, Seed seed, std::vector<TripRecord>& trips);

/// What the methods share: a clock in steps, a count of work, and what they report.
class BotSimulation : public Simulation {
 public:
  void advance_to(double time_s, const ParallelFor& parallel_for) final;
  [[nodiscard]] bool finished() const final { return ledger_.all_have_left(); }
  [[nodiscard]] Record metrics() const final;
  [[nodiscard]] std::uint64_t state_hash() const final;
  [[nodiscard]] Record frame() const final;
  [[nodiscard]] Scenery scenery() const final { return {.walls = land_.map.walls()}; }
  void keep_records(std::string_view /*table*/) final { ledger_.keep_records(); }
  [[nodiscard]] RecordTable records(std::string_view /*table*/) const final { return ledger_.records(); }

 protected:
  struct Work {
    std::uint64_t bot_steps = 0;
    std::uint64_t meetings = 0;
    std::uint64_t events = 0;
  };

  BotSimulation(const Land& land, Seed seed, std::vector<TripRecord>* log) : land_(land), ledger_(land, seed, log) {}

  /// Runs the ticks after `now_`, up to and including `last`.
  virtual void run_until(Tick last) = 0;
  [[nodiscard]] virtual Tile tile_of(std::uint32_t bot) const = 0;

  const Land& land_;
  Ledger ledger_;
  Tick now_ = 0;
  Work work_;
};

}  // namespace lodbench::bots
