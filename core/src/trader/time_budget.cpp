// What a unit takes does not depend on how many were allowed, so this estimates a level and feeds no error back. That
// is why it cannot oscillate as a controller of the frame time would.
#include "lodbench/time_budget.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace lodbench::lod {
namespace {

/// The share of an error that is taken over in a frame, by the estimates, the scatter and the long-run rate.
constexpr double estimate_gain = 0.2;
constexpr double scatter_gain = 0.02;
constexpr double long_run_gain = 0.02;
/// In mean sizes of the error: what is a surprise, and the room that is left. A normal law's 99th percentile is at 2.9,
/// and frame times have a longer tail.
constexpr double surprise_scatters = 3;
constexpr double room_scatters = 4;
constexpr double least_surprise = 0.05;
constexpr double highest_aim = 0.98;
constexpr double lowest_aim = 0.5;
/// Estimates stay within these, so that they can always come back.
constexpr double least_ms_per_unit = 1e-15;
constexpr double most_ms = 1e9;

/// Puts a value in front of the last three, and returns their median.
double median_with(std::array<double, 3>& last, double value) {
  last = {value, last[0], last[1]};
  return std::clamp(last[0], std::min(last[1], last[2]), std::max(last[1], last[2]));
}

}  // namespace

TimeBudget::TimeBudget(double budget_ms, const TimeBudgetOptions& options)
    : tolerance_(options.tolerance),
      stops_at_deadline_(options.stops_at_deadline),
      ms_per_unit_(options.ms_per_unit),
      long_run_ms_per_unit_(options.ms_per_unit),
      rates_{options.ms_per_unit, options.ms_per_unit, options.ms_per_unit} {
  assert(options.ms_per_unit > 0 && options.tolerance >= 0);
  set_budget_ms(budget_ms);
}

void TimeBudget::set_budget_ms(double budget_ms) {
  budget_ms_ = budget_ms > 0 ? std::min(budget_ms, most_ms) : 0;
}

double TimeBudget::aim_ms() const {
  if (stops_at_deadline_) return budget_ms_ * highest_aim;
  return budget_ms_ * std::clamp(1 + tolerance_ - room_scatters * scatter_, lowest_aim, highest_aim);
}

std::int64_t TimeBudget::units() const {
  return static_cast<std::int64_t>(std::clamp((aim_ms() - overhead_ms_) / ms_per_unit_, 0.0, 1e15));
}

void TimeBudget::report(const FrameReport& frame) {
  const auto is_time = [](double ms) { return ms >= 0 && ms <= most_ms; };
  if (frame.units < 0 || !is_time(frame.work_ms) || !is_time(frame.overhead_ms)) return;
  const double error_ms =
      frame.work_ms + frame.overhead_ms - overhead_ms_ - ms_per_unit_ * static_cast<double>(frame.units);
  overhead_ms_ += estimate_gain * (median_with(overheads_ms_, frame.overhead_ms) - overhead_ms_);
  if (frame.units > 0) {
    correct_rate(static_cast<double>(frame.units), frame.work_ms);
    long_run_ms_per_unit_ *= 1 + long_run_gain * (std::min(ms_per_unit_ / long_run_ms_per_unit_, 2.0) - 1);
  } else {
    // After a stall, nothing may seem affordable, and no frame would ever show otherwise.
    ms_per_unit_ = std::clamp(long_run_ms_per_unit_, ms_per_unit_ / 2, ms_per_unit_);
  }
  ms_per_unit_ = std::max(ms_per_unit_, least_ms_per_unit);
  if (budget_ms_ > 0) {
    const double size =
        std::min(std::abs(error_ms) / budget_ms_, std::max(surprise_scatters * scatter_, least_surprise));
    scatter_ += scatter_gain * (size - scatter_);
  }
}

void TimeBudget::correct_rate(double units, double work_ms) {
  assert(units > 0 && ms_per_unit_ > 0);
  const double recent = median_with(rates_, work_ms / units);
  const double expected_ms = ms_per_unit_ * units;
  const double usual_ms =
      std::max(least_surprise * expected_ms, surprise_scatters * scatter_ * std::min(budget_ms_, expected_ms));
  const double error_ms = work_ms - expected_ms;
  if (error_ms > usual_ms) {
    surprises_ = std::max(surprises_, 0) + 1;
  } else {
    surprises_ = error_ms < -usual_ms ? std::min(surprises_, 0) - 1 : 0;
  }
  if (std::abs(surprises_) >= std::ssize(rates_)) {
    ms_per_unit_ = recent;
  } else {
    ms_per_unit_ += estimate_gain * std::clamp(error_ms, -usual_ms, usual_ms) / units;
  }
}

}  // namespace lodbench::lod
