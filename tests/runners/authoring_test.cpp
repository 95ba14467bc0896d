#include "runners/config/schema.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/trials/prepare.hpp"
#include "scenarios/built_in.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using Authoring = Product;

TEST_F(Authoring, ListAndDescribeComeFromTheDeclarations) {
  EXPECT_THAT(call({"list"}).out, HasSubstr("methods: exact, cheap"));
  const std::string text = call({"describe", "traffic"}).out;
  EXPECT_THAT(text, HasSubstr("a number from 0 to 2.5, in s; default 0.7"));
  EXPECT_THAT(text, HasSubstr("road_time_p95_s"));
  EXPECT_THAT(call({"describe", "toy"}).out, HasSubstr("rings[].agents"));
  EXPECT_THAT(call({"describe", "trafic"}).err, HasSubstr(R"(did you mean "traffic"?)"));
}

TEST_F(Authoring, InitGivesAValidConfigForEveryScenario) {
  const Catalogue catalogue(built_in_scenarios());
  for (const ScenarioInfo& scenario : catalogue.infos()) {
    Words init{"init", scenario.name};
    // It has nothing to solve but the user's own file.
    if (scenario.name == "allocation")
      init.insert(init.end(), {"--set", "problem=" + (source_dir() / "configs/problems/guards.json").string()});
    const Outcome outcome = call({"validate", write("new.json", call(init).out)});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
  }
}

TEST_F(Authoring, InitTakesSettingsAndChecksThem) {
  const Value config = json(call({"init", "traffic", "--set", "cars=50", "--set", "lanes=2", "--set", "seed=7"}).out);
  EXPECT_EQ(config["params"], json(R"({"cars": 50, "lanes": 2})"));
  EXPECT_EQ(config["seed"], 7);
  EXPECT_EQ(call({"init", "traffic", "--set", "carz=50"}).code, 2);
}

TEST_F(Authoring, TheShippedSchemaIsCurrent) {
  EXPECT_EQ(text_of(source_dir() / "configs/config.schema.json"),
            to_json_text(config_schema({Catalogue(built_in_scenarios()).infos(), gate_kinds()})))
      << "run: build/lodbench schema > configs/config.schema.json";
  const Value cars = json(call({"schema"}).out)["definitions"]["traffic"]["properties"]["cars"];
  EXPECT_EQ(cars["minimum"], 1);
}

TEST_F(Authoring, TraceGivesAFrameAtZeroAndAfterEachStep) {
  const std::string config = write("toy.json", R"({"scenario": "toy", "seed": 4})");
  const List frames = json_lines(call({"trace", config, "--variant", "cheap"}).out);
  ASSERT_EQ(frames.size(), 51);
  EXPECT_EQ(frames[3]["time_s"], 0.3);
  EXPECT_EQ(frames[50]["entities"].list()[0]["position"], json("[5, 4]"));

  std::vector<double> times;
  for (const Value& frame : json_lines(call({"trace", config, "--every", "2", "--seed", "9"}).out)) {
    times.push_back(frame["time_s"].number());
    EXPECT_EQ(frame["state_hash"], "0000000000000009");
  }
  EXPECT_THAT(times, ElementsAre(0, 2, 4, 5));
  EXPECT_EQ(call({"trace", config, "--variant", "other"}).code, 2);
  EXPECT_EQ(call({"trace", config, "--every", "0"}).code, 2);
}

}  // namespace
}  // namespace lodbench::runner
