// A budget in milliseconds for the LOD Trader. It reads no clock: the engine says what each frame took.
//
//     const std::array budgets{time_budget.units()};
//     const Allocation trade = trader.trade(sightings, frame_s, budgets, allocator);
//     ... update the entities ...
//     time_budget.report({.units = trade.usage[0], .work_ms = ..., .overhead_ms = ...});
//
// A *unit* is whatever the menu counts that cost in. Threads: a `TimeBudget` is a plain value, and has no lock.
#pragma once

#include <array>
#include <cstdint>

namespace lodbench::lod {

struct TimeBudgetOptions {
  /// A first guess at the milliseconds that a unit takes. It is corrected within a few frames. It is above 0.
  double ms_per_unit = 1e-6;
  /// The share of the budget by which a frame may run over: 0.1 is 10%. If frames vary by more, it aims lower, so that
  /// about 99 in 100 stay within that. It is not negative.
  double tolerance = 0.1;
  /// Set this if the engine stops work at `TimeBudget::deadline_ms`. That already catches the slow frames, so it then
  /// aims at nearly the whole budget, however much the frames vary.
  bool stops_at_deadline = false;
};

/// What one frame was to cost, and what it took.
struct FrameReport {
  /// The usage of the resource that stands for time.
  std::int64_t units = 0;
  /// What the entities took at their levels.
  double work_ms = 0;
  /// What the budget also pays for, whatever the levels are, such as trading and the upkeep of a grid. It may be left
  /// in `work_ms`, and a change is then followed more slowly.
  double overhead_ms = 0;
};

/// Learns what a unit of cost takes, and what the overhead is, and from those how many units a frame can afford.
///
/// It follows a drift smoothly, hardly heeds a slow frame or two, and takes three in a row as a change. All costs are
/// corrected by one factor, so the levels' costs must be about right relative to each other.
class TimeBudget {
 public:
  /// `budget_ms` is what a frame may take, for the entities and the overhead together.
  explicit TimeBudget(double budget_ms, const TimeBudgetOptions& options = {});

  /// Takes effect at once. One that is negative or not a number counts as 0.
  void set_budget_ms(double budget_ms);
  /// The budget to give the next trade, in units, from 0 to 1e15.
  [[nodiscard]] std::int64_t units() const;
  /// Call it after every frame. A report with a number that is negative or not finite is ignored.
  void report(const FrameReport& frame);

  /// The present estimates of what a unit takes, and of a frame's overhead.
  [[nodiscard]] double ms_per_unit() const { return ms_per_unit_; }
  [[nodiscard]] double overhead_ms() const { return overhead_ms_; }
  /// What a frame that spends all of its units is expected to take. It is from half of the budget to nearly all.
  [[nodiscard]] double aim_ms() const;
  /// No plan can foresee a frame in which the machine suddenly slows down. An engine that must not overrun even then
  /// does its least important updates last, leaves out those that have not begun this long into the frame, and takes
  /// their units off its report. It lies halfway between the budget and the tolerance.
  [[nodiscard]] double deadline_ms() const { return budget_ms_ * (1 + tolerance_ / 2); }

 private:
  void correct_rate(double units, double work_ms);

  double budget_ms_ = 0;
  double tolerance_;
  bool stops_at_deadline_;
  double ms_per_unit_;
  /// What it falls back on while nothing is spent.
  double long_run_ms_per_unit_;
  double overhead_ms_ = 0;
  /// The mean size of the error in a frame's expected time, as a share of the budget.
  double scatter_ = 0.02;
  /// Of the last three frames, with the latest first.
  std::array<double, 3> rates_;
  std::array<double, 3> overheads_ms_{};
  /// How many frames in a row were far slower than expected; below 0, far faster.
  int surprises_ = 0;
};

}  // namespace lodbench::lod
