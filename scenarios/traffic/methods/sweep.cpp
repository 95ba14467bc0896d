// The proxy's run, bit for bit, with its junctions swept a window at a time instead of being taken from one queue.
#include "scenarios/traffic/dispatch/sweep.hpp"

#include "scenarios/traffic/methods/staged_simulation.hpp"

namespace lodbench::traffic {
namespace {

class SweptProxy final : public QueueingSimulation {
 public:
  SweptProxy(const Setup& setup, std::span<const Start> starts, Seed seed)
      : QueueingSimulation(setup, starts, seed), sweep_(city(), lanes(), meter(), setup.districts) {
    sweep_.expect_heads(journeys());
  }

 private:
  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    return {.events = sweep_.run_until(last, parallel_for)};
  }

  Sweep sweep_;
};

/// The stage keeps to the clock, and the rest of the city lags behind by up to a window. It is brought up to date when
/// a car may cross a junction of the stage, or a road comes into view. So it needs no knowledge of where viewers go.
class ViewedSweep final : public StagedSimulation<Sweep> {
 public:
  ViewedSweep(const Setup& setup, std::span<const Start> starts, Seed seed)
      : StagedSimulation(setup, starts, seed, setup.districts) {
    dispatcher_.expect_heads(journeys());
  }

 private:
  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    Work work;
    for (Tick tick = now() + 1; tick <= last; ++tick) {
      work.car_steps += stage_.fleet().size();
      stage_.step(tick);
      if (tick < dispatcher_.deadline()) continue;
      work.events += sweep_to(tick, parallel_for);
      watch_stage();
    }
    return work;
  }

  Work on_view(const Audience& audience, const ParallelFor& parallel_for) override {
    want_view(audience);
    if (!wants_new_roads()) return hand_over();
    Work work{.events = sweep_to(now(), parallel_for)};
    work += hand_over();
    watch_stage();
    return work;
  }

  /// These events are counted with the next sweep that is due, so that no frame's work depends on when the caller
  /// looks.
  void catch_up(const ParallelFor& parallel_for) override {
    events_done_early_ += dispatcher_.run_until(now(), parallel_for);
  }

  std::uint64_t sweep_to(Tick tick, const ParallelFor& parallel_for) {
    return std::exchange(events_done_early_, 0) + dispatcher_.run_until(tick, parallel_for, on_move_);
  }

  void watch_stage() {
    junctions_.clear();
    for (const std::uint32_t road : staged_roads()) {
      const Lane& lane = lanes().links(streets_.roads[road].first);
      junctions_.push_back(lane.from_junction);
      junctions_.push_back(lane.to_junction);
    }
    dispatcher_.watch(junctions_);
  }

  Sweep::Amend on_move_ = [this](const Move& move, const Forecast& forecast) { return stage_.on_move(move, forecast); };
  std::uint64_t events_done_early_ = 0;
  std::vector<std::uint32_t> junctions_;
};

}  // namespace

std::unique_ptr<Simulation> start_sweep(const Setup& setup, Seed seed) {
  const std::vector<Start> starts = scatter_cars(*setup.city, setup.cars, seed);
  if (setup.viewing) return std::make_unique<ViewedSweep>(setup, starts, seed);
  return std::make_unique<SweptProxy>(setup, starts, seed);
}

}  // namespace lodbench::traffic
