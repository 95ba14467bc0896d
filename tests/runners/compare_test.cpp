#include <fmt/format.h>

#include <clocale>
#include <cstdlib>
#include <functional>
#include <locale>

#include "runners/formats/json/json.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class Compare : public Product {
 protected:
  Outcome compare(const std::string& before, const std::string& after, Words flags = {}) {
    flags.insert(flags.begin(), {"compare", write("old", before), write("new", after)});
    return call(flags);
  }
};

/// Ten runs from `first_seed`, whose scores vary by 1%.
std::string table(double scale, int first_seed = 1, int runs = 10) {
  std::string text = "seed,score\n";
  for (int seed = first_seed; seed < first_seed + runs; ++seed)
    text += fmt::format("{},{}\n", seed, scale * (100 + seed % 3));
  return text;
}

TEST_F(Compare, TheSeedIsOnlySuspectedIfNoMetricVaries) {
  const std::string still = "seed,crashes\n1,0\n2,0\n3,0\n";
  EXPECT_THAT(compare(still, still).out, HasSubstr("the seed may be ignored"));
  const std::string lively = "seed,crashes,score\n1,0,100\n2,0,100.1\n3,0,100.2\n";
  const Outcome outcome = compare(lively, lively);
  EXPECT_THAT(outcome.out, Not(HasSubstr("no variation")));
  EXPECT_EQ(outcome.check()["notes"], Value(List{"no variation in this metric"}));
}

TEST_F(Compare, ControlCharactersInANameStayOutOfTheSamples) {
  const std::string runs = "{\"a\\u001b[2Jb\": 1}\n{\"a\\u001b[2Jb\": 2}\n";
  compare(runs, runs);
  EXPECT_THAT(report("samples.csv"), HasSubstr("a\ufffd[2Jb"));
  EXPECT_NE(compare(report("samples.csv"), report("result.json")).code, 2);
}

TEST_F(Compare, WhatCouldBeMisreadIsRefused) {
  const std::string two_seeds = "{\"seed\": 1, \"Seed\": 11, \"x\": 3}\n{\"seed\": 2, \"Seed\": 12, \"x\": 4}\n";
  EXPECT_THAT(compare(two_seeds, two_seeds).err, HasSubstr("line 1: this run has two seeds"));
  EXPECT_THAT(compare("size (MB)\n1\n2\n", "Size (Mb)\n1\n2\n").err, HasSubstr(R"(is in "Mb", but in "MB")"));
  EXPECT_THAT(compare("x\n1e-170\n2e-170\n", "x\n1e-171\n3e-170\n").out, HasSubstr("too small for its spread"));
  EXPECT_THAT(compare(table(1), table(1), {"--gates", ""}).err, HasSubstr("--gates: this is empty"));
}

TEST_F(Compare, AnInconclusiveTimingFailsOnlyOnRequest) {
  const std::string steady = R"({"results": [{"command": "a", "times": [1, 1.01, 1.02]}]})";
  const std::string erratic = R"({"results": [{"command": "a", "times": [2, 1.1, 3.02]}]})";
  EXPECT_EQ(compare(steady, erratic).code, 0);
  EXPECT_THAT(report("junit.xml"), HasSubstr("<skipped"));
  EXPECT_EQ(compare(steady, erratic, {"--inconclusive", "fail"}).code, 1);
  EXPECT_THAT(report("junit.xml"), HasSubstr("<failure"));
}

struct Benchmark {
  std::string name = "Step";
  double time = 999;
  std::string unit = "us";
  double rate = 100;
  std::string counter = "7";
  std::string host = "a";
  std::string last_row;

