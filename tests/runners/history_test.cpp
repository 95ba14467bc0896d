#include <fmt/format.h>

#include <iostream>
#include <thread>

#include "core/src/stats/steps.hpp"
#include "runners/formats/json/json.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

constexpr std::uint32_t series_tried = 300;

struct StepRates {
  double flagged = 0;
  double placed = 0;
};

/// 60 nights with noise of 2%, of which `carry` lasts into the next night.
StepRates rates_of(const std::function<double(std::uint32_t series, std::size_t night)>& level, double carry = 0,
                   std::size_t step = 0) {
  StepRates rates;
  for (std::uint32_t series = 0; series < series_tried; ++series) {
    std::vector<double> values(60);
    double noise = normal_draw(9, series, 1000);
    for (std::size_t night = 0; night < values.size(); ++night) {
      noise = carry * noise + std::sqrt(1 - carry * carry) * normal_draw(9, series, night);
      values[night] = level(series, night) * (1 + 0.02 * noise);
    }
    const std::vector<stats::Step> steps = stats::find_steps(values);
    rates.flagged += steps.empty() ? 0 : 1.0 / series_tried;
    rates.placed +=
        steps.size() == 1 && steps[0].index + 1 >= step && steps[0].index <= step + 1 ? 1.0 / series_tried : 0;
  }
  return rates;
}

TEST(Steps, NoiseCorrelationAndSpikesAreNotFlagged) {
  EXPECT_EQ(rates_of([](auto, auto) { return 1.0; }).flagged, 0);
  EXPECT_LT(rates_of([](auto, auto) { return 1.0; }, 0.6).flagged, 0.005);
  EXPECT_EQ(rates_of([](auto series, auto night) { return normal_draw(10, series, night) > 1.645 ? 1.3 : 1; }).flagged,
            0);
}

// The least rates are two standard errors below the known ones.
TEST(Steps, AStepIsFoundAndPlacedEvenWhenItIsFiveNightsOldAndSoIsADrift) {
  const StepRates step = rates_of([](auto, auto night) { return night >= 30 ? 1.1 : 1; }, 0, 30);
  EXPECT_GT(step.flagged, 0.999);
  EXPECT_GT(step.placed, 0.937);
  EXPECT_GT(rates_of([](auto, auto night) { return night >= 55 ? 1.1 : 1; }).flagged, 0.95);
  EXPECT_GT(rates_of([](auto, auto night) { return std::pow(1.002, night); }).flagged, 0.937);
}

TEST(Steps, EachSideIsSearchedAgainAndOnlyTheLastSixtyCount) {
  std::vector<double> values(100, 5);
  std::fill_n(values.begin(), 20, 50);
  std::fill_n(values.begin() + 60, 25, 7);
  std::fill_n(values.begin() + 85, 15, 9);
  const std::vector<stats::Step> steps = stats::find_steps(values);
  ASSERT_EQ(steps.size(), 2);
  EXPECT_EQ(std::tuple(steps[0].index, steps[0].before, steps[0].after, steps[1].index, steps[1].after),
            std::tuple(60, 5, 7, 85, 9));
}

/// Each night's mean has noise of 2%, which its seeds explain unless it is a timing. It is 10% higher from the night
/// `step`. Gives the nights, from `from` on, whose analysis shows a step where the night before showed none.
std::vector<std::size_t> nights_with_an_alarm(std::uint32_t series, bool is_timing, std::size_t from,
                                              std::size_t nights, std::size_t step = SIZE_MAX) {
  std::vector<double> values;
  const std::vector<double> errors(nights, is_timing ? 0.005 : 0.02);
  std::vector<std::size_t> alarms;
  bool was_flagged = false;
  for (std::size_t night = 0; night < nights; ++night) {
    values.push_back((night >= step ? 1.1 : 1) * (1 + 0.02 * normal_draw(11, series, night)));
    if (night < from) continue;
    const bool is_flagged = !stats::find_steps(values, {stats::Sample(errors).first(night + 1), !is_timing}).empty();
    if (is_flagged && !was_flagged) alarms.push_back(night);
    was_flagged = is_flagged;
  }
  return alarms;
}

