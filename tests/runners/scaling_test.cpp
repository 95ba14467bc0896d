#include "runners/model/scaling.hpp"

#include <fmt/format.h>

#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

const std::vector<double> sizes{128, 256, 512, 1024, 2048, 4096};

Exponent exponent_of(std::size_t seeds, const std::function<double(double size, std::size_t seed)>& cost) {
  std::vector<std::vector<double>> rows(sizes.size(), std::vector<double>(seeds));
  for (std::size_t i = 0; i < sizes.size() * seeds; ++i) rows[i / seeds][i % seeds] = cost(sizes[i / seeds], i % seeds);
  return fit_exponent(sizes, rows, 0.95).value_or(Fit()).exponent;
}

TEST(Exponent, KnownCurvesFitKnownSlopes) {
  EXPECT_NEAR(exponent_of(1, [](double n, auto) { return n * std::log(n); }).estimate, 1.15, 0.005);
  EXPECT_NEAR(exponent_of(1, [](double n, auto) { return 1000 + n; }).estimate, 0.43, 0.005);
  const Exponent bending = exponent_of(1, [](double n, auto) { return n + n * n / 4096; });
  EXPECT_NEAR(bending.estimate, 1.18, 0.005);
  EXPECT_NEAR(bending.last_slope, 1.42, 0.006);
}

TEST(Exponent, ItsIntervalCoversTheTruthWhenSlopesVaryBySeed) {
  int covered = 0;
  for (std::uint32_t round = 0; round < 2000; ++round) {
    const auto cost = [round](double n, std::size_t seed) {
      return std::pow(n, 1.2 + 0.05 * normal_draw(3, round, seed));
    };
    const stats::Interval interval = exponent_of(8, cost).interval.value_or(stats::Interval());
    covered += interval.low <= 1.2 && interval.high >= 1.2 ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.95, 0.015);
}

class Scaling : public Product {
 protected:
  static std::string config(std::string_view gate,
                            std::string_view sweep = R"({"work": [10, 20, 40, 80], "bias": [0, 1]})") {
    return fmt::format(
        R"({{"scenario": "toy", "replicates": 4, "sweep": {}, "gates": [{{"type": "exponent", "over": "work", {}}}]}})",
        sweep, gate);
  }
};

TEST_F(Scaling, EachLineOfASweepIsGatedAtItsLargestPoint) {
  const Outcome linear = run(config(R"("metric": "work", "max": 1)"));
  EXPECT_EQ(linear.code, 0);
  for (std::size_t point = 0; point < 8; ++point)
    EXPECT_EQ(linear.experiment(point)["checks"].list().size(), point / 6);
  EXPECT_NEAR(linear.result["scaling"].list().at(0)["exponent"].number(), 1, 1e-12);
  const Outcome tight = run(config(R"("metric": "work", "max": 0.9)"));
  EXPECT_EQ(tight.code, 1);
  EXPECT_THAT(tight.out, HasSubstr("fail: exponent of work over work of cheap"));
  EXPECT_EQ(run(config(R"("metric": "stuck", "max": 1)")).code, 4);
}

TEST_F(Scaling, ASweepThatIsTooShortOrTooNarrowIsRefused) {
  for (const char* sweep : {R"({"work": [10, 40, 160]})", R"({"work": [10, 20, 30, 70]})", R"({"bias": [1, 2, 4, 8]})"})
    EXPECT_THAT(run(config(R"("metric": "work", "max": 1)", sweep)).err,
                HasSubstr("at least 4 numbers above 0 that span a factor of 8"));
  const Words fixed{"--set", R"(variants=[{"method": "cheap", "params": {"work": 3}}])"};
  EXPECT_THAT(run(config(R"("metric": "work", "max": 1)"), fixed).err, HasSubstr("cheap sets work itself"));
  EXPECT_THAT(run(config(R"("max": 1)")).err, HasSubstr("all of these need timing"));
}

TEST_F(Scaling, TheTimingPassAlsoRecordsThreadsAndDeclaredCosts) {
  const Outcome outcome = run_timed(R"({"scenario": "market", "replicates": 1, "gates": [], "variants": ["full"],
      "params": {"duration_s": 2, "warmup_s": 0.1}, "timing": {"pairs": 2, "slice_s": 1, "threads": [2, 1]}})");
  const Value& full = outcome.experiment()["variants"].list()[0];
  EXPECT_THAT(numbers(full["cost_units"]), ElementsAre(30 * 156'050, 30 * 156'050));
  EXPECT_EQ(full["threads"].list().at(1)["wall_s"].list().size(), 2);
  EXPECT_THAT(outcome.out, HasSubstr("Time per declared unit: full"));
  EXPECT_THAT(report("report.html"), HasSubstr("Thread scaling"));
}

TEST_F(Scaling, TooManyTrialsAreRefusedBeforeAnyRuns) {
  EXPECT_THAT(run(R"({"scenario": "toy", "replicates": 1e6, "sweep": {"work": [1, 2, 3, 4, 5, 6]}})").err,
              HasSubstr("12000000 trials"));
}

}  // namespace
}  // namespace lodbench::runner
