// Records through the command line: from a scenario, from a program, and from saved captures.
#include <fmt/format.h>

#include <filesystem>

#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

std::string toy_with(std::string_view gates) {
  return fmt::format(R"({{"scenario": "toy", "replicates": 16, "params": {{"harbour_bias": 0.3}}, "gates": [{}]}})",
                     gates);
}

constexpr std::string_view by_zone =
    R"json({"type": "equivalent", "metric": "mean(time_s)", "by": "zone", "rel": 0.1})json";

using ScenarioRecords = Product;

TEST_F(ScenarioRecords, AZoneThatIsWrongPassesOnTheMeanAndFailsByZone) {
  EXPECT_EQ(run(toy_with(R"json({"type": "equivalent", "metric": "mean(time_s)", "rel": 0.1})json")).code, 0);
  const Outcome outcome = run(toy_with(by_zone));
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("3 of 4 groups pass"));
  for (const char* name : {"summary.md", "junit.xml", "report.html"})
    EXPECT_THAT(report(name), HasSubstr("zone = harbour: 25% of trips, with mean(time"));
  EXPECT_THAT(report("report.html"), HasSubstr("The worst 4 of 4 groups"));
  const std::string summary = report("summary.md");
  EXPECT_EQ(call({"report", path("out")}).code, 0);
  EXPECT_EQ(report("summary.md"), summary);
}

TEST_F(ScenarioRecords, WindowsStartAtMultiplesOfTheirWidth) {
  const Outcome outcome = run(toy_with(
      R"json({"type": "equivalent", "metric": "count()", "by": {"column": "at_s", "width": 15}, "abs": 0.5})json"));
  const List& windows = outcome.check()["groups"]["ranked"].list();
  ASSERT_EQ(windows.size(), 3);
  EXPECT_EQ(windows[2]["name"], "30 to 45");
  EXPECT_EQ(windows[2]["mean"], 10);
}

TEST_F(ScenarioRecords, VerdictsAreTheSameOnAnyThreadsAndShards) {
  const std::string config =
      toy_with(fmt::format(R"({}, {{"type": "indistinguishable", "columns": ["zone", "time_s"]}})", by_zone));
  const Outcome alone = run(config, {"--threads", "1"});
  const std::string samples = report("samples.csv");
  EXPECT_EQ(alone.check(1)["verdict"], "fail");
  EXPECT_EQ(run(config, {"--threads", "3"}).experiment()["checks"], alone.experiment()["checks"]);
  for (const char* shard : {"0", "1", "2"})
    ASSERT_EQ(run(config, {"--shard", fmt::format("{}/3", shard), "--out", path("shards/") + shard}).code, 0);
  EXPECT_EQ(call({"merge", path("shards"), "--out", path("merged")}).code, 1);
  const Value merged = json(text_of(path("merged/result.json")))["experiments"].list()[0];
  EXPECT_EQ(merged["checks"], alone.experiment()["checks"]);
  EXPECT_EQ(merged["pictures"], alone.experiment()["pictures"]);
  EXPECT_EQ(text_of(path("merged/samples.csv")), samples);
}

TEST_F(ScenarioRecords, AReductionIsAMetricToBaselinesTuneAndSelfcheck) {
  constexpr std::string_view config = R"json({"scenario": "toy", "replicates": 16, "metrics": ["p90(time_s)"],
      "gates": [{"type": "equivalent", "metric": "mean(time_s)", "rel": 0.1}],
      "tune": {"search": {"harbour_bias": [0.2, 0.9]}, "cost": "max(time_s)"}})json";
  run(config);
  ASSERT_EQ(call({"accept", path("out"), "--to", path("base.json")}).code, 0);
  const Outcome drifted = run(config, {"--baseline", path("base.json"), "--set",
                                       R"(variants=["exact", {"method": "cheap", "params": {"harbour_bias": 0.2}}])"});
  EXPECT_EQ(drifted.code, 1);
  EXPECT_THAT(drifted.out, HasSubstr("fail: p90(time_s) of cheap against the baseline"));
  EXPECT_THAT(call({"tune", path("config.json"), "--no-timing"}).out, HasSubstr("cheap[harbour_bias=0.2] won"));
  EXPECT_THAT(call({"selfcheck", path("config.json")}).out, HasSubstr("mean(time_s)"));
}

