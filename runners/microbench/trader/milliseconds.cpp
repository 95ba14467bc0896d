// Plays the market, with animation, on a budget in milliseconds and the real clock. The trader has only the declared
// costs, and a first guess at what a unit takes that is ten times too low. Halfway through, all costs double.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "lodbench/time_budget.hpp"
#include "runners/microbench/trader/parts.hpp"
#include "scenarios/market/policy.hpp"
#include "scenarios/market/tour.hpp"

namespace lodbench::market {
namespace {

/// Each half is a whole tour. The first second is left out of the figures, as the square fills.
constexpr std::size_t half_frames = 2700;
constexpr std::size_t first_frames = 30;
/// A frame is on target within this share of the budget. They have settled once so many in a row are.
constexpr double on_target = 0.1;
constexpr std::size_t settled_frames = 10;
/// What a steady pose takes for each declared unit.
constexpr double steady_ms_per_unit = 1.5e-6;

enum class Posing : std::uint8_t {
  /// A wait stands for each pose, so it takes as long however fast the machine is at the moment.
  steady,
  real,
  /// Real, but those that have not begun by `TimeBudget::deadline_ms` are left out.
  until_deadline
};

double now_ms() {
  return 1e3 * runner::wall_clock_s();
}

void wait_until(double time_ms) {
  while (now_ms() < time_ms) {
  }
}

struct Frame {
  /// What it took, as a share of the budget.
  double share = 0;
  /// Of its units, the share that the deadline left undone.
  double left_out = 0;
};

class Game {
 public:
  Game(const Scene& scene, double budget_ms, Posing posing)
      : scene_(scene),
        budget_ms_(budget_ms),
        posing_(posing),
        budget_(budget_ms, {.ms_per_unit = 1e-7, .stops_at_deadline = posing == Posing::until_deadline}) {
    people_.skip_poses();
  }

  /// `slowdown` makes everything take so many times as long, by waiting.
  Frame play(std::size_t frame, double slowdown) {
    slowdown_ = slowdown;
    const double start_ms = now_ms();
    slowly([&] {
      tour_.move(0, static_cast<double>(frame) * scene_.timeline.step_s, std::nullopt);
      decision_.changes.clear();
      const std::array units{budget_.units()};
      policy_->decide({people_, tour_.viewers(), units, static_cast<float>(scene_.timeline.step_s)}, decision_);
    });
    const double traded_ms = now_ms();
    slowly([this] {
      for (const auto& [entity, levels] : decision_.changes) people_.set_levels(entity, levels, tour_.viewers());
      people_.step(tour_.viewers(), one_by_one);
    });
    const std::int64_t undone = pose_everyone(start_ms + budget_.deadline_ms());
    const double end_ms = now_ms();
    const std::int64_t units = people_.usage()[0];
    budget_.report({.units = units - undone, .work_ms = end_ms - traded_ms, .overhead_ms = traded_ms - start_ms});
    return {(end_ms - start_ms) / budget_ms_, static_cast<double>(undone) / std::max(static_cast<double>(units), 1.0)};
  }

 private:
  template <typename Task>
  void slowly(const Task& task) const {
    const double start_ms = now_ms();
    task();
    wait_until(start_ms + slowdown_ * (now_ms() - start_ms));
  }

  /// The most detailed come first. Returns the units of those that were left out.
  std::int64_t pose_everyone(double deadline_ms) {
    std::int64_t undone = 0;
    for (const Bones level : {Bones::all, Bones::half, Bones::quarter, Bones::eighth}) {
      const std::int64_t units = scene_.terms.pose_cost(level);
      for (auto left = static_cast<int>(people_.work()[work_of(level)]); left > 0; --left) {
        if (posing_ == Posing::steady) {
          wait_until(now_ms() + slowdown_ * steady_ms_per_unit * static_cast<double>(units));
        } else if (posing_ == Posing::real || now_ms() < deadline_ms) {
          slowly([&] { scene_.skeleton->pose(level, static_cast<float>(left % 32) / 32, posed_); });
        } else {
          undone += units;
        }
      }
    }
    return undone;
  }

  const Scene& scene_;
  double budget_ms_;
  Posing posing_;
  lod::TimeBudget budget_;
  People people_{scene_, 1};
  Tour tour_{scene_, 1};
  std::unique_ptr<Policy> policy_ = make_trading_policy(scene_, lod::make_price_allocator(scene_.menu, scene_.prices));
  Decision decision_;
  Skeleton::Posed posed_;
  double slowdown_ = 1;
};

/// The frames before the first stretch in which none is too far over or leaves work out, and the mean is not too low.
std::size_t frames_to_settle(std::span<const Frame> frames) {
  std::size_t first = 0;
  for (; first + settled_frames <= frames.size(); ++first) {
    double sum = 0;
    bool is_over = false;
    for (const Frame& frame : frames.subspan(first, settled_frames)) {
      sum += frame.share;
      is_over = is_over || frame.share > 1 + on_target || frame.left_out > 0;
    }
    if (!is_over && sum >= (1 - on_target) * settled_frames) break;
  }
  return first;
}

}  // namespace

void keep_milliseconds() {
  constexpr double budget_ms = 3;
  const Scene scene = scene_with({{"animation", Record{{"vertices", 4000}}}, {"target_gap", 0.01}});
  fmt::print("A budget of {} ms\n{:16} {:>22} {:>10} {:>18} {:>15} {:>17}\n", budget_ms, "poses",
             "frames over by a tenth", "mean use", "frames to settle", "work left out", "lost to others");
  for (const auto& [name, posing] :
       {std::pair("steady", Posing::steady), {"real", Posing::real}, {"until deadline", Posing::until_deadline}}) {
    Game game(scene, budget_ms, posing);
    std::vector<Frame> frames(2 * half_frames);
    const double start_s = runner::wall_clock_s();
    const double start_cpu_s = runner::thread_cpu_s();
    for (std::size_t frame = 0; frame < frames.size(); ++frame)
      frames[frame] = game.play(frame, frame < half_frames ? 1 : 2);
    // A frame in which another program had the processor is over its budget whatever was planned.
    const double lost = 1 - (runner::thread_cpu_s() - start_cpu_s) / (runner::wall_clock_s() - start_s);
    const auto percent = [&frames](const auto& value_of) {
      double sum = 0;
      for (const Frame& frame : std::span(frames).subspan(first_frames)) sum += value_of(frame);
      return 100 * sum / static_cast<double>(frames.size() - first_frames);
    };
    fmt::print("{:16} {:21.2f}% {:9.1f}% {:18} {:14.2f}% {:16.2f}%\n", name,
               percent([](const Frame& frame) { return frame.share > 1 + on_target ? 1.0 : 0.0; }),
               percent(std::mem_fn(&Frame::share)), frames_to_settle(std::span(frames).subspan(half_frames)),
               percent(std::mem_fn(&Frame::left_out)), 100 * lost);
  }
}

}  // namespace lodbench::market
