#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

class Configs : public Product {
 protected:
  static std::string toy(const std::string& fields) { return R"({"scenario": "toy", )" + fields + "}"; }
};

TEST_F(Configs, EachMistakeIsNamedWithItsPlaceAndARemedy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("params": {"bais": 1})", R"(params.bais: unknown parameter; did you mean "bias"?)"},
      {R"("replicate": 4)", R"(replicate: unknown key; did you mean "replicates"?)"},
      {R"("params": {"bias": "1"})", R"(params.bias: found "1"; expected a number)"},
      {R"("params": {"bias": NaN})", "params.bias: found nan; expected a number"},
      {R"("params": {"bias": 1, "bias": 2})", "params.bias: this key appears twice; keep one"},
      {R"("params": {"rings": [{"radius": 1}]})", "params.rings[0].agents: this is missing; give a whole number"},
      {R"("params": {"file": "lost.csv"})", R"(params.file: "lost.csv" does not exist)"},
      {R"("params": {"noise": -1})", "params.noise: it is negative"},
      {R"("seed": -1)", "seed: found -1; expected a whole number from 0 to"},
      {R"("seed": 2.5)", "seed: found 2.5; expected a whole number"},
      {R"("name": "")", "name: a name needs 1 to 100 characters"},
      {R"("replicates": 1)", "replicates: a comparison needs at least 2 seeds"},
      {R"("replicates": {"first": 8, "max": 4})", "replicates.max: found 4; it must be at least first"},
      {R"("variants": [])", "variants: found []; expected a list with a length from 1"},
      {R"("variants": ["exact", "cheep"])", R"(variants[1]: unknown method "cheep"; did you mean "cheap"?)"},
      {R"("variants": ["exact", "exact"])", R"(variants[1]: an earlier variant is called "exact" too)"},
      {R"("variants": ["exact", {"name": "b"}])", "variants[1].method: this is missing"},
      {R"("variants": ["exact", {"name": "b", "method": null}])", "variants[1].method: this is missing"},
      {R"("variants": ["exact", {"method": "cheap", "params": {"noise": -1}}])",
       "variants[1].params.noise: it is negative"},
      {R"("variants": ["exact"])", R"(gates (the defaults): there is nothing to compare with "exact")"},
      {R"("gates": [{"metric": "score"}])", "gates[0]: this gate has no type"},
      {R"("gates": [{"type": null}, {"type": "t_test", "metric": "score"}])", "gates[0]: this gate has no type"},
      {R"("gates": [{"type": "equivalent", "metric": "score"}])",
       "gates[0]: a gate of type equivalent needs rel or abs"},
      {R"("gates": [{"type": "limit", "metric": "score", "max": null}])",
       "gates[0]: a gate of type limit needs min or max"},
      {R"("gates": [{"type": "equivalent", "rel": 1}])", "gates[0]: this gate has no metric"},
      {R"("gates": [{"type": "limit", "metric": "scor", "max": 1}])", R"(gates[0].metric: unknown metric "scor")"},
      {R"("gates": [{"type": "limit", "metric": "score", "max": 1, "rel": 1}])",
       "gates[0].rel: a gate of type limit has no rel"},
      {R"("gates": [{"type": "limit", "metric": "score", "min": 2, "max": 1}])", "gates[0]: min is above max"},
      {R"("gates": [{"type": "t_test", "metric": "score", "variant": "x"}])",
       R"(gates[0].variant: unknown variant "x")"},
      {R"("gates": [{"type": "speedup", "min": 2}])", "gates: all of these need timing"},
      {R"("gates": [{"type": "speedup", "min": 2}], "timing": {"pairs": 9})",
       "timing.pairs: with 9 pairs a speedup gate could never fail; use at least 10"},
      {R"("sweep": {"limits.e": [1]})", "sweep.limits.e: unknown parameter"},
      {R"("sweep": {"bias": 1})", "sweep.bias: found 1; expected a list"},
      {R"("sweep": {"bias": [1, true]})", "sweep.bias[1]: found true"},
      {R"("sweep": {"bias": [1, 1.0]})", R"(sweep: the point {"bias": 1} appears twice)"},
      {R"("sweep": {"noise": [1, -1]})", "sweep.noise: it is negative"},
      {R"("sweep": {"rings.0.agents": [1]})", "sweep.rings.0.agents: params.rings has no such item"},
      {"\n\"seed\": 1 2", "line 2, column 11: not valid JSON"},
  };
  for (const auto& [fields, message] : cases) {
    const Outcome outcome = run(toy(fields));
    EXPECT_EQ(outcome.code, 2) << fields;
    EXPECT_THAT(outcome.err, HasSubstr("config.json: " + message));
  }
}