TEST_F(ScenarioRecords, APatternGatesEachMetricThatItMatches) {
  const Outcome outcome = run(toy_with(R"({"type": "limit", "metric": "s*", "variant": "cheap", "min": 0})"));
  ASSERT_EQ(outcome.experiment()["checks"].list().size(), 2);
  EXPECT_EQ(outcome.check(1)["metric"], "stuck");
  const std::string table = write("runs.csv", "trip_a,trip_b,other\n1,2,3\n1,2,3\n");
  const std::string gates = write("gates.json", R"([{"type": "equivalent", "metric": "trip_*", "rel": 0.1}])");
  EXPECT_EQ(call({"compare", table, table, "--gates", gates}).experiment()["checks"].list().size(), 2);
}

TEST_F(ScenarioRecords, MistakesAreFoundBeforeAnythingRuns) {
  for (const auto& [gate, message] : std::vector<std::pair<std::string, std::string>>{
           {R"json({"type": "limit", "metric": "mean(tyme_s)", "max": 1})json", "did you mean \"time_s\""},
           {R"json({"type": "limit", "metric": "mean(time_s)", "by": "zoen", "max": 1})json", "did you mean \"zone\""},
           {R"({"type": "limit", "metric": "score", "by": "zone", "max": 1})", "must be a reduction"},
           {R"({"type": "limit", "metric": "score", "share": 0.5, "max": 1})", "a share of groups"},
           {R"({"type": "limit", "metric": "trip_*", "max": 1})", "no metric is called or matches"}}) {
    const Outcome outcome = run(toy_with(gate));
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(ScenarioRecords, TracePrintsATableAsCsv) {
  const std::string config = write("config.json", toy_with(""));
  const Words lines = split(trimmed(call({"trace", config, "--records", "trips"}).out), '\n');
  ASSERT_EQ(lines.size(), 41);
  EXPECT_EQ(lines[0], "zone,at_s,time_s");
  EXPECT_THAT(lines[2], testing::StartsWith("harbour,1,"));
  EXPECT_THAT(call({"trace", config, "--records", "trip"}).err, HasSubstr("did you mean \"trips\""));
}

TEST_F(ScenarioRecords, FramesAreTimedOneByOneForAGateOnTheirTail) {
  const Outcome outcome = run_timed(R"({"scenario": "toy", "replicates": 2, "timing": {"pairs": 10}, "replay": false,
      "gates": [{"type": "speedup", "of": "p99", "min": 1e-9}]})");
  EXPECT_EQ(outcome.experiment()["variants"].list()[1]["frame_p99_wall_s"].list().size(), 10);
  EXPECT_THAT(outcome.out, HasSubstr("The 99th percentile frame: exact"));
}

class ProgramRecords : public Product {
 protected:
  /// The script gets its variant's frame time as $1, its seed as $2 and its folder as $3.
  Outcome run_script(std::string_view script, std::string_view table, std::string_view gates,
                     const char* seed = "{seed}") {
    write("game.sh", script);
    return run_timed(fmt::format(R"({{"scenario": "external", "replicates": 4, "timing": {{"pairs": 10}}, "gates": {},
        "params": {{"command": ["sh", "game.sh", "{{ms}}", "{}", "{{out}}"], "records": {{"frames": {}}}}},
        "variants": [{{"name": "full", "params": {{"values": {{"ms": 40}}}}}}, {{"name": "cheap", "params": {{"values": {{"ms": 25}}}}}}]}})",
                                 gates, seed, table),
                     {"--allow-commands"});
  }

  static constexpr std::string_view frames =
      R"(printf 'app,frame_ms\ngame,900\ndesk,1\ngame,%s\ngame,NA\ngame,%s\n' $1 $1 > $3/f.csv)";
  static constexpr std::string_view of_the_game = R"({"file": "{out}/f.csv", "where": {"app": "game"}, "skip": 1})";
};

