// Plays the market, with animation, on a budget in milliseconds and the real clock. The trader has only the declared
// costs, and a first guess at what a unit takes that is ten times too low. Halfway through, all costs double.
#include <fmt/format.h>

#include <algorithm>

#include "lodbench/time_budget.hpp"
#include "runners/microbench/trader/parts.hpp"
#include "scenarios/market/policy.hpp"
#include "scenarios/market/tour.hpp"

namespace lodbench::market {
namespace {

/// Each half is a whole tour. The first second is left out of the figures, as the square fills.
constexpr std::size_t half_frames = 2700;
constexpr std::size_t first_frames = 30;
/// A frame is on target within this share of the budget, and it has settled once so many in a row are on average.
constexpr double on_target = 0.1;
constexpr std::size_t settled_frames = 10;

/// Returns what the task took, in milliseconds. `slowdown` makes that so many times as long, by waiting.
template <typename Task>
double slowed_ms(double slowdown, const Task& task) {
  const double start_s = runner::wall_clock_s();
  task();
  double now_s = runner::wall_clock_s();
  for (const double until_s = start_s + slowdown * (now_s - start_s); now_s < until_s;) now_s = runner::wall_clock_s();
  return 1e3 * (now_s - start_s);
}

/// What each frame took, as a share of the budget.
std::vector<double> play(const Scene& scene, double budget_ms) {
  People people(scene, 1);
  Tour tour(scene, 1);
  const std::unique_ptr<Policy> policy =
      make_trading_policy(scene, lod::make_price_allocator(scene.menu, scene.prices));
  lod::TimeBudget budget(budget_ms, {.ms_per_unit = 1e-7});
  Decision decision;
  std::vector<double> shares;
  for (std::size_t frame = 0; frame < 2 * half_frames; ++frame) {
    const double slowdown = frame < half_frames ? 1 : 2;
    const double overhead_ms = slowed_ms(slowdown, [&] {
      tour.move(0, static_cast<double>(frame) * scene.timeline.step_s, std::nullopt);
      decision.changes.clear();
      const std::array units{budget.units()};
      policy->decide({people, tour.viewers(), units, static_cast<float>(scene.timeline.step_s)}, decision);
    });
    const double work_ms = slowed_ms(slowdown, [&] {
      for (const auto& [entity, levels] : decision.changes) people.set_levels(entity, levels, tour.viewers());
      people.step(tour.viewers(), one_by_one);
    });
    budget.report({.units = people.usage()[0], .work_ms = work_ms, .overhead_ms = overhead_ms});
    shares.push_back((work_ms + overhead_ms) / budget_ms);
  }
  return shares;
}

/// The frames before the first stretch in which none is too far over, and the mean is not too far under.
std::size_t frames_to_settle(std::span<const double> shares) {
  std::size_t frame = 0;
  for (; frame + settled_frames <= shares.size(); ++frame) {
    const std::span stretch = shares.subspan(frame, settled_frames);
    if (std::ranges::max(stretch) <= 1 + on_target && stats::mean(stretch) >= 1 - on_target) break;
  }
  return frame;
}

}  // namespace

void keep_milliseconds() {
  fmt::print("A budget in milliseconds\n{:>8} {:>10} {:>22} {:>10} {:>18}\n", "vertices", "budget, ms",
             "frames over by a tenth", "mean use", "frames to settle");
  for (const auto& [vertices, budget_ms] : {std::pair(2000, 1.0), {10'000, 4.0}}) {
    const std::vector<double> shares = play(scene_with({{"animation", Record{{"vertices", vertices}}}}), budget_ms);
    const std::span counted = std::span(shares).subspan(first_frames);
    const auto over = std::ranges::count_if(counted, [](double share) { return share > 1 + on_target; });
    fmt::print("{:8} {:10.1f} {:21.2f}% {:9.1f}% {:18}\n", vertices, budget_ms,
               100.0 * static_cast<double>(over) / static_cast<double>(counted.size()), 100 * stats::mean(counted),
               frames_to_settle(std::span(shares).subspan(half_frames)));
  }
}

}  // namespace lodbench::market
