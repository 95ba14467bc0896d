#include "runners/gates/baseline.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/baseline_json.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class Baselines : public Product {
 protected:
  static constexpr std::string_view toy = R"({"scenario": "toy", "params": {"stuck_on": 3}})";

  Outcome accept(std::string_view config, const Words& flags = {}) {
    run(config, flags);
    return call({"accept", path("out"), "--to", path("base.json")});
  }

  Outcome run_against(std::string_view config, Words flags = {}) {
    flags.insert(flags.end(), {"--baseline", path("base.json")});
    return run(config, flags);
  }

  /// Scales what the baseline holds, as if the code had changed since.
  void scale_accepted(const std::string& metric, double factor) {
    Baseline baseline = *read_baseline(path("base.json"), problems_);
    for (BaselineVariant& variant : baseline[0].variants) {
      for (double& value : find_named(variant.metrics, metric)->values) value *= factor;
    }
    write("base.json", to_json_text(baseline_to_record(baseline)));
  }

  Problems problems_;
};

Words failed_checks(const Outcome& outcome) {
  Words failed;
  for (const Value& check : outcome.experiment()["checks"].list()) {
    if (check["verdict"] != Value("pass")) failed.push_back(check["metric"].text() + " of " + check["variant"].text());
  }
  return failed;
}

TEST_F(Baselines, AnUnchangedRunPassesEvenOnARareEventAndKeepsItsSamples) {
  ASSERT_EQ(accept(toy).code, 0);
  const std::string samples = report("samples.csv");
  const Outcome outcome = run_against(toy);
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("6 checks passed, 6 of them unchanged on every seed"));
  EXPECT_EQ(report("samples.csv"), samples);
  EXPECT_EQ(outcome.check()["alpha_fail"], 0.001 / 2) << "the baseline's checks are a family of their own";
}

TEST_F(Baselines, BothModelsGoingWrongTogetherIsCaught) {
  accept(toy);
  scale_accepted("score", 0.8);
  const Outcome outcome = run_against(toy);
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(failed_checks(outcome), ElementsAre("score of exact", "score of cheap"));
}

TEST_F(Baselines, AMetricKeepsTheMarginThatTheConfigGivesIt) {
  accept(toy);
  scale_accepted("score", 0.97);
  EXPECT_EQ(run_against(toy).code, 0);
  for (const char* gate : {R"("equivalent", "metric": "*")", R"("no_higher", "metric": "score")"}) {
    const Outcome outcome = run_against(toy, {"--set", std::string(R"(gates=[{"rel": 0.02, "type": )") + gate + "}]"});
    EXPECT_THAT(failed_checks(outcome), testing::Contains("score of exact")) << gate;
  }
}

TEST_F(Baselines, WorkMayFallButNotGrow) {
  accept(toy);
  scale_accepted("work", 2);
  EXPECT_EQ(run_against(toy).code, 0);
  scale_accepted("work", 0.4);
  EXPECT_THAT(failed_checks(run_against(toy)), ElementsAre("work of exact", "work of cheap"));
}

TEST_F(Baselines, ItsOwnSeedsAreUsedWhateverTheRunUses) {
  accept(toy);
  const Outcome outcome = run_against(toy, {"--seed-from", "tonight", "--set", "replicates=8"});
  EXPECT_THAT(outcome.out, HasSubstr("6 of them unchanged"));
  EXPECT_EQ(outcome.experiment()["seeds"].list().size(), 8);
  EXPECT_EQ(outcome.check(1)["n"], 64);
}

TEST_F(Baselines, ADifferentWorldIsRefusedByItsDifference) {
  accept(toy);
  const Outcome outcome = run_against(toy, {"--set", "limits.b=7"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("it is of a different world than config: limits.b was 2 and is 7. To see what "
                                     "that did, add --allow-changed-world. If that is meant, run: lodbench run"));
  EXPECT_THAT(run_against(R"({"scenario": "traffic"})").err, HasSubstr(R"(scenario was "toy" and is "traffic". If)"));
}

TEST_F(Baselines, AChangedVariantSettingIsReportedAndGated) {
  accept(toy);
  const Outcome outcome = run_against(
      toy, {"--set", R"(variants=["exact", {"method": "cheap", "params": {"bias": 0.1}}])", "--set", "gates=[]"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("since the baseline, in cheap: bias was not set and is 0.1"));
}

TEST_F(Baselines, WhereAFileIsDoesNotCountButWhatItHoldsDoes) {
  accept(toy, {"--set", "file=" + write("a/map.txt", "roads")});
  EXPECT_THAT(text_of(path("base.json")), Not(HasSubstr("map.txt")));
  EXPECT_EQ(run_against(toy, {"--set", "file=" + write("b/moved.txt", "roads")}).code, 0);
  EXPECT_EQ(run_against(toy, {"--set", "file=" + write("a/map.txt", "other roads")}).code, 2);
}

TEST_F(Baselines, AProgramsPathAndTimeoutDoNotCount) {
  const std::string config =
      R"({"scenario": "external", "replicates": 2, "params": {"command": ["/bin/echo", "{\"m\": {seed}}"]}})";
  accept(config, {"--allow-commands"});
  std::filesystem::create_symlink("/bin/echo", path("echo"));
  EXPECT_EQ(run_against(config, {"--allow-commands", "--set", "command.0=./echo", "--set", "timeout_s=5"}).code, 0);

  accept(config, {"--allow-commands", "--set", R"(values={"model": "M/M/1", "map": "town.osm"})"});
  EXPECT_EQ(
      run_against(config, {"--allow-commands", "--set", R"(values={"model": "M/M/1", "map": "../maps/town.osm"})"})
          .code,
      0);
  EXPECT_EQ(run_against(config, {"--allow-commands", "--set", R"(values={"model": "M/D/1", "map": "town.osm"})"}).code,
            2);
}

