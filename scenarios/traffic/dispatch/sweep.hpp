// Runs the junctions a window of time at once, in the order of memory and on many threads.
//
// A window is no longer than any crossing. In it, each junction lets one car go at most, and that car reaches no line.
// So a junction depends on the others only for the room on the roads ahead. The sweep cuts that last tie with one rule:
// a place that a car gives up is seen from behind only when the window ends. A window is then run in rounds:
//
// 1. Every junction that is due lets its car go. The order does not matter.
// 2. The freed places are shown. A junction that was waiting for one lets its car go, dated to the tick after the
//    place was freed. This frees more places, and is repeated until no junction wakes.
//
// So waiting for room takes no longer than under `EventDispatcher`. The two differ where a road is packed as a window
// begins and opens during it: here a car still avoids that road, if it has another.
//
// The windows lie on a fixed grid, so the result depends neither on the threads nor on where the caller stops.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "lodbench/parallel.hpp"
#include "scenarios/traffic/dispatch/dispatcher.hpp"
#include "scenarios/traffic/dispatch/forecaster.hpp"
#include "scenarios/traffic/dispatch/sweep/districts.hpp"
#include "scenarios/traffic/dispatch/sweep/outlook.hpp"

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
  [[nodiscard]] bool validate() const override;

  /// Lets cars go up to and including `last`.
  void run_until(Tick last, const ParallelFor& parallel_for);
  [[nodiscard]] Tick window_ticks() const { return window_ticks_; }
  /// How many cars have gone since the last call.
  std::uint64_t take_move_count();

  /// For a caller that must hear of the moves at some junctions as they happen, while the rest of the city lags behind.
  /// These junctions replace the earlier ones, and may be named twice. `amend` is called on the caller's thread.
  void watch(std::span<const std::uint32_t> junctions, const Amend& amend);
  /// Such a caller calls this at every tick. It runs the watched junctions up to `tick`. If that ends a window, it runs
  /// all the others too, and returns true.
  bool keep_up(Tick tick, const ParallelFor& parallel_for) {
    return tick >= deadline_ && run_watched(tick, parallel_for);
  }

 private:
  /// A car that leaves `lane` at `tick` by `turn`, for the lane `onto`.
  struct alignas(32) Crosser {
    std::uint32_t junction;
    std::uint32_t lane;
    std::uint32_t turn;
    std::uint32_t onto;
    Tick tick;
    std::uint32_t car;
    /// When it is through the junction.
    Tick clears;
  };

  /// Not a plain byte, since the compiler must assume that writing one of those changes any other variable.
  enum class LowByte : std::uint8_t {};
  static std::uint32_t number(LowByte byte) { return static_cast<std::uint32_t>(byte); }
  static LowByte low_byte(std::uint32_t number) { return static_cast<LowByte>(number % 256); }

  struct Crossed {
    Passage passage;
    std::uint32_t next_lane;
  };

  /// The working memory of a district. Only one thread uses it at a time.
  struct alignas(64) Desk {
    /// Scratch space for the junctions that are due.
    std::vector<std::uint32_t> due;
    /// The lanes that have lost a car since places were last shown, and those of them that had looked packed.
    std::vector<std::uint32_t> left;
    std::vector<std::uint32_t> opened;
    /// For the meter.
    std::vector<Crossed> crossed;
    std::uint64_t moves = 0;
  };

  // In sweep/windows.cpp.
  void run_district(std::uint32_t district, Tick last);
  bool run_watched(Tick tick, const ParallelFor& parallel_for);
  void end_window(const ParallelFor& parallel_for);
  void show_freed_places(Desk& desk);
  /// For the junctions behind the desk's `opened` lanes. Those that can go in this window join `woken_`.
  void wake_junctions(Desk& desk);
  void report_to_meter();
  void set_deadline();

  // In sweep/one_by_one.cpp. This is the plain twin of `run_in_batches`.
  /// For a junction that is due by `last`.
  void run_junction(Desk& desk, std::uint32_t junction, Tick last);
  /// Sets who goes first at the junction of `one`, where to and when, from its `tick` on. If nobody goes by `last`, the
  /// tick is a later one before which nobody can, and the rest means nothing.
  void look(Crosser& one, Tick last) const;

  // In sweep/in_batches.cpp.
  /// For junctions that are all due by `last`.
  void run_in_batches(Desk& desk, std::span<const std::uint32_t> junctions, Tick last);
  /// These three find what the first car at each junction would do if every road had room. Each starts to load what the
  /// next will read. The last returns a bit for each car, by its index, for which `hope_for_plain_move` is not sure.
  void find_lanes(const std::uint32_t* junctions, std::span<Crosser> batch) const;
  void find_cars(std::span<Crosser> batch) const;
  [[nodiscard]] std::uint64_t find_wishes(std::span<Crosser> batch) const;
  /// Corrects the wishes that cannot be met. Returns the part of `batch` that then holds the cars that go.
  std::span<Crosser> settle_choices(std::span<Crosser> batch, std::uint64_t in_doubt, Tick last);
  /// `look` without a branch, for a small junction and cars that are no probes.
  void look_by_bits(Crosser& one) const;
  /// The second half of that, for a car that goes.
  void divert(Crosser& one) const;
  /// Sets `clears` as if nothing hindered the car. Returns whether that, and its choice of lane, are sure to be right.
  bool hope_for_plain_move(Crosser& one) const;
  /// Writes each car's lane to `lanes_left`.
  void leave_lanes(std::span<const Crosser> batch, std::uint32_t* lanes_left);
  void enter_roads(Desk& desk, std::span<const Crosser> batch);
  void join_lanes(std::span<const Crosser> batch);

  /// The places on `lane` that have been freed but not yet shown, and its room without them.
  [[nodiscard]] std::uint32_t unseen_room(std::uint32_t lane) const {
    return number(low_byte(lanes_.room(lane) - number(seen_low_[lane])));
  }
  [[nodiscard]] std::uint32_t seen_room(std::uint32_t lane) const { return lanes_.room(lane) - unseen_room(lane); }
  void take_place(std::uint32_t lane) { seen_low_[lane] = low_byte(number(seen_low_[lane]) - 1); }
  /// When the car is through its junction, going by the lane ahead as it is seen.
  [[nodiscard]] Tick clearing(const Crosser& one) const {
    const std::uint32_t unseen = unseen_room(one.onto);
    return forecaster_.clearing({one.turn, one.onto}, lanes_.count(one.onto) + unseen, one.tick,
                                lanes_.departures(one.onto, unseen > 0));
  }
  /// When a car that has found `lane` empty is at its line. If the last car left in this same round, the two junctions
  /// could as well have been run the other way round, so the answer is the one that a follower would get.
  [[nodiscard]] Tick lone_arrival(std::uint32_t lane, Tick free_arrival) const {
    const Tick leader_left = lanes_.departures(lane)[0];
    if (leader_left + reach_ <= free_arrival || unseen_room(lane) == 0) [[likely]]
      return free_arrival;
    return forecaster_.move_up(lane).arrival(free_arrival, leader_left);
  }
  [[gnu::always_inline]] void expect(std::uint32_t lane, Tick tick) {
    const std::uint32_t junction = junction_of(lane);
    signs_.arrive(junction, lane, tick);
    due_[junction] = std::min(due_[junction], std::max(tick, signs_.free_from(junction)));
  }

  Forecaster forecaster_;
  Districts districts_;
  /// Whether lanes are often packed.
  bool is_crowded_;
  /// Whether the city is so small that asking early for some of its records costs more than it saves.
  bool fits_cache_;
  Tick window_ticks_;
  /// The longest `MoveUp::reach` of any lane.
  Tick reach_;
  /// Every junction has been run up to `now_`, and the present window's last tick is `window_end_`.
  Tick now_ = 0;
  Tick window_end_;
  /// By junction: when it next looks for a car that can go. This is `StopSigns::ready`,
  /// or later if the cars that are ready have nowhere to go.
  LargeVector<Tick> due_;
  /// By lane: the low byte of `seen_room`. A large city's then fit in the cache, and on most lanes there is no other.
  LargeVector<LowByte> seen_low_;
  /// By junction.
  LargeVector<Outlook> outlooks_;
  /// By district. Whatever is done on the caller's thread uses the first.
  std::vector<Desk> desks_;
  /// The junctions for the next round.
  std::vector<std::uint32_t> woken_;

  std::vector<std::uint32_t> watched_;
  /// By junction.
  std::vector<bool> is_watched_;
  Amend amend_;
  /// Before this tick no watched junction is due, and no window ends.
  Tick deadline_ = 0;
};

}  // namespace lodbench::traffic
