// The files of other benchmarking tools.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "runners/formats/samples/sample_set.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/samples.hpp"

namespace lodbench::runner {
namespace {

using testing::DoubleEq;

std::string benchmark_json(const std::vector<std::tuple<std::string, int, double>>& repetitions) {
  Words rows;
  for (const auto& [name, family, time] : repetitions) {
    rows.push_back(
        fmt::format(R"({{"name": "{}", "family_index": {}, "cpu_time": {}, "real_time": 9, "time_unit": "s"}})", name,
                    family, time));
  }
  return fmt::format(R"({{"benchmarks": [{}]}})", joined(rows, ","));
}

constexpr std::string_view benchmark_csv_top =
    "2026-01-31T10:00:00+00:00\nRunning ./bench\nCPU Caches:\n  L1 Data 32 KiB (x4)\nLoad Average: 0.50, 0.25, 0.10\n"
    "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message,"
    "\"Hits\"\n";

std::string benchmark_csv(const std::string& rows) {
  return std::string(benchmark_csv_top) + rows;
}

TEST(GoogleBenchmark, TheClockThatTheNameAsksForIsGatedAndTheOtherIsShown) {
  const std::vector<std::pair<std::string, bool>> has_wall_clock{
      {"Step/64", false},
      {"Step/process_time", false},
      {"Step/threads:4", false},
      {"real_time", false},
      {"Step/real_time/64", false},
      {"Step/not_real_time", false},
      {"Step/real_time", true},
      {"Step/64/manual_time", true},
      {"Step/repeats:9/process_time/real_time/threads:4", true},
  };
  for (const auto& [name, is_wall] : has_wall_clock) {
    const Group group = samples_in(benchmark_json({{name, 0, 1}})).groups.at(0);
    ASSERT_THAT(names_of(group.columns), ElementsAre("cpu_time_s", "wall_time_s"));
    EXPECT_EQ(group.columns[0].sense, is_wall ? Sense::shown_only : Sense::time) << name;
    EXPECT_EQ(group.columns[1].sense, is_wall ? Sense::time : Sense::shown_only) << name;
  }
}

TEST(GoogleBenchmark, FamiliesOfOneNameAreKeptApartInTheOrderOfTheirRegistration) {
  const SampleSet set = samples_in(benchmark_json({{"Step", 5, 7}, {"Step", 2, 1}, {"Step", 5, 8}, {"Step", 2, 2}}));
  ASSERT_THAT(names_of(set.groups), ElementsAre("Step", "Step #2"));
  EXPECT_THAT(set.groups[0].columns[0].values, ElementsAre(1, 2));
  EXPECT_THAT(set.groups[1].columns[0].values, ElementsAre(7, 8));
  EXPECT_THAT(set.notes, ElementsAre(HasSubstr("2 benchmarks are called \"Step\"")));
}

TEST(GoogleBenchmark, ItsCsvGivesTheRepetitionsOfEachBenchmarkWithoutTheAggregates) {
  const std::string text = benchmark_csv(R"("Step",900,30,10,ms,,5,"a;b",,,7
"Step",900,40,20,ms,,6,"a;b",,,8
"Step_mean",2,35,15,ms,,5.5,"a;b",,,7.5
"Step_median",2,35,15,ms,,5.5,"a;b",,,7.5
"Step_stddev",2,7,7,ms,,0.7,"a;b",,,0.7
"Step_cv",2,100,200,ms,,0.1,"a;b",,,-nan
"Step_worst",2,40,20,ms,,6,"a;b",,,8
"Step_BigO",,3,1,N,,,,,,
"Step_RMS",,0.1,0.1,,,,,,,
"Step_mean",2,3,1,s,,,,,,
"Step_mean",2,4,2,s,,,,,,
"Step_mean_mean",2,3.5,1.5,s,,,,,,
"Step",800,5,5,s,,,,,,
"Step",800,6,6,s,,,,,,
)");
  std::string from_a_spreadsheet = text;
  std::ranges::replace(from_a_spreadsheet, ',', ';');
  std::ranges::replace(from_a_spreadsheet, '.', ',');
  for (const std::string& form : {text, from_a_spreadsheet}) {
    const SampleSet set = samples_in(form);
    ASSERT_THAT(names_of(set.groups), ElementsAre("Step", "Step #2", "Step_mean"));
    ASSERT_THAT(names_of(set.groups[0].columns), ElementsAre("cpu_time_s", "wall_time_s", "items_per_second", "Hits"));
    EXPECT_THAT(set.groups[0].columns[0].values, ElementsAre(DoubleEq(0.01), DoubleEq(0.02)));
    EXPECT_EQ(set.groups[0].columns[2].sense, Sense::rate);
    EXPECT_THAT(set.groups[0].columns[3].values, ElementsAre(7, 8));
    EXPECT_THAT(set.groups[1].columns[0].values, ElementsAre(5, 6));
    EXPECT_THAT(set.groups[2].columns[0].values, ElementsAre(1, 2));
  }
}

TEST(GoogleBenchmark, TheColumnsOfItsCsvMayBeInAnyOrder) {
  const SampleSet set =
      samples_in("time_unit,CPU_time,real_time,name,iterations\ns,1,9,Step,5\ns,2,9,Step,5\ns,1.5,9,Step_mean,2\n");
  ASSERT_THAT(names_of(set.groups), ElementsAre("Step"));
  EXPECT_THAT(set.groups[0].columns.at(0).values, ElementsAre(1, 2));
}

TEST(GoogleBenchmark, ACsvWithAFailureOrOnlyAggregatesIsRefused) {
  EXPECT_THAT(problem_in(benchmark_csv("\"Load\",,,,,,,,true,\"no map\"\n")),
              HasSubstr("row 7 (Load): this benchmark failed (no map)"));
  EXPECT_THAT(problem_in(benchmark_csv("\"Load\",,,,,,,,false,\"no GPU\"\n")), HasSubstr("was skipped (no GPU)"));
  EXPECT_THAT(problem_in(benchmark_csv("\"Step_mean\",9,1,1,ns,,,,,,\n\"Step_median\",9,1,1,ns,,,,,,\n")),
              HasSubstr("Step: there are only aggregates"));
}

TEST(Hyperfine, ResultsOfOneCommandAreNamedByTheParametersThatDiffer) {
  const SampleSet set = samples_in(R"({"results": [
      {"command": "sim", "parameters": {"cache": "cold", "commit": "a1"}, "times": [3, 4]},
      {"command": "sim", "parameters": {"cache": "warm", "commit": "a1"}, "times": [1, 2]},
      {"command": "sim 8", "parameters": {"size": "8"}, "times": [5, 6]}]})");
  ASSERT_THAT(names_of(set.groups), ElementsAre("sim (cache=cold)", "sim (cache=warm)", "sim 8"));
  EXPECT_THAT(set.groups[1].columns[0].values, ElementsAre(1, 2));
}

