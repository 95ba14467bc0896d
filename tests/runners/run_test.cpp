#include <set>

#include "runners/formats/json/json.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

constexpr std::string_view toy = R"({"scenario": "toy"})";

using RunCommand = Product;

TEST_F(RunCommand, TheExitCodeFollowsTheVerdict) {
  EXPECT_EQ(run(toy).code, 0);
  EXPECT_EQ(run(toy, {"--set", "bias=0.2"}).code, 1);
  const Words noisy{"--set", "noise=100"};
  EXPECT_EQ(run(toy, noisy).code, 3);
  EXPECT_EQ(run(toy, {noisy[0], noisy[1], "--inconclusive", "fail"}).code, 1);
  const Outcome lenient = run(toy, {noisy[0], noisy[1], "--inconclusive", "pass"});
  EXPECT_EQ(lenient.code, 0);
  EXPECT_EQ(lenient.result["verdict"], "inconclusive");
}

TEST_F(RunCommand, LooksDoubleOnlyWhereACheckIsOpen) {
  const Outcome outcome =
      run(R"({"scenario": "toy", "seed": 5, "replicates": {"first": 4, "max": 20}, "sweep": {"noise": [0.1, 200]}})");
  EXPECT_THAT(numbers(outcome.experiment(0)["seeds"]), ElementsAre(5, 6, 7, 8));
  EXPECT_EQ(numbers(outcome.experiment(1)["seeds"]).size(), 20);
  EXPECT_EQ(outcome.check()["alpha_pass"], 0.05 / 4);
}

TEST_F(RunCommand, WithoutGatesItOnlyMeasures) {
  const Outcome outcome =
      run(R"({"scenario": "toy", "variants": ["exact"], "replicates": 1, "gates": [], "params": {"shared_noise": 0}})");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.result["verdict"], "none");
  EXPECT_EQ(report("samples.csv"),
            "experiment,variant,seed,metric,value\nconfig,exact,1,score,100\nconfig,exact,1,stuck,0\nconfig,exact,1,"
            "work,50\n");
}

TEST_F(RunCommand, SamplesDoNotDependOnThreadsOrTiming) {
  const std::string config = R"({"scenario": "toy", "sweep": {"noise": [1, 12]}})";
  std::set<std::string> tables;
  for (const Words& flags :
       {Words{"--threads", "1"}, {"--threads", "5"}, {"--set", "max_parallel=1"}, {"--no-timing"}}) {
    ASSERT_EQ(run_timed(config, flags).code, 0);
    tables.insert(report("samples.csv"));
  }
  EXPECT_EQ(tables.size(), 1);
}

TEST_F(RunCommand, AFailedTrialIsAnErrorWithItsSeedAndTheReportsAreStillWritten) {
  for (const auto& [fault, message] : {std::pair("throw_on=3", "the toy broke"), {"nan_on=3", "score is NaN"}}) {
    const Outcome outcome = run(toy, {"--set", fault});
    EXPECT_EQ(outcome.code, 4);
    EXPECT_EQ(outcome.check()["verdict"], "error");
    EXPECT_THAT(outcome.out, HasSubstr(std::string("cheap failed on seed 3: ") + message));
    EXPECT_EQ(outcome.samples("exact", "score").size(), 64);
  }
  EXPECT_EQ(run(toy, {"--set", "throw_on=1", "--set", "gates=[]"}).code, 4);
}

TEST_F(RunCommand, ALimitFailsOnOneSeed) {
  const Outcome outcome = run(
      R"({"scenario": "toy", "params": {"stuck_on": 9}, "gates": [{"type": "limit", "metric": "stuck", "max": 0}]})");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(numbers(outcome.check(1)["worst_seeds"]), ElementsAre(9));
}

TEST_F(RunCommand, TheRepeatCommandRunsTheWorstSeedsAgain) {
  const Outcome failed =
      run(R"({"scenario": "toy", "sweep": {"bias": [0, 0.2]}})", {"--set", "noise=3", "--seed-from", "2026-01-31"});
  const Value& check = failed.experiment(1)["checks"].list()[0];
  const Words command = split(check["repeat"].text(), ' ');
  const Outcome repeated = call({command.begin() + 1, command.end()});

  EXPECT_EQ(repeated.experiment()["seeds"], check["worst_seeds"]);
  const auto worst =
      static_cast<std::size_t>(numbers(check["worst_seeds"])[0] - numbers(failed.experiment(1)["seeds"])[0]);
  EXPECT_EQ(repeated.samples("cheap", "score")[0], failed.samples("cheap", "score", 1).at(worst));
}

TEST_F(RunCommand, TheResolvedConfigRepeatsItsPoint) {
  const Outcome first =
      run(R"({"scenario": "toy", "params": {"noise": 8}, "sweep": {"bias": [0, 0.08]}})", {"--seed-from", "build 7"});
  const Outcome again = run(to_json_text(first.experiment(1)["config"]));
  EXPECT_EQ(again.experiment()["variants"], first.experiment(1)["variants"]);
  EXPECT_EQ(again.check()["alpha_fail"], first.experiment(1)["checks"].list()[0]["alpha_fail"]);
}