TEST_F(ProgramRecords, RowsAreSelectedAndAProgramNeedPrintNothing) {
  const Outcome outcome =
      run_script(frames, of_the_game, R"json([{"type": "no_higher", "metric": "max(frame_ms)", "rel": 0}])json");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.samples("cheap", "max(frame_ms)"), ElementsAre(25, 25, 25, 25));
  EXPECT_THAT(outcome.out, HasSubstr("frames.frame_ms of cheap: left out 4 cells"));
  EXPECT_EQ(run_script(frames, of_the_game, "null").check()["metric"], "mean(frame_ms)");
}

TEST_F(ProgramRecords, TheTailOfItsOwnFramesCanBeGated) {
  const Outcome outcome = run_script(frames, of_the_game, R"([{"type": "speedup", "of": "p99", "min": 2}])");
  EXPECT_EQ(outcome.code, 1) << outcome.err;
  EXPECT_DOUBLE_EQ(outcome.check()["ratio"].number(), 1.6);
}

TEST_F(ProgramRecords, OneLaunchMayWriteAFileForEachSeed) {
  constexpr std::string_view script = R"(for s in $(echo $2 | tr , ' '); do printf 'x\n%s\n' $s > $3/$s.csv; done)";
  constexpr std::string_view gates = R"json([{"type": "limit", "metric": "sum(x)", "min": 0}])json";
  EXPECT_THAT(run_script(script, R"({"file": "{out}/{seed}.csv"})", gates, "{seeds}").samples("full", "sum(x)"),
              ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(run_script(script, R"({"file": "{out}/all.csv"})", gates, "{seeds}").err, HasSubstr("a file of its own"));
}

TEST_F(ProgramRecords, AFileThatIsMissingOldOrWrongFailsTheTrial) {
  constexpr std::string_view gates = R"json([{"type": "limit", "metric": "mean(frame_s)", "min": 0}])json";
  EXPECT_THAT(run_script(frames, of_the_game, gates).err, HasSubstr("did you mean \"frame_ms\""));
  write("old.csv", "frame_s\n1\n");
  const Outcome stale = run_script("true", R"({"file": "old.csv"})", gates);
  EXPECT_EQ(stale.code, 4);
  EXPECT_THAT(stale.err, HasSubstr("did not write its records, old.csv"));
}

class SavedCaptures : public Product {
 protected:
  /// Ten captures of 500 frames, of which the first `hitches` take 60 ms.
  std::string captures(const std::string& name, double frame_ms, int hitches, std::uint32_t runs = 10) {
    for (std::uint32_t run = 0; run < runs; ++run) {
      std::string text = "Application,ProcessID,SwapChainAddress,Runtime,Dropped,TimeInSeconds,MsBetweenPresents\n";
      for (int frame = 0; frame < 500; ++frame) {
        const double noise =
            0.05 * normal_draw(run, static_cast<std::uint32_t>(name.size()), static_cast<std::uint64_t>(frame / 50));
        text +=
            fmt::format("game.exe,7,0x1,DXGI,0,{},{:.3f}\n", frame / 100.0, frame < hitches ? 60 : frame_ms + noise);
      }
      write(fmt::format("{}/run{}.csv", name, run), text);
    }
    return path(name);
  }
};

TEST_F(SavedCaptures, ByDefaultRareHitchesFailAndAnImprovementPasses) {
  const std::string old = captures("old", 10, 0);
  write("old/notes.txt", "The build of Monday");
  const Outcome same = call({"compare", old, captures("same", 10, 0)});
  EXPECT_EQ(same.code, 0) << same.out << same.err;
  EXPECT_THAT(same.out, HasSubstr("skipped notes.txt"));
  EXPECT_THAT(same.out, HasSubstr("low1(frame_ms): old 9"));
  const Outcome hitching = call({"compare", old, captures("hitching", 10, 3)});
  EXPECT_EQ(hitching.code, 1);
  EXPECT_EQ(hitching.check(0)["verdict"], "pass");
  EXPECT_EQ(hitching.check(2)["metric"], "count(frame_ms > 25)");
  EXPECT_EQ(hitching.check(2)["verdict"], "fail");
  EXPECT_EQ(call({"compare", path("hitching"), captures("faster", 4, 3)}).code, 0);
}

TEST_F(SavedCaptures, ThePageShowsTheDistributionsAndTheHitchesAlsoFromTheSavedResult) {
  call({"compare", captures("old", 10, 0), captures("slow", 12, 1)});
  const std::string page = report("report.html");
  for (const char* text : {"The rows of frame_ms", "frame_ms over time", "a hitch is above 25 ms"})
    EXPECT_THAT(page, HasSubstr(text));
  EXPECT_EQ(call({"report", path("out")}).code, 0);
  EXPECT_EQ(report("report.html"), page);
}

TEST_F(SavedCaptures, OneASideShowsTheFiguresAndOnlyALimitDecides) {
  const Words pair{"compare", captures("old", 10, 0, 1) + "/run0.csv", captures("new", 10, 5, 1) + "/run0.csv"};
  const Outcome outcome = call(pair);
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, HasSubstr("count(frame_ms > 25): old 0, new 5"));
  EXPECT_THAT(outcome.out, HasSubstr("at least 2 runs a side"));
  Words limited = pair;
  limited.insert(
      limited.end(),
      {"--gates", write("gates.json", R"json([{"type": "limit", "metric": "count(frame_ms > 50)", "max": 0}])json")});
  EXPECT_THAT(call(limited).out, HasSubstr("new/run0.csv, with 5"));
  limited.insert(limited.end(), {"--skip", "5"});
  EXPECT_EQ(call(limited).code, 0);
}

