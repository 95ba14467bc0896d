// Passes that a whole run must not give, and the evidence behind those that it does.
#include <fmt/format.h>

#include <pugixml.hpp>

#include "runners/config/read_config.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/gates/measuring.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/page/run_page.hpp"
#include "scenarios/built_in.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

using Trust = Product;

TEST_F(Trust, WithoutReplicatesTheFirstLookHas64SeedsUnlessOnlyTimeIsGated) {
  EXPECT_EQ(run(R"({"scenario": "toy"})").experiment()["seeds"].list().size(), 64);
  EXPECT_EQ(run(R"({"scenario": "toy", "replicates": {"max": 24}})").experiment()["seeds"].list().size(), 24);
  EXPECT_EQ(run_timed(R"({"scenario": "toy", "gates": [{"type": "speedup", "min": 1e-9}]})")
                .experiment()["seeds"]
                .list()
                .size(),
            16);
}

TEST_F(Trust, ACappedTimeThatNobodyReachedIsNoEvidence) {
  const auto walk = [this](int duration_s) {
    return run(fmt::format(R"({{"scenario": "crowd", "variants": ["full", "scalar"], "replicates": 4,
        "params": {{"rings": [{{"agents": 6, "radius": 30, "jitter": 1}}], "duration_s": {}}},
        "gates": [{{"type": "equivalent", "metric": "arrival_mean_s", "rel": 0.2}}]}})",
                           duration_s));
  };
  const Outcome brief = walk(3);
  EXPECT_EQ(brief.code, 3);
  EXPECT_THAT(brief.out, HasSubstr("arrived_share is 0 in every run"));
  const Outcome whole = walk(400);
  EXPECT_EQ(whole.code, 0);
  EXPECT_THAT(whole.out, Not(HasSubstr("cap")));
}

TEST_F(Trust, ATimedRunThatSimulatesSomethingElseIsAnError) {
  for (const char* timing : {R"({"pairs": 4})", R"({"pairs": 2, "slice_s": 0.5})"}) {
    const std::string config =
        fmt::format(R"({{"scenario": "toy", "replicates": 2, "gates": [], "timing": {}}})", timing);
    EXPECT_EQ(run_timed(config).code, 0);
    const Outcome cheating = run_timed(config, {"--set", "cheat_on=1"});
    EXPECT_EQ(cheating.code, 4);
    EXPECT_THAT(cheating.err, HasSubstr("cheap failed on seed 1: while being timed, it ended in another state"));
  }
}

TEST_F(Trust, EveryBuiltInMethodSimulatesTheSameWhenItIsTimed) {
  const std::string problem = (source_dir() / "configs/problems/guards.json").string();
  const Value small = json(R"({
      "allocation": {},
      "bots": {"bots": 200, "warmup_s": 10, "duration_s": 300, "calibration_runs": 1},
      "crowd": {"rings": [{"agents": 20}], "duration_s": 30},
      "interest": {"objects": 500, "duration_s": 1},
      "market": {"entities": 100, "warmup_s": 0.5, "duration_s": 2},
      "traffic": {"city_size": 4, "viewers": 1, "warmup_s": 10, "duration_s": 60},
      "visibility": {"objects": 200, "duration_s": 2}})");
  const auto expect_timed = [this](const std::string& scenario, const Record& params, const Words& methods) {
    const Outcome outcome = run_timed(to_json_line(Record{{"scenario", scenario},
                                                          {"params", params},
                                                          {"variants", to_list(methods)},
                                                          {"replicates", 2},
                                                          {"gates", List()},
                                                          {"timing", Record{{"pairs", 5}, {"threads", List{2}}}},
                                                          {"replay", false}}));
    ASSERT_EQ(outcome.code, 0) << scenario << ": " << outcome.err;
    EXPECT_EQ(outcome.experiment()["variants"].list().back()["wall_s"].items().size(), 5) << scenario;
  };
  for (const auto& scenario : built_in_scenarios()) {
    const ScenarioInfo info = scenario->info();
    Record params = small[info.name].record();
    if (info.name == "allocation") params.append("problem", problem);
    Words methods = names_of(info.methods);
    // They need demand, as in the town below.
    for (const char* method : {"queues", "no_junctions"}) std::erase(methods, method);
    expect_timed(info.name, params, methods);
  }
  const std::string town = (source_dir() / "examples/town/town.sumocfg").string();
  expect_timed("traffic", {{"sumocfg", town}, {"viewers", 1}, {"duration_s", 100}}, {"full", "proxy", "no_junctions"});
  expect_timed("traffic", {{"sumocfg", town}, {"duration_s", 100}}, {"queues"});
}