TEST_F(RunCommand, SeedFromGivesFarApartSeeds) {
  const double monday = numbers(run(toy, {"--seed-from", "2026-02-02"}).experiment()["seeds"])[0];
  const double tuesday = numbers(run(toy, {"--seed-from", "2026-02-03"}).experiment()["seeds"])[0];
  EXPECT_GT(std::min({monday, tuesday, std::abs(monday - tuesday)}), 1e7);
}

TEST_F(RunCommand, TimingInterleavesSlicesInRandomMirroredBlocksAfterTheWarmUp) {
  toy_log() = {};
  const Outcome outcome = run_timed(
      R"({"scenario": "toy", "params": {"log": true}, "replicates": 2, "gates": [], "timing": {"pairs": 40, "slice_s": 0.1}})",
      {"--threads", "1", "--no-replay"});
  EXPECT_EQ(numbers(outcome.experiment()["variants"].list()[1]["cpu_s"]).size(), 40);

  auto& log = toy_log().advances;
  std::erase_if(log, [](const auto& advance) { return advance.second <= 1; });
  log.erase(log.begin(), log.end() - 80);
  EXPECT_DOUBLE_EQ(log[0].second, 1.1);
  std::set<std::string> blocks;
  for (std::size_t i = 0; i < log.size(); i += 4) {
    blocks.insert({log[i].first[0], log[i + 1].first[0], log[i + 2].first[0], log[i + 3].first[0]});
    EXPECT_EQ(log[i].second, log[i + 1].second);
  }
  EXPECT_THAT(blocks, ElementsAre("ceec", "ecce"));
  EXPECT_EQ(log.back().second, 5);
}

TEST_F(RunCommand, ARunThatEndsWhenAllHaveArrivedIsTimedAsAWhole) {
  constexpr std::string_view crowd = R"({"scenario": "crowd", "replicates": 2, "gates": [], "timing": {"pairs": 2},
                                         "replay": false, "params": {"duration_s": 100}})";
  const Outcome ring = run_timed(crowd, {"--set", R"(rings=[{"agents": 8}])"});
  EXPECT_THAT(ring.out, HasSubstr("CPU time per run"));
  EXPECT_EQ(ring.experiment()["whole_runs"], Value(true));
  EXPECT_THAT(run_timed(crowd, {"--set", "field.agents=8"}).out, HasSubstr("CPU time per simulated second"));
}

TEST_F(RunCommand, WithoutTimingASpeedupGateIsSkipped) {
  const Outcome outcome = run(
      R"({"scenario": "toy", "gates": [{"type": "speedup", "min": 1e9}, {"type": "limit", "metric": "stuck", "max": 0}]})");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.check()["verdict"], "skipped");
}

TEST_F(RunCommand, AFolderRunsItsConfigsIntoOneResultWithSeparateFamilies) {
  write("suite/b.json", R"({"scenario": "toy", "params": {"bias": 0.2}})");
  write("suite/a.json", toy);
  write("suite/notes.txt", "not a config");
  const Outcome outcome = call({"run", path("suite"), "--revision", "abc123"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.experiment(0)["verdict"], "pass");
  EXPECT_EQ(outcome.experiment(1)["verdict"], "fail");
  EXPECT_EQ(outcome.check()["alpha_fail"], 0.001 / 2);
  EXPECT_EQ(outcome.result["context"]["revision"], "abc123");
}

TEST_F(RunCommand, ItReplacesOnlyItsOwnReports) {
  write("mine/summary.md", "my notes");
  EXPECT_EQ(run(toy, {"--out", path("mine")}).code, 2);
  EXPECT_EQ(text_of(path("mine/summary.md")), "my notes");
  EXPECT_EQ(run(toy, {"--out", path("mine/summary.md/inside")}).code, 2);
  EXPECT_EQ(run(toy, {"--out", path("its")}).code, 0);
  EXPECT_EQ(run(toy, {"--out", path("its")}).code, 0);
}

TEST_F(RunCommand, AReportThatCannotBeWrittenIsExitFourAndTheOthersAreKept) {
  ASSERT_EQ(run(toy).code, 0);
  std::filesystem::remove(path("out/samples.csv"));
  write("out/samples.csv/in the way", "");
  const Outcome outcome = run(toy, {"--out", path("out"), "--set", "name=second"});
  EXPECT_EQ(outcome.code, 4);
  EXPECT_THAT(outcome.err, HasSubstr("samples.csv: could not be written"));
  EXPECT_THAT(report("junit.xml"), HasSubstr("second"));
}

TEST_F(RunCommand, BadFlagsAreExitTwo) {
  for (const Words& flags : {Words{"--threads", "-1"},
                             {"--threads", "nan"},
                             {"--threads", "1.5"},
                             {"--inconclusive", "maybe"},
                             {"--point", "1"},
                             {"--seeds", "1,1"},
                             {"--seeds", ""},
                             {"--frobnicate"},
                             {"--out", ""}}) {
    const Outcome outcome = run(toy, flags);
    EXPECT_EQ(outcome.code, 2) << flags[0];
    EXPECT_THAT(outcome.err, HasSubstr(flags[0]));
  }
  EXPECT_THAT(call({"compare", "old", "new", "--threads", "1"}).err, HasSubstr("has no flag --threads"));
  EXPECT_THAT(call({"rnu"}).err, HasSubstr(R"(did you mean "run"?)"));
  EXPECT_EQ(call({}).code, 2);
  EXPECT_EQ(call({"run", "--help"}).code, 0);
}

}  // namespace
}  // namespace lodbench::runner