  [[nodiscard]] std::string text() const {
    Words rows;
    for (int i = 0; i < 10; ++i) {
      rows.push_back(fmt::format(
          R"({{"name": "{0}", "run_name": "{0}", "run_type": "iteration", "iterations": {1}, "cpu_time": {2}, "real_time": {3},
          "time_unit": "{4}", "items_per_second": {5}, "hits": {6}{7}}})",
          name, 20 + i, time * (1 + 0.001 * i), 3 * time * (1 + i), unit, rate + 0.1 * i, counter,
          i == 9 ? last_row : ""));
    }
    rows.push_back(fmt::format(
        R"({{"name": "{0}_cv", "run_name": "{0}", "run_type": "aggregate", "cpu_time": 0.1, "hits": NaN}})", name));
    return fmt::format("{{\n\"context\": {{\"host_name\": \"{}\"}}, \"benchmarks\": [{}]}}", host, joined(rows, ","));
  }
};

std::string hyperfine(double scale, int exit_code = 0) {
  return fmt::format(R"({{"results": [{{"command": "sim", "times": [{}, {}, {}, {}], "exit_codes": [0, 0, {}, 0]}}]}})",
                     scale, scale * 1.01, scale * 0.99, scale, exit_code);
}

TEST_F(Compare, TheSameSeedsArePairedInAnyOrderAndOthersAreNot) {
  const Outcome paired = compare("seed,score\n1,10\n2,50\n3,90\n", "score,seed\n90.5,3\n10.1,1\n50.2,2\n");
  EXPECT_EQ(paired.check()["t_test"]["kind"], "paired");
  EXPECT_NEAR(paired.check()["diff"].number(), 0.8 / 3, 1e-12);
  EXPECT_EQ(compare(table(1), table(1, 50, 7)).check()["t_test"]["kind"], "welch");
  EXPECT_EQ(compare(table(1), table(1), {"--unpaired"}).check()["t_test"]["kind"], "welch");
}

TEST_F(Compare, RunsThatAreNotPairedKeepTheOrderOfTheirFile) {
  EXPECT_THAT(compare(table(1), "seed,score\n90,1\n70,2\n80,3\n").samples("new", "score"), ElementsAre(1, 2, 3));
}

TEST_F(Compare, AnUnmatchedSeedIsAnErrorThatNamesIt) {
  const Outcome outcome = compare(table(1), table(1, 1, 9));
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("new: it lacks seed 10"));
}

TEST_F(Compare, TheMarginIsFivePercentUnlessOneIsGiven) {
  EXPECT_EQ(compare(table(1), table(1.04)).code, 0);
  EXPECT_EQ(compare(table(1), table(0.94)).code, 1);
  EXPECT_EQ(compare(table(1), table(1.04), {"--rel", "0.02"}).code, 1);
  EXPECT_EQ(compare(table(1), table(1.04), {"--abs", "3"}).code, 1);
  EXPECT_EQ(compare(table(1), table(1.04), {"--abs", "3", "--rel", "0.02"}).code, 0);
}

TEST_F(Compare, AGatesFileGivesEachMetricItsOwnGate) {
  const auto with = [this](const std::string& gates) {
    return compare(table(1), table(0.5), {"--gates", write("gates.json", gates)});
  };
  EXPECT_EQ(with(R"([{"type": "no_higher", "metric": "Score", "rel": 0.01}])").code, 0);
  EXPECT_EQ(
      with(
          R"({"gates": [{"type": "no_higher", "metric": "*", "rel": 0}, {"type": "limit", "metric": "score", "min": 60}]})")
          .code,
      1);
  EXPECT_THAT(with(R"([{"type": "no_higher", "metric": "scor", "rel": 0.01}])").err,
              HasSubstr(R"(has no metric "scor"; did you mean "score"?)"));
  EXPECT_EQ(with(R"([{"type": "speedup", "min": 2}])").code, 2);
}

TEST_F(Compare, ItReadsItsOwnResultsAndSamples) {
  run(R"({"scenario": "toy", "replicates": 16})");
  const std::string result = report("result.json");
  const std::string samples = report("samples.csv");
  EXPECT_EQ(compare(result, samples).code, 0);

  run(R"({"scenario": "toy", "replicates": 32, "params": {"bias": 0.2}})");
  const Outcome outcome = compare(result, report("result.json"));
  EXPECT_EQ(outcome.experiment(0)["verdict"], "pass");
  EXPECT_EQ(outcome.experiment(1)["label"], "config/cheap");
  EXPECT_EQ(outcome.experiment(1)["verdict"], "fail");
  EXPECT_THAT(outcome.out, HasSubstr("the first 16 are compared"));
}

