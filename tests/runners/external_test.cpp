#include <fmt/format.h>

#include <thread>

#include "runners/formats/json/json.hpp"
#include "runners/platform/process.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class External : public Product {
 protected:
  /// Two variants of a shell script, which gets the seed and the variant's `k`.
  static std::string config_of(const std::string& script, const std::string& params = "",
                               const std::string& seed = "{seed}") {
    return fmt::format(
        R"({{"scenario": "external", "replicates": 4, "params": {{"command": ["sh", "-c", {}, "sh", "{}", "{{k}}"]{}}},
        "variants": [{{"name": "a", "params": {{"values": {{"k": 100}}}}}}, {{"name": "b", "params": {{"values": {{"k": 101}}}}}}],
        "gates": [{{"type": "equivalent", "metric": "m", "rel": 0.05}}]}})",
        to_json_line(script), seed, params.empty() ? "" : ", " + params);
  }

  Outcome run_script(const std::string& script, const std::string& params = "", Words flags = {}) {
    flags.emplace_back("--allow-commands");
    return run(config_of(script, params), flags);
  }
};

constexpr const char* report_m = R"sh(echo "{\"m\": $(($2 + $1))}")sh";

/// Waits a while, since a process that was just killed may still be on its way out.
bool is_gone(const std::string& process) {
  for (int tries = 0; tries < 500; ++tries) {
    try {
      if (text_of("/proc/" + process + "/stat").find(") Z ") != std::string::npos) return true;
    } catch (const std::runtime_error&) {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST_F(External, ItIsRefusedWithoutPermission) {
  const Outcome outcome = run(config_of("touch ran"));
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--allow-commands"));
  EXPECT_EQ(call({"validate", path("config.json")}).code, 0);
  EXPECT_EQ(call({"trace", path("config.json")}).code, 2);
  EXPECT_EQ(call({"selfcheck", path("config.json")}).code, 2);
  EXPECT_FALSE(std::filesystem::exists(path("ran")));
}

TEST_F(External, TheLastLineGivesTheMetrics) {
  const Outcome outcome = run_script(std::string("echo '{\"m\": 0}'; echo working; ") + report_m + "; echo");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.samples("b", "m"), ElementsAre(102, 103, 104, 105));
  EXPECT_FALSE(std::filesystem::exists(path("out/logs")));
}

TEST_F(External, ArgumentsReachTheProgramAsTheyAreWithNoShell) {
  write("show.sh", R"(printf '%s\n' "$@" "$MODE" "$PWD" > seen; echo '{"m": 1}')");
  run(R"json({"scenario": "external", "replicates": 1, "seed": 4000000000, "params": {"env": {"MODE": "x{n}"},
      "command": ["sh", "show.sh", "{seed}", "--n={n}", "{half}", "{text}", "{other}", 7, "*"],
      "values": {"n": 1e6, "half": 0.5, "text": "$(touch hacked); {n} 'a b'"}}})json",
      {"--allow-commands"});
  EXPECT_THAT(split(trimmed(text_of(path("seen"))), '\n'),
              ElementsAre("4000000000", "--n=1000000", "0.5", "$(touch hacked); {n} 'a b'", "{other}", "7", "*",
                          "x1000000", std::filesystem::path(path("x")).parent_path().string()));
}

TEST_F(External, AShellsVariableIsLeftForTheShell) {
  const Outcome outcome = run_script(R"sh(seed=7; k=1000; echo "{\"m\": $((${seed} + ${k} + ${no:-{k}} + ${out}))}")sh",
                                     R"("env": {"out": "{seed}"})");
  EXPECT_THAT(outcome.samples("a", "m"), ElementsAre(1108, 1109, 1110, 1111));
  EXPECT_THAT(outcome.out, HasSubstr("${k} is a shell's variable, and is not filled in; {k} would be"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("${out}")));
}

