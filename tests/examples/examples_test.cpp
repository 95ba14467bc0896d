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

TEST_F(Examples, SumosMesoModelIsExposedAndItsPenaltyFound) {
  if (find_program({.arguments = {"sumo"}}).empty()) GTEST_SKIP() << "sumo is not installed";
  const Outcome stock = use("run", "sumo/meso.json");
  EXPECT_EQ(stock.code, 1);
  EXPECT_LT(stock.check()["ratio"].number(), 0.6);
  ASSERT_EQ(use("tune", "sumo/meso.json").code, 0);
  EXPECT_EQ(tuned_values()["penalty_s"], 8);
}

}  // namespace
}  // namespace lodbench::runner