TEST_F(Compare, ANewerOrDamagedResultIsRefusedByName) {
  EXPECT_THAT(compare(table(1), R"({"format": "lodbench-result", "format_version": 2})").err,
              HasSubstr("it has lodbench-result version 2"));
  EXPECT_THAT(
      compare(table(1),
              R"({"format": "lodbench-result", "format_version": 1, "experiments": [{"name": "a", "seeds": [1, 2],
      "variants": [{"name": "v", "metrics": {"m": [1]}}]}]})")
          .err,
      HasSubstr("experiments[0].variants[0].metrics.m: expected 2 numbers"));
}

TEST_F(Compare, ABaselineOfZeroIsJudgedByTheAbsoluteMargin) {
  const Outcome outcome = compare("lost\n0\n0\n0\n0\n", "lost\n0.01\n0.02\n0.01\n0\n", {"--abs", "0.1"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(outcome.check()["ratio"].is_null());
  EXPECT_THAT(report("result.json"), Not(HasSubstr("nan")));
}

TEST_F(Compare, UnitsAreConvertedOrRefused) {
  const Outcome outcome = compare(Benchmark().text(), Benchmark{.time = 1.001, .unit = "ms"}.text());
  EXPECT_EQ(outcome.code, 0);
  EXPECT_NEAR(outcome.check()["ratio"].number(), 1.002, 1e-5);
  EXPECT_THAT(compare(Benchmark().text(), Benchmark{.unit = "cycles"}.text()).err,
              HasSubstr(R"(the unit is "cycles")"));
  EXPECT_THAT(compare("m\n1 kg\n2 kg\n", "m\n1 ms\n2 ms\n").err, HasSubstr("cannot be converted"));
}

TEST_F(Compare, MarginsAreInTheUnitOfTheOldFilesHeading) {
  const std::string before = "latency (ms)\n10\n10.1\n9.9\n10\n";
  EXPECT_EQ(compare(before, "latency (ms)\n500\n501\n499\n500\n", {"--abs", "1"}).code, 1);
  const Outcome outcome = compare(before, "latency (s)\n0.0101\n0.0102\n0.01\n0.0101\n", {"--abs", "1"});
  EXPECT_NEAR(outcome.check()["diff"].number(), 0.1, 1e-9);
  EXPECT_THAT(outcome.out, HasSubstr("latency and its margins are in ms"));
  EXPECT_EQ(compare("loss\n10\n11\n", "loss (%)\n10\n11\n").code, 2);
}

TEST_F(Compare, TimesMayFallRatesMayRiseAndCountersMayDoNeither) {
  const std::string base = Benchmark().text();
  EXPECT_EQ(compare(base, Benchmark{.time = 500, .rate = 200}.text()).code, 0);
  EXPECT_EQ(compare(base, Benchmark{.time = 2000}.text()).code, 1);
  EXPECT_EQ(compare(base, Benchmark{.rate = 50}.text()).code, 1);
  EXPECT_EQ(compare(base, Benchmark{.counter = "5"}.text()).code, 1);
  EXPECT_EQ(compare(hyperfine(1), hyperfine(0.5)).code, 0);
  EXPECT_EQ(compare(hyperfine(1), hyperfine(2)).code, 1);
}

TEST_F(Compare, WallTimeIsOnlyReportedAndAnInconclusiveTimingOnlyWarns) {
  const Outcome outcome = compare(Benchmark().text(), Benchmark{.time = 999 * 1.05}.text());
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.experiment()["checks"].list().size(), 3);
  EXPECT_THAT(outcome.out, HasSubstr("wall_time_s changed by +5.0%, and is not gated"));
  EXPECT_THAT(outcome.out, HasSubstr("the timing is inconclusive"));
}

TEST_F(Compare, ItWarnsOfTimingsThatWereNotInterleavedOrComeFromAnotherMachine) {
  const std::string same = compare(Benchmark().text(), Benchmark().text()).out;
  EXPECT_THAT(same, HasSubstr("not interleaved"));
  EXPECT_THAT(same, Not(HasSubstr("different machines")));
  EXPECT_THAT(compare(Benchmark().text(), Benchmark{.host = "b"}.text()).out,
              HasSubstr("different machines (see host_name)"));
  EXPECT_THAT(compare(table(1), table(1)).out, Not(HasSubstr("interleaved")));
}

TEST_F(Compare, ABareNaNIsReadAndASampleOfItNeverPasses) {
  for (const char* value : {"NaN", "Infinity"}) {
    const Outcome outcome = compare(Benchmark().text(), Benchmark{.counter = value}.text());
    EXPECT_EQ(outcome.code, 4);
    EXPECT_THAT(outcome.out, HasSubstr("hits of new is "));
  }
}

TEST_F(Compare, ARenamedOrMissingNameIsAnErrorUnlessAliasedOrAllowed) {
  const std::string renamed = Benchmark{.name = "StepV2"}.text();
  const Outcome outcome = compare(Benchmark().text(), renamed);
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr(R"(new: it lacks "Step")"));
  EXPECT_EQ(compare(Benchmark().text(), renamed, {"--alias", "Step=StepV2"}).code, 0);

  EXPECT_THAT(compare("a,b\n1,5\n1,6\n", "a\n1\n1\n").err, HasSubstr(R"(it lacks "b")"));
  EXPECT_EQ(compare("a,b\n1,5\n1,x\n", "a\n1\n1\n", {"--ignore", "B"}).code, 0);
  EXPECT_EQ(compare("a\n1\n1\n", "b\n1\n1\n", {"--alias", "a=b"}).code, 0);
}

