// Runs the junctions a window of time at once, mostly in the order of memory, and on many threads. Every car goes at
// the tick, and onto the lane, that `EventDispatcher` would give it with the same forecasts.
//
// A window is no longer than the shortest crossing. In it, each junction lets one car go at most, and that car reaches
// no line. So a junction depends on others only for the room on the roads ahead. A window has three passes:
//
// 1. A car whose road had room to spare when the window began goes at once, since nothing can change its choice.
// 2. The other junctions of a district go in the order of time. Each lane notes when it last lost a car, so they can
//    read the room as it was at their own tick.
// 3. A junction that depends on one in another district is put off, and so are those that depend on it. One thread
//    runs these last, in the order of time.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "lodbench/parallel.hpp"
#include "scenarios/traffic/dispatch/agenda.hpp"
#include "scenarios/traffic/dispatch/dispatcher.hpp"
#include "scenarios/traffic/dispatch/districts.hpp"
#include "scenarios/traffic/dispatch/forecaster.hpp"

namespace lodbench::traffic {

class Sweep final : public Dispatcher {
 public:
  /// Hears of a move, and returns the forecast that is to hold.
  using Amend = std::function<Forecast(const Move&, const Forecast&)>;

  /// The number of districts changes no result. 0 stands for `Districts::usual_count`.
  Sweep(const City& city, Lanes& lanes, Meter& meter, std::uint32_t districts = 0);

  void arrive(std::uint32_t lane, Tick tick) override;
  void withdraw(std::uint32_t lane) override;
  void clear(std::uint32_t junction, Tick tick) override;

  /// Lets cars go up to and including `last`, and returns how many went. If there is an `amend`, it is given the moves
  /// of the tick `last`, in order and on this thread, once all earlier ones have been made.
  std::uint64_t run_until(Tick last, const ParallelFor& parallel_for, const Amend& amend = {});

  /// For a caller that lets the sweep lag behind its clock, but must hear of the moves at some junctions as they
  /// happen. Names those junctions, and sets `deadline`.
  void watch(std::span<const std::uint32_t> junctions);
  /// No car crosses a watched junction before this tick, which is at most one window after the last `watch`. `arrive`
  /// and `clear` can bring it forward.
  [[nodiscard]] Tick deadline() const { return deadline_; }

 private:
  /// What is kept of a junction for the passes that go in order.
  struct Watchman {
    /// When it last found that nobody could go. It is blocked for as long as this is not before its `ready` tick.
    Tick looked = 0;
    /// When it looks next, as far as is known.
    Tick due = never;
    /// Set while it is put off, or while `watch` has reached it.
    bool is_marked = false;
  };

  struct Crossed {
    Passage passage;
    std::uint32_t next_lane;
  };

  /// A district's working memory, or that of the last pass.
  struct alignas(64) Desk {
    /// The junctions that it may run, as places in `Districts::order`.
    Districts::Range range;
    /// The last tick that it may run.
    Tick last = 0;
    /// Set where junctions outside `range`, or after `last`, can still be waiting to run.
    bool may_put_off = false;
    const Amend* amend = nullptr;
    std::vector<std::uint32_t> due;
    Agenda agenda;
    std::vector<std::uint32_t> put_off;
    /// For the meter.
    std::vector<Crossed> crossed;
    std::uint64_t moves = 0;
  };

  std::uint64_t run_window(const ParallelFor& parallel_for, const Amend* amend);
  void run_district(Desk& desk);
  /// The first pass. Leaves the junctions that it did not run at the front of `due`, and returns their number.
  std::size_t run_sure_moves(Desk& desk, std::span<std::uint32_t> due);
  /// The second and third.
  void run_in_order(Desk& desk, std::span<const std::uint32_t> junctions);
  void look(Desk& desk, std::uint32_t junction, Tick now);
  void send(Desk& desk, std::uint32_t lane, Choice choice, Tick now);
  void report_to_meter();

  /// Whether the last car to leave `lane` did so after `junction` had its turn at `tick`.
  [[nodiscard]] bool lost_car_after(std::uint32_t lane, Tick tick, std::uint32_t junction) const {
    return lanes_.departures(lane)[0] + (junction_of(lane) > junction ? 1U : 0U) > tick;
  }
  [[nodiscard]] bool is_blocked(std::uint32_t junction) const {
    return watchmen_[junction].looked >= ready_[districts_.places[junction]];
  }
  /// For a blocked junction, going by the moves that have been made.
  [[nodiscard]] Tick next_look(std::uint32_t junction) const;
  [[nodiscard]] bool is_at(const Desk& desk, std::uint32_t junction) const;
  /// Whether a junction ahead, which the desk does not run, may yet let a car go at or before `tick`.
  [[nodiscard]] bool depends_on_others(const Desk& desk, std::uint32_t junction, Tick tick) const;
  void put_off(Desk& desk, std::uint32_t junction);
  void note_ready(std::uint32_t junction) { ready_[districts_.places[junction]] = signs_.ready(junction); }

  Forecaster forecaster_;
  Districts districts_;
  Tick window_ticks_;
  /// The window is the ticks after `start_`, up to and including `last_`. Between windows they are equal.
  Tick start_ = 0;
  Tick last_ = 0;
  Tick deadline_ = 0;
  /// By place in `Districts::order`, a copy of `StopSigns::ready` that can be scanned quickly.
  std::vector<Tick> ready_;
  /// By lane: with fewer cars on it than this, a car that wants it goes in the first pass.
  std::vector<std::uint8_t> sure_below_;
  /// By junction.
  std::vector<Watchman> watchmen_;
  /// By district, and one more for the last pass.
  std::vector<Desk> desks_;
};

}  // namespace lodbench::traffic