TEST(Steps, AStepOfATenthIsFlaggedByItsSecondNightAndASteadyYearRaisesNoAlarm) {
  for (const bool is_timing : {false, true}) {
    double in_time = 0;
    for (std::uint32_t series = 0; series < 1000; ++series)
      in_time += nights_with_an_alarm(series, is_timing, 30, 32, 30).empty() ? 0 : 0.001;
    double alarms_a_year = 0;
    for (std::uint32_t series = 0; series < 40; ++series)
      alarms_a_year += static_cast<double>(nights_with_an_alarm(series, is_timing, 0, 365).size()) / 40;
    std::cout << "flagged in time: " << in_time << ", alarms a year: " << alarms_a_year << '\n';
    EXPECT_GT(in_time, 0.98);
    EXPECT_LT(alarms_a_year, 1);
  }
}

class History : public Product {
 protected:
  /// A result of one variant, with a score and a timing.
  std::string night(int day, double score, double cpu_s, std::string_view cpu = "a", int cars = 1) {
    return write(fmt::format("{}.json", day), fmt::format(R"({{"format": "lodbench-result", "format_version": 1,
        "context": {{"time": "2030-01-{:02}T02:00:00Z", "revision": "r{}", "cpu": "{}"}},
        "experiments": [{{"name": "city", "world": {{"cars": {}}}, "seeds": [1],
          "variants": [{{"name": "full", "metrics": {{"score": [{}]}}, "cpu_s": [{}]}}]}}]}})",
                                                          day, day, cpu, cars, score, cpu_s));
  }
  Outcome add(const std::string& result) { return call({"history", "add", result, "--to", path("history.jsonl")}); }
  Outcome analyse() { return call({"history", "report", path("history.jsonl"), "--out", path("out")}); }
};

TEST_F(History, AStepNamesItsRevisionsAcrossAGapWhateverTheOrderOfAdding) {
  for (int day = 28; day > 0; --day) {
    if (day != 14) add(night(day, day < 14 ? 100 : 120, 1));
  }
  const Outcome outcome = analyse();
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("score +100 +120 +\\+20.0% .* r13\\.\\.r15"));
  EXPECT_EQ(json(report("steps.json"))["steps"].list().size(), 1);
  EXPECT_THAT(report("history.html"), HasSubstr("score of full"));
}

TEST_F(History, ANewMachineStartsNewSeriesOfTimingsOnlyAndANewWorldOfEverything) {
  for (int day = 1; day <= 20; ++day) add(night(day, day <= 10 ? 100 : 120, day <= 10 ? 1 : 2, day <= 10 ? "a" : "b"));
  for (int day = 21; day <= 30; ++day) add(night(day, 500, 9, "b", 2));
  EXPECT_THAT(analyse().out, HasSubstr("1 step in 30 runs from 2030-01-01 to 2030-01-30. Of 5 series"));
}

TEST_F(History, OnRequestANewSlowdownFailsOnceAndASpeedUpNever) {
  const auto code_after = [this](int day, double cpu_s) {
    add(night(day, 100, cpu_s * (1 + 0.005 * normal_draw(12, 0, day))));
    return call({"history", "report", path("history.jsonl"), "--out", path("out"), "--fail-on-step"}).code;
  };
  std::vector<int> red_days;
  for (int day = 1; day <= 28; ++day) {
    if (code_after(day, day > 10 && day <= 20 ? 1.1 : 1) != 0) red_days.push_back(day);
  }
  EXPECT_THAT(red_days, ElementsAre(12));
}

TEST_F(History, JobsThatAddAtOnceLoseNothingAndDoubleNothing) {
  Words results(16);
  for (int day = 0; day < 16; ++day) results[day] = night(day + 1, day, 1);
  std::array<std::jthread, 4> jobs;
  for (std::jthread& job : jobs)
    job = std::jthread([&] { std::ranges::for_each(results, [this](const auto& result) { add(result); }); });
  jobs = {};
  EXPECT_EQ(json_lines(text_of(path("history.jsonl"))).size(), 16);
}

TEST_F(History, ATornLineCostsOnlyItselfAndAnotherFileIsLeftAlone) {
  add(night(1, 1, 1));
  write("history.jsonl", text_of(path("history.jsonl")) + R"({"format": "lodb)");
  add(night(2, 1, 1));
  EXPECT_THAT(analyse().out, testing::AllOf(HasSubstr("line 2 is damaged"), HasSubstr("in 2 runs")));
  write("history.jsonl", "my notes\n");
  EXPECT_EQ(add(night(3, 1, 1)).code, 2);
  EXPECT_EQ(text_of(path("history.jsonl")), "my notes\n");
}

}  // namespace
}  // namespace lodbench::runner