TEST_F(Compare, TiesAndConstantsGetAVerdictWithNullForWhatIsUndefined) {
  EXPECT_EQ(compare("m\n100\n100\n101\n101\n", "m\n100\n101\n101\n101\n").code, 0);
  const Outcome outcome = compare("m\n5\n5\n5\n", "m\n5\n5\n");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.check()["t_test"],
            json(R"({"kind": "welch", "t": null, "df": null, "p": null, "undefined": "no variation"})"));
}

TEST_F(Compare, AFailedBenchmarkOrCommandIsAnError) {
  const Outcome outcome = compare(
      Benchmark().text(), Benchmark{.last_row = R"(, "error_occurred": true, "error_message": "no map")"}.text());
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("benchmarks[9] (Step): this benchmark failed (no map)"));
  EXPECT_THAT(compare(hyperfine(1), hyperfine(1, 3)).err, HasSubstr("run 3 ended with exit code 3"));
  EXPECT_THAT(compare(table(1), "score\n1\n").err, HasSubstr("it has 1 run"));
}

TEST_F(Compare, ABenchmarkThatChoseTheWallClockIsGatedOnIt) {
  const Outcome outcome =
      compare(Benchmark{.name = "Step/real_time"}.text(), Benchmark{.name = "Step/real_time"}.text());
  EXPECT_EQ(outcome.check()["metric"], "wall_time_s");
  EXPECT_THAT(outcome.out, HasSubstr("cpu_time_s changed by +0.0%, and is not gated"));
}

TEST_F(Compare, AGainInOneBenchmarkOfATableDoesNotHideALossInAnother) {
  const std::string before = "name,time\nstep,10\nstep,10.1\nstep,10\ndraw,20\ndraw,20.1\ndraw,20\n";
  const Outcome outcome = compare(before, "name,time\nstep,20\nstep,20.1\nstep,20\ndraw,10\ndraw,10.1\ndraw,10\n");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.experiment()["label"], "step");
  EXPECT_NEAR(outcome.check()["diff"].number(), 10, 1e-9);

  const std::string one_each = "name,time\nstep,10\ndraw,10.1\nload,10\n";
  EXPECT_THAT(compare(one_each, one_each).err, HasSubstr("if they are all runs of one thing, pass --ignore name"));
  EXPECT_EQ(compare(one_each, one_each, {"--ignore", "name"}).code, 0);
}

