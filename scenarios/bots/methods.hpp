#pragma once

#include "scenarios/bots/delays.hpp"
#include "scenarios/bots/view.hpp"

namespace lodbench::bots {

std::unique_ptr<Simulation> start_full(const Land& land, Seed seed);
std::unique_ptr<Simulation> start_proxy(const Land& land, const Delays& delays, Seed seed);
/// The proxy, but with the full model round the viewers.
std::unique_ptr<Simulation> start_hand_over(const Land& land, const Delays& delays, Seed seed);

/// Runs the full model until every trip that started before the end is over, and appends those trips.
void record_trips(const Land& land, Seed seed, std::vector<TripRecord>& trips);

/// What the methods share: a clock in steps, a count of work, and what they report.
class BotSimulation : public Simulation {
 public:
  void advance_to(double time_s, const ParallelFor& parallel_for) final;
  void skip_metrics() final { meter_.reset(); }
  [[nodiscard]] bool finished() const final { return ledger_.all_have_left(); }
  [[nodiscard]] Record metrics() const final;
  [[nodiscard]] std::uint64_t state_hash() const final;
  [[nodiscard]] Record frame() const final;
  [[nodiscard]] Scenery scenery() const final { return {.walls = land_.map.walls()}; }
  void keep_records(std::string_view /*table*/) final { ledger_.keep_records(); }
  [[nodiscard]] RecordTable records(std::string_view /*table*/) const final { return ledger_.records(); }

 protected:
  BotSimulation(const Land& land, Seed seed, std::vector<TripRecord>* log);

  /// Runs the ticks after `now_`, up to and including `last`.
  virtual void run_until(Tick last) = 0;
  [[nodiscard]] virtual Whereabouts whereabouts(std::uint32_t bot) const = 0;

  const Land& land_;
  Ledger ledger_;
  Tick now_ = 0;
  Work work_;

 private:
  void look_round();

  /// These serve frames and metrics. A method that needs viewers has its own, and so pays for them.
  mutable Viewers viewers_;
  std::optional<ViewMeter> meter_;
};

}  // namespace lodbench::bots