TEST_F(SavedCaptures, TheEmptyCaptureOfACrashedRunIsNotSkipped) {
  const std::string old = captures("old", 10, 0, 2);
  write("old/run9.csv", "");
  EXPECT_THAT(call({"compare", old, old}).err, HasSubstr("run9.csv: it is named like a table, but is empty"));
}

TEST_F(SavedCaptures, APatternMatchesTheMeanOfEachColumn) {
  for (const char* run : {"old/1.csv", "old/2.csv", "new/1.csv", "new/2.csv"})
    write(run, "trip_s,fuel,trip_m\n10,1,200\n30,2,400\n");
  const std::string gates = write("gates.json", R"json([{"type": "limit", "metric": "mean(trip_*)", "max": 25}])json");
  const Outcome outcome = call({"compare", path("old"), path("new"), "--records", "--gates", gates});
  ASSERT_EQ(outcome.experiment()["checks"].list().size(), 2);
  EXPECT_EQ(outcome.check(0)["verdict"], "pass");
  EXPECT_EQ(outcome.check(1)["metric"], "mean(trip_m)");
  EXPECT_EQ(outcome.check(1)["verdict"], "fail");
}

TEST_F(SavedCaptures, AColumnThatNoReductionCanNameIsLeftOutWithANote) {
  for (const char* run : {"old/1.jsonl", "old/2.jsonl", "new/1.jsonl", "new/2.jsonl"})
    write(run, R"({" ": 1, "late<5": 2, " padded": 3, "wait": 4})"
               "\n"
               R"({" ": 1, "late<5": 2, " padded": 3, "wait": 6})");
  const Outcome outcome = call({"compare", path("old"), path("new"), "--records"});
  ASSERT_EQ(outcome.experiment()["checks"].list().size(), 1);
  EXPECT_THAT(outcome.samples("new", "mean(wait)"), ElementsAre(5, 5));
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr(R"("late<5" is not judged)"));
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr(R"(" padded" is not judged)"));
}

TEST_F(SavedCaptures, OtherTablesAreRecordsOnlyIfTheUserSaysSo) {
  for (const char* name : {"a/1.csv", "a/2.csv", "b/1.csv", "b/2.csv"}) write(name, "zone,wait\nnorth,1\nsouth,3\n");
  EXPECT_THAT(call({"compare", path("a"), path("b")}).err, HasSubstr("pass --records"));
  EXPECT_THAT(
      call({"compare", path("a"), path("b"), "--records", "--where", "zone=south"}).samples("new", "mean(wait)"),
      ElementsAre(3, 3));
}

}  // namespace

}  // namespace lodbench::runner
