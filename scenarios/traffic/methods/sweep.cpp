// The proxy, with its junctions swept a window of time at once instead of being taken from one queue.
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

  [[nodiscard]] bool validate() const override { return sweep_.validate(); }

 private:
  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    sweep_.run_until(last, parallel_for);
    return {.events = sweep_.take_move_count()};
  }

  Sweep sweep_;
};

/// A viewer sees the cars only once a frame. So they are driven in the longest steps that end with each frame, up to
/// 0.05 s.
Tick stage_step_ticks(const Viewing& viewing) {
  Tick ticks = 5;
  while (viewing.frame_ticks % ticks != 0) --ticks;
  return ticks;
}

/// The stage and its junctions keep to the clock. The rest of the city lags behind, and is brought up to date when a
/// window ends or a road comes into view. So it needs no knowledge of where viewers go.
class ViewedSweep final : public StagedSimulation<Sweep> {
 public:
  ViewedSweep(const Setup& setup, std::span<const Start> starts, Seed seed)
      : StagedSimulation(setup, starts, seed, stage_step_ticks(*setup.viewing), setup.districts),
        step_ticks_(stage_step_ticks(viewing_)),
        next_step_(step_ticks_) {
    dispatcher_.expect_heads(journeys());
  }

 private:
  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    Work work;
    for (Tick tick = now() + 1; tick <= last; ++tick) {
      if (tick == next_step_) {
        next_step_ += step_ticks_;
        work.car_steps += stage_.fleet().size();
        stage_.step(tick);
      }
      if (dispatcher_.keep_up(tick, parallel_for)) work.events += dispatcher_.take_move_count();
    }
    return work;
  }

  Work on_view(const Audience& audience, const ParallelFor& parallel_for) override {
    want_view(audience);
    if (!wants_new_roads()) return hand_over();
    dispatcher_.run_until(now(), parallel_for);
    Work work{.events = dispatcher_.take_move_count()};
    work += hand_over();
    watch_stage();
    return work;
  }

  /// These moves are counted when they would have been made, so that no frame's work depends on when the caller looks.
  void catch_up(const ParallelFor& parallel_for) override { dispatcher_.run_until(now(), parallel_for); }

  void watch_stage() {
    junctions_.clear();
    for (const std::uint32_t road : staged_roads()) {
      const Lane& lane = lanes().links(streets_.roads[road].first);
      junctions_.push_back(lane.from_junction);
      junctions_.push_back(lane.to_junction);
    }
    dispatcher_.watch(junctions_,
                      [this](const Move& move, const Forecast& forecast) { return stage_.on_move(move, forecast); });
  }

  Tick step_ticks_;
  Tick next_step_;
  std::vector<std::uint32_t> junctions_;
};

}  // namespace

std::unique_ptr<Simulation> start_sweep(const Setup& setup, Seed seed) {
  const std::vector<Start> starts = scatter_cars(*setup.city, setup.cars, seed);
  if (setup.viewing) return std::make_unique<ViewedSweep>(setup, starts, seed);
  return std::make_unique<SweptProxy>(setup, starts, seed);
}

}  // namespace lodbench::traffic