TEST_F(External, ThePrintedCommandRepeatsAFailureAsItStands) {
  // It fails with 7 only in a new, empty {out}, and then shows all that it was given.
  std::filesystem::permissions(write("a=b", R"sh(#!/bin/sh
      [ "$1" = "--to=$PWD/x" ] && [ "$WHERE" = "$PWD:$PWD" ] && [ -z "$(ls)" ] && touch x || exit 1
      printf '<%s>' "$2" "$3" "$4" >"$SEEN"; exit 7)sh"),
                               std::filesystem::perms::owner_all);
  const std::string awkward = "-it's\t\"$HOME\" `id` \\n %s \x1b é\nnext\n";
  const std::string lengthy(9000, 'x');
  const Outcome outcome = run(fmt::format(R"({{"scenario": "external", "replicates": 1, "params": {{"cwd": "{{out}}",
      "command": ["{{config_dir}}/a=b", "--to={{out}}/x", {}, "", "{}"], "metrics_file": "{{out}}/m.json",
      "env": {{"WHERE": "{{out}}:{{out}}", "SEEN": "{{config_dir}}/seen"}}}}}})",
                                          to_json_line(awkward), lengthy),
                              {"--allow-commands"});
  const std::string command = outcome.experiment()["failures"].list().at(0)["command"].text();
  for (const std::string& text : {outcome.out, outcome.err, report("summary.md")})
    EXPECT_THAT(text, HasSubstr("command: " + command + "\n"));
  for (const char* shell : {"sh", "bash"}) {
    std::filesystem::remove(path("seen"));
    const Launch again{
        .arguments = {shell, "-c", command}, .folder = "/", .environment = {{"TMPDIR", path("")}}, .timeout_s = 60};
    EXPECT_EQ(run_process(again).code, 7);
    EXPECT_EQ(text_of(path("seen")), fmt::format("<{}><><{}>", awkward, lengthy));
  }
}

TEST_F(External, AFailedLaunchOfManySeedsIsGivenWhole) {
  const Outcome outcome = run(config_of("exit 1", "", "{seeds}"), {"--allow-commands", "--set", "replicates=2000"});
  EXPECT_THAT(outcome.experiment()["failures"].list().at(0)["command"].text(), testing::EndsWith(",1999,2000 100"));
}

TEST_F(External, AMetricsFileMayBeInOutOrSharedAndAnOldOneIsNotBelieved) {
  const std::string script = R"(printf 'Seed;M;Wall\n%s;%s,5;%s\n' $1 $(($2 + $1)) $$ > m.csv)";
  for (const char* where : {R"("cwd": "{out}", )", ""}) {
    const Outcome outcome = run_script(script, std::string(where) + R"("metrics_file": "m.csv", "ignore": ["wall"])");
    EXPECT_EQ(outcome.experiment()["variants"].list()[0]["metrics"], json(R"({"m": [101.5, 102.5, 103.5, 104.5]})"))
        << outcome.out;
  }
  EXPECT_THAT(run_script("true", R"("metrics_file": "m.csv")").out, HasSubstr("did not write its metrics_file"));
}

TEST_F(External, NeitherAUnitNorAListIsDroppedWithoutAWord) {
  const Outcome units = run_script(R"([ $2 = 100 ] && u=MB || u=GB; printf 'm\n5 %s\n' $u > m.csv)",
                                   R"("metrics_file": "m.csv")", {"--set", "gates.0.metric=*"});
  EXPECT_EQ(units.code, 4);
  EXPECT_THAT(units.out, HasSubstr("did not report m (GB)"));
  EXPECT_THAT(run_script(R"(echo '{"m": 1, "k": [1]}')").out, HasSubstr("\"k\" is a list"));
}

TEST_F(External, WhatEveryVariantSetsItselfCannotBeSweptOrSetUnnoticed) {
  EXPECT_THAT(run_script(report_m, "", {"--set", "sweep.values.k=[1,2]"}).err, HasSubstr("every variant sets this"));
  EXPECT_THAT(run_script(report_m, "", {"--set", "values.k=1"}).err, HasSubstr("in every variant, which overrides"));
}

TEST_F(External, LaunchesThatShareAFileNeverReadEachOthers) {
  const Outcome outcome = run_script(std::string(": {out}; ") + report_m + " > m.json; sleep 0.05",
                                     R"("metrics_file": "m.json")", {"--threads", "4"});
  EXPECT_THAT(outcome.samples("a", "m"), ElementsAre(101, 102, 103, 104));
  EXPECT_THAT(outcome.samples("b", "m"), ElementsAre(102, 103, 104, 105));
}

