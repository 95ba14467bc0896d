#include "lodbench/time_budget.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Gt;
using testing::Le;
using testing::Lt;

/// A made-up engine that spends all that it is allowed.
struct PaperEngine {
  /// Returns what each frame took.
  std::vector<double> play(int frames) {
    std::vector<double> took_ms;
    for (int frame = 0; frame < frames; ++frame) {
      std::int64_t units = budget.units() / least_purchase * least_purchase;
      const double noise = jitter * (dice.between(-1, 1) + dice.between(-1, 1) + dice.between(-1, 1));
      const double each_ms = ms_per_unit * (1 + noise);
      if (stops_at_deadline)
        units = std::min(units, static_cast<std::int64_t>((budget.deadline_ms() - overhead_ms) / each_ms));
      took_ms.push_back(overhead_ms + each_ms * static_cast<double>(units));
      const double told_ms = tells_overhead ? overhead_ms : 0;
      budget.report({units, took_ms.back() - told_ms, told_ms});
    }
    return took_ms;
  }

  TimeBudget budget{2};
  double ms_per_unit = 1e-6;
  double overhead_ms = 0.2;
  /// The standard deviation of the work, as a share of it.
  double jitter = 0;
  bool tells_overhead = true;
  bool stops_at_deadline = false;
  std::int64_t least_purchase = 1;
  Dice dice{1};
};

TEST(TimeBudget, FindsCostsThatAreAThousandTimesOffItsGuess) {
  for (const double ms_per_unit : {1e-9, 1e-6, 1e-3}) {
    PaperEngine engine{.ms_per_unit = ms_per_unit};
    engine.play(30);
    EXPECT_THAT(engine.play(50), Each(AllOf(Gt(1.9), Le(2)))) << ms_per_unit;
    EXPECT_NEAR(engine.budget.ms_per_unit() / ms_per_unit, 1, 1e-3);
    EXPECT_NEAR(engine.budget.overhead_ms(), 0.2, 1e-3);
  }
}

TEST(TimeBudget, SettlesWithinTenFramesOfAChangeAndDoesNotSwingPast) {
  for (const bool tells_overhead : {true, false}) {
    PaperEngine engine{.tells_overhead = tells_overhead};
    engine.play(200);
    engine.ms_per_unit *= 2;
    engine.overhead_ms *= 2;
    EXPECT_THAT(engine.play(10), Each(Gt(1.8)));
    EXPECT_THAT(engine.play(200), Each(AllOf(Gt(1.8), Lt(2.1))));
    engine.ms_per_unit /= 2;
    engine.overhead_ms /= 2;
    EXPECT_THAT(engine.play(10), Each(Lt(2.1)));
    EXPECT_THAT(engine.play(200), Each(AllOf(Gt(1.8), Lt(2.1))));
  }
}

TEST(TimeBudget, LeavesAsMuchRoomAsTheFramesVaryBy) {
  for (const auto& [jitter, least_use] : {std::pair{0.02, 0.97}, {0.06, 0.9}, {0.15, 0.65}}) {
    PaperEngine engine{.jitter = jitter};
    engine.play(200);
    const std::vector<double> took_ms = engine.play(10'000);
    EXPECT_LT(std::ranges::count_if(took_ms, [](double ms) { return ms > 2.2; }), 100) << jitter;
    EXPECT_GT(std::accumulate(took_ms.begin(), took_ms.end(), 0.0) / 10'000, 2 * least_use) << jitter;
  }
}

TEST(TimeBudget, LeavesNoRoomForAnEngineThatStopsAtTheDeadline) {
  PaperEngine engine{.budget = TimeBudget(2, {.stops_at_deadline = true}), .jitter = 0.15, .stops_at_deadline = true};
  engine.play(200);
  const std::vector<double> took_ms = engine.play(10'000);
  EXPECT_THAT(took_ms, Each(Lt(2.2)));
  EXPECT_GT(std::accumulate(took_ms.begin(), took_ms.end(), 0.0) / 10'000, 2 * 0.9);
}

TEST(TimeBudget, AHitchHardlyMovesItAndItComesBackFromAStall) {
  PaperEngine engine{.least_purchase = 1000};
  engine.play(200);
  engine.budget.report({engine.budget.units(), 500, 500});
  EXPECT_THAT(engine.play(20), Each(AllOf(Gt(1.9), Le(2))));
  for (int frame = 0; frame < 5; ++frame) engine.budget.report({1000, 5000, 0.2});
  EXPECT_EQ(engine.budget.units(), 0);
  engine.play(30);
  EXPECT_THAT(engine.play(20), Each(AllOf(Gt(1.8), Lt(2.1))));
}

TEST(TimeBudget, ItLearnsOfASlowdownFromFramesThatWereCutOffAtTheDeadline) {
  PaperEngine engine;
  engine.play(200);
  EXPECT_DOUBLE_EQ(engine.budget.deadline_ms(), 2.1);
  engine.ms_per_unit *= 2;
  const double work_ms = engine.budget.deadline_ms() - engine.overhead_ms;
  for (int frame = 0; frame < 3; ++frame)
    engine.budget.report({static_cast<std::int64_t>(work_ms / engine.ms_per_unit), work_ms, engine.overhead_ms});
  EXPECT_THAT(engine.play(50), Each(AllOf(Gt(1.9), Le(2))));
}

TEST(TimeBudget, AnEmptySceneAndBadReportsTeachItNothingAndANewBudgetCountsAtOnce) {
  PaperEngine engine;
  engine.play(200);
  const double learned = engine.budget.ms_per_unit();
  for (int frame = 0; frame < 100; ++frame) {
    for (const FrameReport& report : {FrameReport{0, 0, 0.2}, {-1, 1, 1}, {5, NAN, 1}, {5, 1, INFINITY}, {5, -1, 0}})
      engine.budget.report(report);
  }
  EXPECT_NEAR(engine.budget.ms_per_unit(), learned, 1e-3 * learned);
  engine.budget.set_budget_ms(1);
  EXPECT_THAT(engine.play(10), Each(AllOf(Gt(0.95), Le(1))));
  for (const double budget_ms : {0.0, -1.0, double{NAN}}) {
    engine.budget.set_budget_ms(budget_ms);
    engine.play(5);
    EXPECT_EQ(engine.budget.units(), 0);
  }
}

}  // namespace
}  // namespace lodbench::lod