TEST_F(Configs, FilesThatAreNotConfigsAreRefused) {
  for (const std::string& text :
       {std::string(), std::string("[1]"), std::string("{}"), std::string(100'000, '['), std::string("/"),
        std::string("\"\\"), std::string("/*"), std::string(R"({"format": "lodbench-result"})")}) {
    const Outcome outcome = run(text);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("config.json: "));
  }
  EXPECT_THAT(call({"run", path("absent.json")}).err, HasSubstr("absent.json: cannot read it (No such file"));
}

TEST_F(Configs, AllMistakesInAllFilesAreListedBeforeAnythingRuns) {
  toy_log() = {};
  write("suite/a.json", toy(R"("params": {"log": true})"));
  write("suite/b.json",
        toy(R"("seed": "x", "params": {"bais": 1, "noise": []}, "gates": [{"type": "limit", "metric": "score"}])"));
  write("suite/c.json", toy(R"("name": "a", "params": {"noise": -1})"));
  const Outcome outcome = call({"run", path("suite"), "--threads", "0"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_EQ(split(trimmed(outcome.err), '\n').size(), 7) << outcome.err;
  EXPECT_TRUE(toy_log().advances.empty());
  EXPECT_FALSE(std::filesystem::exists(path("out")));
}

TEST_F(Configs, RecordsMergeByKeyFromDefaultsToParamsToPointToVariant) {
  const Outcome outcome =
      run(toy(R"("params": {"limits": {"b": 20, "c": 30, "d": 40}}, "sweep": [{"limits.c": 300, "limits": {"d": 400}}],
      "variants": [{"method": "exact", "params": {"limits": {"d": 4000}}}], "gates": [])"));
  EXPECT_EQ(outcome.experiment()["facts"]["limits"], json(R"({"a": 1, "b": 20, "c": 300, "d": 4000})"));
}

TEST_F(Configs, ASweepIsAProductAndMayReachIntoLists) {
  const Outcome outcome =
      run(toy(R"("params": {"rings": [{"agents": 1}]}, "sweep": {"bias": [0, 0.01], "rings.0.agents": [7, 8, 9]})"));
  ASSERT_EQ(outcome.result["experiments"].list().size(), 6);
  EXPECT_EQ(outcome.experiment(4)["label"], "config[bias=0.01 rings.0.agents=8]");
  EXPECT_EQ(outcome.experiment(4)["config"]["params"]["rings"], json(R"([{"agents": 8, "radius": 5}])"));
}

TEST_F(Configs, SetEditsTheConfigFirst) {
  const Outcome outcome =
      run(toy(R"("params": {"bias": 9, "noise": 2}, "gates": [{"type": "equivalent", "metric": "score", "rel": 0}])"),
          {"--set", "bias=null", "--set", "params.limits.a=5", "--set", "gates[0].rel=0.1", "--set", "name=x y",
           "--set", "sweep.limits.b=[8]"});
  const Value& config = outcome.experiment()["config"];
  EXPECT_EQ(config["params"]["bias"], 0);
  EXPECT_EQ(config["params"]["limits"], json(R"({"a": 5, "b": 8, "c": 3, "d": 4})"));
  EXPECT_EQ(config["name"], "x y");
  EXPECT_EQ(outcome.check()["rel"], 0.1);

  EXPECT_THAT(run(toy(R"("seed": 1)"), {"--set", "bais=1"}).err,
              HasSubstr("params.bais (from --set): unknown parameter"));
  EXPECT_THAT(run(toy(R"("seed": 1)"), {"--set", "bias"}).err, HasSubstr("expected PATH=VALUE"));
  EXPECT_THAT(run(toy(R"("gates": [])"), {"--set", "gates.0.rel=1"}).err, HasSubstr("gates has no such part"));
  EXPECT_THAT(run(toy(R"("sweep": {"bias": [0]})"), {"--set", "bias=1"}).err, HasSubstr("overrides --set"));
}

TEST_F(Configs, PathsAreRelativeToTheConfigOrToTheWorkingDirectory) {
  const std::string config = write("inner/config.json", toy(R"("params": {"file": "../data.txt"})"));
  const std::string data = write("data.txt", "");
  EXPECT_EQ(call({"run", config}).experiment()["config"]["params"]["file"], data);
  const std::string other = write("other.txt", "");
  EXPECT_EQ(call({"run", config, "--set", "file=" + std::filesystem::relative(other).string()})
                .experiment()["config"]["params"]["file"],
            other);
}

TEST_F(Configs, GatesApplyToEveryOtherVariantAndLimitsToAll) {
  const Outcome outcome = run(toy(R"("variants": ["exact", "cheap", {"name": "third", "method": "cheap"}], "gates": [
      {"type": "no_higher", "metric": "score", "abs": 5}, {"type": "limit", "metric": "stuck", "max": 0},
      {"type": "no_lower", "metric": "score", "abs": 5, "variant": "exact", "against": "third"}])"));
  Words pairs;
  for (const Value& check : outcome.experiment()["checks"].list())
    pairs.push_back(check["variant"].text() + "/" + check["against"].text_or(""));
  EXPECT_THAT(pairs, ElementsAre("cheap/exact", "third/exact", "exact/", "cheap/", "third/", "exact/third"));
}

TEST_F(Configs, VariantsWithTheSameParametersShareOneWorld) {
  toy_log() = {};
  EXPECT_EQ(run(toy(R"("sweep": {"bias": [0, 0.01]})")).code, 0);
  EXPECT_EQ(toy_log().worlds, 2);
}

}  // namespace
}  // namespace lodbench::runner