TEST_F(Baselines, AParameterOrMetricThatALaterReleaseAddsDoesNotOutdateIt) {
  accept(toy);
  Baseline baseline = *read_baseline(path("base.json"), problems_);
  baseline[0].world.erase("shared_noise");
  baseline[0].variants[0].metrics.pop_back();
  write("base.json", to_json_text(baseline_to_record(baseline)));
  EXPECT_THAT(run_against(toy).out, HasSubstr("work of exact is not in the baseline"));
  EXPECT_EQ(run_against(toy, {"--set", "shared_noise=3"}).code, 2);

  baseline[0].variants[0].metrics[0].name = "gone";
  write("base.json", to_json_text(baseline_to_record(baseline)));
  EXPECT_EQ(run_against(toy).code, 4);
}

TEST_F(Baselines, TheConfigMayNameTheFileAndItsOwnGates) {
  const std::string config =
      R"({"scenario": "toy", "baseline": {"file": "base.json", "gates": [{"type": "no_lower", "metric": "score", "rel": 0.01, "variant": "cheap"}]}})";
  EXPECT_THAT(run(config).err, HasSubstr("there is no such baseline; to make it, run:"));
  accept(config, {"--no-baseline"});
  scale_accepted("score", 0.5);
  EXPECT_EQ(run(config).code, 0);
  scale_accepted("score", 2.1);
  EXPECT_THAT(failed_checks(run(config)), ElementsAre("score of cheap"));
}

TEST_F(Baselines, TheSummaryAloneTellsWhatDriftedAndHowToReproduceAndAcceptIt) {
  accept(toy);
  scale_accepted("score", 0.8);
  run_against(toy);
  const Words lines = split(report("summary.md"), '\n');
  EXPECT_THAT(lines, testing::Contains(HasSubstr("score of exact against the baseline")));
  EXPECT_THAT(lines, testing::Contains(HasSubstr(": +25.0% [")));

  const auto command_after = [&lines](std::string_view heading) {
    return *(std::ranges::find_if(lines, [heading](const std::string& line) { return line.starts_with(heading); }) + 3);
  };
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(path(""));
  const auto type = [this](const std::string& line) {
    const Words words = split(trimmed(line), ' ');
    return call({words.begin() + 1, words.end()}).code;
  };
  EXPECT_EQ(type(command_after("To reproduce")), 1);
  for (const std::string& line : split(command_after("If the change is meant"), '&'))
    EXPECT_TRUE(line.empty() || type(line) == 0) << line;
  EXPECT_EQ(type(command_after("To reproduce")), 0);
  std::filesystem::current_path(before);
}

TEST_F(Baselines, AcceptKeepsOtherConfigsAndRefusesWhatIsUnfit) {
  accept(toy, {"--set", "name=one"});
  accept(toy, {"--set", "name=two", "--set", "sweep.bias=[0,0.01]"});
  accept(toy, {"--set", "name=one"});
  EXPECT_THAT(names_of(*read_baseline(path("base.json"), problems_)), ElementsAre("one", "two", "two"));

  EXPECT_THAT(accept(toy, {"--set", "nan_on=2"}).err, HasSubstr("trials failed"));
  EXPECT_THAT(accept(toy, {"--point", "0"}).err, HasSubstr("only part of a config"));
  write("base.json", R"({"my": "notes"})");
  EXPECT_EQ(accept(toy).code, 2);
  EXPECT_EQ(text_of(path("base.json")), R"({"my": "notes"})");
}

/// The verdict on a speed-up of `ratio` today, where the baseline has 100.
Check speed_check(double ratio, const Record& machine) {
  const auto timed = [](double speedup) {
    const runner::Setup setup{.variants = {{"full"}, {"proxy"}}};
    return Experiment{setup,
                      no_samples(setup),
                      {.variants = {{"full", std::vector(32, 3.0)}, {"proxy", std::vector(32, 3 / speedup)}}}};
  };
  const BaselineExperiment accepted = to_baseline(timed(100), {{"cpu", "A"}});
  EXPECT_THAT(to_json_line(baseline_to_record({accepted})), Not(HasSubstr("cpu_s")));
  Problems problems;
  const Plan plan{{.source = Source("", problems)}, {{.accepted = accepted}}};
  return judge_baseline({timed(ratio)}, std::array{BaselineRerun{0, timed(ratio).samples}}, plan,
                        machine_of(machine))[0]
      .checks.at(0);
}

TEST(BaselineSpeed, TheRatioMayNotFallOnTheSameMachineAndIsSkippedOnAnother) {
  EXPECT_EQ(speed_check(95, {{"cpu", "A"}}).verdict, Verdict::pass);
  EXPECT_EQ(speed_check(80, {{"cpu", "A"}}).verdict, Verdict::fail);
  const Check elsewhere = speed_check(80, {{"cpu", "B"}});
  EXPECT_EQ(elsewhere.verdict, Verdict::skipped);
  EXPECT_THAT(elsewhere.notes, ElementsAre(HasSubstr(R"(cpu was "A" and is "B")")));
}

}  // namespace
}  // namespace lodbench::runner
