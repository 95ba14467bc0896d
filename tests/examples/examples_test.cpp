#include "runners/platform/process.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class Examples : public Product {
 protected:
  Outcome use(const std::string& command, const std::string& config) {
    return call({command, (source_dir() / "examples" / config).string(), "--allow-commands", "--no-timing"});
  }

  Value tuned_values() { return json(report("tuned.json"))["variants"].list().at(1)["params"]["values"]; }
};

TEST_F(Examples, ThePythonBankPassesAndCanTakeLongerTicks) {
  EXPECT_EQ(use("run", "python/bank.json").code, 0);
  ASSERT_EQ(use("tune", "python/bank.json").code, 0);
  EXPECT_EQ(tuned_values()["tick_s"], 2);
  EXPECT_EQ(call({"run", path("out/tuned.json"), "--out", path("again"), "--allow-commands", "--no-timing"}).code, 0);
}

class SumoExample : public Examples {
 protected:
  void SetUp() override {
    if (find_program({.arguments = {"sumo"}}).empty()) GTEST_SKIP() << "sumo is not installed";
  }
};

TEST_F(SumoExample, MesoIsFarTooQuickAlsoOnSeedsTooLargeForSumo) {
  const Outcome stock = call({"run", (source_dir() / "examples/sumo/meso.json").string(), "--allow-commands",
                              "--no-timing", "--seed-from", "any text"});
  EXPECT_EQ(stock.code, 1) << stock.err;
  EXPECT_LT(stock.check()["ratio"].number(), 0.6);
}

TEST_F(SumoExample, TunedMesoPassesOnTheMeanButIsToldApartWhereMicroIsNot) {
  ASSERT_EQ(use("tune", "sumo/meso.json").code, 0);
  const Value trips = json(text_of(source_dir() / "examples/sumo/trips.json"));
  EXPECT_EQ(tuned_values()["penalty_s"], trips["params"]["values"]["penalty_s"]);

  const Outcome tuned = use("run", "sumo/trips.json");
  EXPECT_EQ(tuned.code, 1);
  Words verdicts;
  for (const Value& check : tuned.experiment()["checks"].list())
    verdicts.push_back(check["variant"].text() + " " + check["type"].text() + " " + check["verdict"].text());
  EXPECT_THAT(verdicts, ElementsAre("meso equivalent pass", "micro_again equivalent pass",
                                    "meso indistinguishable fail", "micro_again indistinguishable pass"));
  EXPECT_NE(tuned.samples("micro_again", "mean(journey_s)"), tuned.samples("micro", "mean(journey_s)"));
}

}  // namespace
}  // namespace lodbench::runner