TEST_F(External, WithSeedsOneLaunchDoesAWholeLook) {
  const std::string script =
      R"sh(echo launch >> launches; for s in $(echo $1 | tr , '\n' | sort -r); do echo "{\"seed\": $s, \"m\": $(($2 + s))}"; echo done; done)sh";
  const Outcome outcome = run(config_of(script, "", "{seeds}"), {"--allow-commands"});
  EXPECT_THAT(outcome.samples("a", "m"), ElementsAre(101, 102, 103, 104));
  EXPECT_EQ(text_of(path("launches")), "launch\nlaunch\n");
  EXPECT_THAT(run(config_of(R"(echo '{"seed": 1, "m": 1}')", "", "{seeds}"), {"--allow-commands"}).out,
              HasSubstr("a failed on seed 2: its output has no row for this seed"));
  EXPECT_EQ(run(config_of("exit 1", "", "{seeds}"), {"--allow-commands"}).experiment()["failures"].list().size(), 2);
  const Outcome bad_row =
      run(config_of(R"(printf 'seed,m\n1,1\n2,1\n3,NA\n4,1\n' > m.csv)", R"("metrics_file": "m.csv")", "{seeds}"),
          {"--allow-commands"});
  EXPECT_EQ(bad_row.experiment()["failures"].list().at(0)["seed"], 3);
}

TEST_F(External, EachKindOfFailureIsExitFourWithTheSeedTheCommandAndTheEndOfStderr) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"exit 7", "the program exited with code 7"},
      {"kill -SEGV $$", "the program was ended by signal 11"},
      {"sleep 60", "the program did not finish in time (timeout_s is 1)"},
      {R"(echo '{"m": NaN}'; exit)", "m is NaN"},
      {R"(echo '{"m": 1e999}'; exit)", "its output: m: not valid JSON"},
      {R"(echo '{"seed": 3, "m": null}'; exit)", "m is NaN"},
      {"echo finished; exit", R"(its last line is "finished")"},
  };
  for (const auto& [fault, message] : faults) {
    const Outcome outcome = run_script(
        fmt::format("if [ $1$2 = 3101 ]; then echo last words >&2; {}; fi; {}", fault, report_m), R"("timeout_s": 1)");
    EXPECT_EQ(outcome.code, 4) << fault;
    for (const std::string& text : {outcome.out, outcome.err}) {
      EXPECT_THAT(text, HasSubstr("b failed on seed 3: " + message));
      EXPECT_THAT(text, HasSubstr("sh 3 101\n"));
      EXPECT_THAT(text, testing::ContainsRegex("its stderr:\\s+last words"));
    }
    EXPECT_THAT(report("logs/config-b-3.trial.log"), HasSubstr("--- stderr\nlast words"));
  }
}

TEST_F(External, AMetricThatAGateNeedsMustBeReported) {
  const Outcome outcome = run_script(R"(echo '{"mm": 1}')");
  EXPECT_EQ(outcome.code, 4);
  EXPECT_THAT(outcome.out, HasSubstr(R"(a failed on seed 1: it did not report m; did you mean "mm"?)"));
}

TEST_F(External, AGateOnEveryMetricNeedsThemAllFromBothVariants) {
  const Outcome outcome =
      run_script(R"([ $2 = 100 ] && echo '{"m": 1, "n": 2}' || echo '{"m": 1}')", "", {"--set", "gates=null"});
  EXPECT_THAT(outcome.out, HasSubstr("b failed on seed 1: it did not report n"));
  EXPECT_EQ(run_script(R"(echo '{"m": 1, "n": "n/a"}')").code, 4);
  EXPECT_THAT(run_script(report_m, R"("cost_metric": "m")").err, HasSubstr("a time is gated with speedup"));
}

TEST_F(External, ItStopsAfterAFewFailedLaunches) {
  run_script("echo launch >> launches; exit 1", "", {"--set", "replicates=100", "--threads", "1"});
  EXPECT_EQ(text_of(path("launches")), "launch\nlaunch\nlaunch\n");
}

TEST_F(External, ATimeoutOrAnExitEndsTheWholeProcessGroup) {
  // `timeout` makes a process group of its own.
  for (const std::string script :
       {"sleep 600 & echo $!; wait", "sleep 600 & echo $!; exit 0", "timeout 600 sleep 600 & echo $!; wait"}) {
    const Ending ending =
        run_process({.arguments = {"sh", "-c", script}, .folder = ".", .timeout_s = 1, .kept_bytes = 100});
    EXPECT_EQ(ending.succeeded(), script.ends_with("exit 0"));
    EXPECT_TRUE(is_gone(std::string(trimmed(ending.out))));
  }
}