TEST_F(Compare, AColumnOfUnitsIsConvertedUnlessItMightBelongToSeveralMetrics) {
  const std::string before = "wait,unit\n12,ms\n12.1,ms\n12,ms\n";
  EXPECT_NEAR(compare(before, "wait,unit\n13000,us\n13100,us\n13000,us\n").check()["diff"].number(), 1, 1e-9);
  EXPECT_EQ(compare(before, "wait,unit\n12,s\n12.1,s\n12,s\n").code, 1);

  const std::string two = "a,b,unit\n1,2,ms\n1,2,ms\n";
  EXPECT_EQ(compare(two, two).code, 0);
  EXPECT_THAT(compare(two, "a,b,unit\n1,2,s\n1,2,s\n").err, HasSubstr(R"(may or may not be meant for "a")"));
}

TEST_F(Compare, MemoryIsGatedWhereBothFilesOfHyperfineHaveIt) {
  const auto with = [](int bytes) {
    return fmt::format(
        R"({{"results": [{{"command": "sim", "times": [1, 1.01, 0.99, 1], "memory_usage_byte": [{0}, {0}, {0}, {0}]}}]}})",
        bytes);
  };
  EXPECT_EQ(compare(with(100), with(300)).code, 1);
  EXPECT_EQ(compare(with(300), with(100)).code, 0);
  const Outcome outcome = compare(hyperfine(1), with(100));
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("memory_usage_byte is in only one of the files"));
  const std::string gate = write("gates.json", R"([{"type": "no_higher", "metric": "memory_usage_byte", "rel": 0.1}])");
  EXPECT_THAT(compare(hyperfine(1), with(100), {"--gates", gate}).err, HasSubstr(R"(it lacks "memory_usage_byte")"));
}

TEST_F(Compare, AMetricThatNoGateNamesCannotStopIt) {
  const std::string gate = write("gates.json", R"([{"type": "equivalent", "metric": "Trip", "rel": 0.05}])");
  const Outcome outcome =
      compare("trip,crash,load\n5,NA,1 kg\n5,7,2 kg\n", "trip,crash,load\n5,3,1 lb\n5,7,2 lb\n", {"--gates", gate});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr(R"("crash", which no gate names, was left out)"));
  EXPECT_THAT(outcome.out, HasSubstr("load is in another unit in each file"));
  EXPECT_THAT(compare("ride\n5\nNA\n", "trip\n5\n5\n", {"--gates", gate, "--alias", "ride=trip"}).err,
              HasSubstr(R"(row 3, column "ride")"));
}

TEST_F(Compare, AGateThatReachesNothingIsToldWhichOfItsNamesIsWrong) {
  const auto message = [this](const std::string& samples, const std::string& variant, const std::string& metric) {
    const std::string gate =
        fmt::format(R"([{{"type": "limit", "max": 1, "variant": "{}", "metric": "{}"}}])", variant, metric);
    return compare(samples, samples, {"--gates", write("gates.json", gate)}).err;
  };
  const std::string two = "name,time,hits\nstep,1,\nstep,1,\ndraw,1,1\ndraw,1,1\n";
  EXPECT_THAT(message(two, "stpe", "time"), HasSubstr(R"(no benchmark or variant "stpe"; did you mean "step"?)"));
  EXPECT_THAT(message(two, "step", "hits"), HasSubstr(R"(no metric "hits" in "step"; choose from time)"));
  EXPECT_THAT(message(table(1), "cheap", "score"), HasSubstr(R"(leave out "variant")"));
}