TEST(Hyperfine, BothReleasesGiveTimeAndMemory) {
  for (const char* text : {R"({"results": [{"command": "sim", "times": [1, 2], "memory_usage_byte": [70, 80]}]})",
                           R"({"schema_version": 2, "results": [{"command": "./sim -q", "name": "sim", "measurements": [
      {"time_wall_clock": {"value": 1, "unit": "second"}, "memory_peak_resident": {"value": 70}, "exit_code": 0},
      {"time_wall_clock": {"value": 2, "unit": "second"}, "memory_peak_resident": {"value": 80}, "exit_code": 0}]}]})"}) {
    const Group group = samples_in(text).groups.at(0);
    EXPECT_EQ(group.name, "sim");
    ASSERT_THAT(names_of(group.columns), ElementsAre("wall_time_s", "memory_usage_byte"));
    EXPECT_THAT(group.columns[0].values, ElementsAre(1, 2));
    EXPECT_THAT(group.columns[1].values, ElementsAre(70, 80));
  }
}

TEST(Summaries, ARowForEachBenchmarkIsRefusedWithTheFlagThatSavesSamples) {
  for (const char* text : {"command,mean,stddev\nsim a,2,0.1\nsim b,3,0.1\n", "command,mean,stddev\nsim,2,0.1\n",
                           "command,mean,stddev,parameter_size\nsim,2,0.1,8\nsim,3,0.1,16\n"})
    EXPECT_THAT(problem_in(text), HasSubstr("--export-json"));
  EXPECT_THAT(problem_in("Benchmark;Mode;Samples;Score;Unit;Param: n\na;avgt;5;1,5;us/op;8\na;avgt;5;2,5;us/op;9\n"),
              HasSubstr("-rf json"));
}

TEST(Summaries, ThoseOfOneBenchmarkThatWasRunSeveralTimesAreRuns) {
  EXPECT_THAT(samples_in("command,mean,stddev\nsim,2,0.1\nsim,3,0.1\n").groups.at(0).columns[0].values,
              ElementsAre(2, 3));
}

TEST(Jmh, EachForkIsOneRun) {
  const SampleSet set = samples_in(R"([
      {"benchmark": "Route", "mode": "thrpt", "primaryMetric": {"scoreUnit": "ops/s", "rawData": [[1, 3], [4, 6]]}},
      {"benchmark": "Route", "mode": "sample", "primaryMetric": {"scoreUnit": "us/op",
       "rawDataHistogram": [[[[1, 3], [5, 1]]], [[[2, 1]], [[4, 1]]]]}}])");
  ASSERT_THAT(names_of(set.groups), ElementsAre("Route (mode=thrpt)", "Route (mode=sample)"));
  EXPECT_THAT(set.groups[0].columns[0].values, ElementsAre(2, 5));
  EXPECT_EQ(set.groups[0].columns[0].sense, Sense::rate);
  EXPECT_THAT(set.groups[1].columns[0].values, ElementsAre(2, 3));
  EXPECT_EQ(set.groups[1].columns[0].sense, Sense::time);
  EXPECT_THAT(problem_in(R"([{"benchmark": "Route", "primaryMetric": {"rawData": [[1, 2, 3]]}}])"),
              HasSubstr("1 fork"));
}

}  // namespace
}  // namespace lodbench::runner
