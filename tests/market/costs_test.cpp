// Measured costs: the command that writes them, and the market that is charged by them.
#include <fmt/format.h>

#include "runners/formats/json/json.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class MarketCosts : public Product {
 protected:
  /// A file as the first version of the format was written.
  static Value frozen() { return json(text_of(source_dir() / "tests/formats/2/costs.json")); }
  static Value frozen_with(const std::string& kind, const Value& nanoseconds) {
    Value file = frozen();
    file.record().find("nanoseconds")->record().set(kind, nanoseconds);
    return file;
  }

  Outcome run_with(const Value& costs, std::string_view variants, std::string_view params = R"("parked": 50)") {
    write("costs.json", to_json_text(costs));
    return run(fmt::format(R"({{"scenario": "market", "replicates": 1, "gates": [], "variants": {},
        "params": {{"costs": "costs.json", "duration_s": 6, "trade_every": 8, "budgets": {{"cpu": 40000}}, {}}}}})",
                           variants, params));
  }
};

TEST_F(MarketCosts, CalibrateWritesAFileThatAConfigCanNameAndRunsThenRepeat) {
  const std::string config = write("c.json", R"({"scenario": "market", "gates": [], "variants": ["frustum_fill"],
      "params": {"entities": 130, "duration_s": 30, "frames_per_s": 10, "animation": {"bones": 8, "vertices": 8}}})");
  const Outcome calibrated = call({"calibrate", config, "--to", path("mine.json")});
  ASSERT_EQ(calibrated.code, 0) << calibrated.err;
  EXPECT_THAT(calibrated.out, HasSubstr("eighth_bones"));
  const Value file = json(text_of(path("mine.json")));
  EXPECT_EQ(file["format"], frozen()["format"]);
  EXPECT_TRUE(file["nanoseconds"]["prices_choices"].is_null());

  const Words arguments{"trace",     config,
                        "--variant", "frustum_fill",
                        "--every",   "10",
                        "--set",     "costs=" + path("mine.json"),
                        "--set",     "budgets.cpu=1000000"};
  const Outcome traced = call(arguments);
  EXPECT_EQ(json_lines(traced.out).size(), 5) << traced.err;
  EXPECT_TRUE(traced.out == call(arguments).out);
}

TEST_F(MarketCosts, CalibrateRefusesAScenarioThatCountsNoWorkAndATargetThatIsAnotherFile) {
  const std::string toy = write("toy.json", R"({"scenario": "toy"})");
  EXPECT_THAT(call({"calibrate", toy, "--to", path("costs.json")}).err, HasSubstr("no costs to measure"));
  const std::string config = write("c.json", R"({"scenario": "market"})");
  const Outcome outcome = call({"calibrate", config, "--to", config});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("is not replaced"));
  EXPECT_EQ(text_of(config), R"({"scenario": "market"})");
}

TEST_F(MarketCosts, EachPolicyPaysForItsOwnChoosingAndKeepsTheBudget) {
  constexpr const char* both = R"(["prices", "frustum_fill"])";
  const Outcome usual = run_with(frozen(), both);
  ASSERT_EQ(usual.code, 0) << usual.err;
  for (const auto& [kind, payer, other] :
       {std::tuple("prices_choices", "prices", "frustum_fill"), {"ladder_choices", "frustum_fill", "prices"}}) {
    const Outcome dearer = run_with(frozen_with(kind, 450), both);
    EXPECT_LT(dearer.samples(payer, "updates_per_frame")[0], 0.7 * usual.samples(payer, "updates_per_frame")[0]);
    EXPECT_EQ(dearer.samples(other, "faults"), usual.samples(other, "faults"));
    EXPECT_THAT(dearer.samples(payer, "frames_over_budget"), ElementsAre(0));
    EXPECT_THAT(usual.samples(payer, "frames_over_budget"), ElementsAre(0));
  }
}

TEST_F(MarketCosts, ChoosingThatTakesMoreThanTheBudgetBreaksIt) {
  EXPECT_THAT(run_with(frozen_with("prices_choices", 1e5), R"(["prices"])").samples("prices", "frames_over_budget"),
              ElementsAre(180));
}

TEST_F(MarketCosts, CostsThatDoNotSuitTheMarketAreRefusedWithTheirPlace) {
  const auto refusal = [this](const Value& costs, const char* variants, const char* params = R"("parked": 50)") {
    const Outcome outcome = run_with(costs, variants, params);
    EXPECT_EQ(outcome.code, 2);
    return outcome.err;
  };
  EXPECT_THAT(refusal(frozen(), R"(["basic"])"), HasSubstr("the costs have no basic_choices"));
  EXPECT_THAT(refusal(frozen(), R"(["prices"])", R"("animation": {})"),
              HasSubstr("costs.json: facts: these costs are for no animation"));
  EXPECT_THAT(refusal(frozen_with("orca", -1), R"(["prices"])"), HasSubstr("costs.json: nanoseconds.orca"));
  EXPECT_THAT(refusal(frozen_with("orca", Value()), R"(["prices"])"), HasSubstr("costs.json: nanoseconds.orca"));
  Value padded = frozen();
  padded.record().set("context", std::string(1U << 20U, 'x'));
  EXPECT_THAT(refusal(padded, R"(["prices"])"), HasSubstr("larger than 1 MiB"));
  EXPECT_THAT(refusal(Record{{"scenario", "market"}}, R"(["prices"])"), HasSubstr("not a lodbench-costs file"));
  EXPECT_THAT(refusal(Record{{"format", "lodbench-costs"}, {"format_version", 2}, {"novelty", 1}}, R"(["prices"])"),
              HasSubstr("it has lodbench-costs version 2"));
}

}  // namespace
}  // namespace lodbench::runner