TEST_F(External, AFloodOfOutputIsCapped) {
  const Ending ending = run_process({.arguments = {"yes"}, .folder = ".", .timeout_s = 0.3, .kept_bytes = 1000});
  EXPECT_EQ(ending.kind, Ending::Kind::timed_out);
  EXPECT_EQ(ending.out.size(), 1000);
  EXPECT_EQ(
      run_script(std::string("yes | head -c 20000000; ") + report_m, "", {"--set", "replicates=2", "--set", "gates=[]"})
          .samples("a", "m")
          .size(),
      2);
}

TEST_F(External, TheLogsOfAFailedChecksWorstSeedsAreKept) {
  const Outcome outcome = run_script(R"sh(echo "seed $1"; echo "{\"m\": $((100 + ($2 - 100) * (1000 + $1)))}")sh");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.check()["logs"].list().size(), 6);
  EXPECT_THAT(report("logs/config-b-4.trial.log"), HasSubstr("seed 4"));
  EXPECT_FALSE(std::filesystem::exists(path("out/logs/config-b-1.trial.log")));
}

TEST_F(External, TheChildsOwnTimerIsItsCostAndNoSample) {
  const std::string config = config_of(
      R"sh(printf $2 >> order; echo "{\"m\": $1, \"spent\": $((1 + (101 - $2) * 9))}")sh", R"("cost_metric": "spent")");
  const auto timed = [&](const char* least) {
    return run_timed(config, {"--allow-commands", "--threads", "1", "--set",
                              fmt::format(R"(gates=[{{"type": "speedup", "min": {}}}])", least)});
  };
  EXPECT_EQ(timed("11").code, 1);
  const Outcome outcome = timed("9");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.check()["ratio"], 10);
  EXPECT_THAT(report("samples.csv"), Not(HasSubstr("spent")));
  const std::string order = text_of(path("order"));
  EXPECT_THAT(order.substr(order.size() - 64 * 3), testing::MatchesRegex("(100101101100|101100100101){16}"));
}

TEST_F(External, TwoBuildsThatReportNothingCanStillBeTimed) {
  const Outcome outcome =
      run_timed(config_of("true"), {"--allow-commands", "--set", R"(gates=[{"type": "speedup", "min": 1e-6}])"});
  EXPECT_EQ(outcome.check()["n"], 32);
}

TEST_F(External, WithoutGatesEveryMetricButTheCountersIsCompared) {
  const Outcome outcome = run_script(R"sh(echo "{\"m\": $1, \"inner\": {\"n\": $1}, \"steps\": $2}")sh",
                                     R"("counters": ["steps"])", {"--set", "gates=null"});
  ASSERT_EQ(outcome.experiment()["checks"].list().size(), 2);
  EXPECT_EQ(outcome.check(1)["metric"], "inner.n");
}

TEST_F(External, TheTimeLimitEndsARunAsInconclusiveWithItsReports) {
  const Outcome outcome = run_script(std::string("[ $1 -lt 3 ] || sleep 600; ") + report_m, "", {"--time-limit", "2"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.result["verdict"], "inconclusive");
  EXPECT_THAT(outcome.samples("a", "m"), ElementsAre(101, 102));
  EXPECT_THAT(report("summary.md"), HasSubstr("the time limit ended config after 2 seeds"));

  EXPECT_EQ(run(R"({"scenario": "traffic", "params": {"duration_s": 1e6}, "gates": []})", {"--time-limit", "0.2"}).code,
            3);
}

TEST_F(External, AProgramThatCannotRunIsFoundBeforeAnyTrial) {
  for (const auto& [params, message] :
       {std::pair(R"("command": ["./absent"])", R"(params.command: there is no program "./absent")"),
        {R"("command": ["sh -c true"])", "there is no shell"},
        {R"("values": {"k": 1})", "params.command: this is missing"},
        {R"("command": ["true"], "values": {"seed": 1})", "params.values.seed: lodbench fills in this name"}}) {
    const Outcome outcome =
        run(fmt::format(R"({{"scenario": "external", "params": {{{}}}}})", params), {"--allow-commands"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace lodbench::runner