/// Rows without seeds. `cells` is given the row's position, from 0.
std::string rows_of(const std::string& header, int count, const std::function<std::string(int)>& cells) {
  std::string text = header + "\n";
  for (int row = 0; row < count; ++row) text += cells(row) + "\n";
  return text;
}

TEST_F(Compare, TheFramesOfOneRunAreNotTestedAsRuns) {
  const std::string frames =
      rows_of("Frame,cost", 40, [](int row) { return fmt::format("{},{}", row, 100 + row % 3); });
  const Outcome outcome = compare(frames, frames);
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr(R"("frame" counts up from row to row)"));
  EXPECT_EQ(compare(frames, frames, {"--ignore", "frame"}).code, 0);
  EXPECT_EQ(
      compare(frames, frames, {"--gates", write("gates.json", R"([{"type": "limit", "metric": "cost", "max": 200}])")})
          .code,
      0);
}

TEST_F(Compare, RowsThatMayNotBeIndependentRunsDrawAWarning) {
  const auto output = [this](const std::string& header, int count, const std::function<int(int)>& value) {
    const std::string text = rows_of(header, count, [&value](int row) { return std::to_string(value(row)); });
    return compare(text, text).out;
  };
  EXPECT_THAT(output("elapsed", 50, [](int row) { return row; }), HasSubstr(R"("elapsed" rises from row to row)"));
  EXPECT_THAT(output("cost", 200, [](int row) { return 100 + std::abs(row % 40 - 20); }),
              HasSubstr(R"("cost" is correlated)"));
  EXPECT_THAT(output("cost", 1000, [](int row) { return 100 + row % 3; }), HasSubstr("1000 rows and no seeds"));
  EXPECT_THAT(output("run", 6, [](int row) { return row % 3; }), HasSubstr(R"("run" has the same number)"));
  EXPECT_THAT(output("cost", 200, [](int row) { return 100 + row % 3; }), Not(HasSubstr("independent")));
  EXPECT_THAT(output("run", 200, [](int row) { return row; }), Not(HasSubstr("independent")));
}

TEST_F(Compare, ALocaleWithDecimalCommasChangesNothing) {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const auto reports = [this] {
    const std::string out = compare(table(12.5, 5000), table(14.25, 5000)).out;
    return out + report("samples.csv") + report("summary.md") + report("junit.xml") +
           to_json_line(json(report("result.json"))["experiments"]);
  };
  const std::string usual = reports();
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  const std::string with_commas = reports();
  std::locale::global(before);
  EXPECT_EQ(with_commas, usual);
}

TEST_F(Compare, ItNeverWritesOverItsInput) {
  run(R"({"scenario": "toy"})");
  const std::string result = report("result.json");
  EXPECT_EQ(call({"compare", path("out"), path("out/result.json"), "--out", path("out")}).code, 2);
  EXPECT_EQ(report("result.json"), result);
}

using CompareReference = Product;

TEST_F(CompareReference, RealOutputOfOtherToolsGetsTheRightExitCode) {
  SKIP_WITHOUT_REFERENCE();
  const auto code = [this](const std::string& before, const std::string& after) {
    return call({"compare", reference_path("stats/formats/" + before + ".json"),
                 reference_path("stats/formats/" + after + ".json")})
        .code;
  };
  EXPECT_EQ(code("gbench_base", "gbench_base"), 0);
  for (const char* name : {"gbench_slower_2x", "gbench_slower_2x_in_us", "gbench_counter_drift"})
    EXPECT_EQ(code("gbench_base", name), 1) << name;
  EXPECT_EQ(code("gbench_base", "gbench_renamed"), 2);
  for (const char* name : {"gbench_nan_cv", "hyperfine_two"}) EXPECT_EQ(code(name, name), 0) << name;
  for (const char* name : {"gbench_error_row", "gbench_aggregates_only", "gbench_complexity", "hyperfine_one_run",
                           "hyperfine_failed_command"})
    EXPECT_EQ(code(name, name), 2) << name;
}

}  // namespace
}  // namespace lodbench::runner