TEST_F(Trust, JunitHasTimesAndOnlyTheAttributesOfItsSchema) {
  run(R"({"scenario": "toy", "replicates": 4})");
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(report("junit.xml").c_str()));
  const auto names_in = [&document](const char* path) {
    Words names;
    for (const pugi::xml_attribute attribute : document.first_element_by_path(path).attributes())
      names.emplace_back(attribute.name());
    return names;
  };
  EXPECT_THAT(names_in("testsuites"), ElementsAre("name", "time", "tests", "failures", "errors"));
  EXPECT_THAT(names_in("testsuites/testsuite"), ElementsAre("name", "time", "tests", "failures", "errors", "skipped"));
  EXPECT_THAT(names_in("testsuites/testsuite/testcase"), ElementsAre("classname", "name", "time"));
}

TEST_F(Trust, TheSchemaAllowsNullForWhatMayBeLeftOut) {
  const Value keys = json(call({"schema"}).out)["properties"];
  EXPECT_EQ(keys["seed"]["type"], Value(List{"integer", "null"}));
  EXPECT_EQ(keys["sweep"]["anyOf"].list().back()["type"], "null");
  EXPECT_TRUE(keys["tune"]["properties"]["minimize"]["enum"].list().back().is_null());
  EXPECT_FALSE(keys["scenario"]["enum"].list().back().is_null());
  EXPECT_EQ(keys["gates"]["items"]["type"], "object");
}

/// A kind that the product does not have: the first run's value is a multiple of `divisor`.
class MultipleKind final : public GateKind {
 public:
  MultipleKind()
      : GateKind({.name = "multiple",
                  .judged = Judged::on_any_seeds,
                  .compares = false,
                  .keys = {Parameter::number("divisor", "").above(0)},
                  .needs_one_of = {"divisor"}}) {}

  [[nodiscard]] Check measure(Check check, const Measured& data) const override {
    const double value = GatedValues(check.gate, *data.samples).candidate[0];
    check.count = 1;
    check.range = {value, value};
    check.verdict = std::fmod(value, *check.gate.number("divisor")) == 0 ? Verdict::pass : Verdict::fail;
    return check;
  }
  [[nodiscard]] std::string allowed(const Gate& gate) const override {
    return fmt::format("n * {}", *gate.number("divisor"));
  }
};

TEST(GateKinds, ANewOneIsReadJudgedStoredAndReportedWithNoOtherChange) {
  const MultipleKind kind;
  const std::array<const GateKind*, 2> kinds{&limit_gate(), &kind};
  const std::array scenarios{toy_scenario()->info()};
  Problems problems;
  const Config config =
      config_from(json(R"({"scenario": "toy", "gates": [{"type": "multiple", "metric": "work", "divisor": 7}]})"),
                  Source("new.json", problems), {scenarios, kinds})
          .value();
  const Samples samples{.seeds = {1}, .variants = {{"exact"}, {"cheap", {{"work", {50}}}}}};
  const Experiment judged{.setup = {.variants = {{"exact"}, {"cheap"}}},
                          .samples = samples,
                          .checks = judge_look(open_judgement(config, 1), {&samples, 1}).checks[0]};
  const Result result =
      result_from_json(result_to_record({.experiments = {judged}}), "result.json", kinds, problems).value();
  EXPECT_TRUE(problems.empty());
  EXPECT_EQ(result.verdict(), Verdict::fail);
  for (const std::string& text : {to_console(result, false), to_junit(result, {}), run_page(result).html})
    EXPECT_THAT(text, HasSubstr("found 50; allowed: n * 7"));
}

}  // namespace

}  // namespace lodbench::runner
