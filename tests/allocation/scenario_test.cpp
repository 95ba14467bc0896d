#include <fmt/format.h>

#include "runners/formats/json/json.hpp"
#include "runners/model/paths.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class Allocation : public Product {
 protected:
  Outcome solve(const Value& problem, const std::string& method = "prices") {
    write("problem.json", to_json_line(problem));
    return call({"trace", write("c.json", R"({"scenario": "allocation", "params": {"problem": "problem.json"}})"),
                 "--variant", method});
  }
  Value last_frame(const Value& problem, const std::string& method = "prices") {
    return json_lines(solve(problem, method).out).at(1);
  }

  static Value guards_with(const std::string& path, std::string_view value) {
    Value problem = json(text_of(source_dir() / "configs/problems/guards.json"));
    *reach(problem, path_steps(path)).value = json(value);
    return problem;
  }
};

TEST_F(Allocation, DecimalCostsAddUpExactly) {
  const Value frame = last_frame(json(R"({"resources": ["ms"], "budgets": [0.3], "current": [[1], [1], [1]],
      "features": [{"levels": [{"cost": [0.1]}, {"audacity": [1, 0, 0]}]}], "criticality": [[1, 0, 0], [1, 0, 0], [1, 0, 0]]})"));
  EXPECT_EQ(frame["usage"]["ms"], Value(0.3));
  EXPECT_EQ(frame["risk"], Value(0));
}

TEST_F(Allocation, CostsThatHadToBeRoundedProveNothingFalse) {
  const auto status = [this](std::string_view levels, std::string_view budget) {
    return last_frame(json(fmt::format(R"({{"resources": ["ms"], "budgets": [{}], "current": [[0]],
        "features": [{{"levels": {}}}], "criticality": [[1, 0, 0]]}})",
                                       budget, levels)))["status"];
  };
  EXPECT_EQ(status(R"([{"cost": [0.0004]}, {"cost": [2e7]}])", "0.0004"), Value("feasible"));
  EXPECT_EQ(status(R"([{"cost": [0.3333333333333333]}])", "0.3333333333333333"), Value("none_found"));
  EXPECT_EQ(status(R"([{"cost": [0.3333333333333333]}])", "0.3333"), Value("proven_infeasible"));
}

TEST_F(Allocation, PinsAndCapsHold) {
  for (const char* method : {"basic", "improved", "prices"}) {
    const List entities = last_frame(guards_with("budgets", "[99, 9999]"), method)["entities"].list();
    EXPECT_EQ(entities[11]["levels"], json("[0, 0, 0]"));
    EXPECT_EQ(std::ranges::count_if(entities, [](const Value& one) { return one["levels"].list()[1] == Value(0); }), 5);
  }
}

TEST_F(Allocation, AProvenInfeasibleProblemIsAResultAndIsKeptApartFromNoneFound) {
  EXPECT_EQ(solve(guards_with("budgets", "[0.1, 900]")).code, 0);
  EXPECT_EQ(last_frame(guards_with("budgets", "[0.1, 900]"), "basic")["status"], Value("proven_infeasible"));
  const Value needs_a_swap = json(R"({"resources": ["a", "b"], "budgets": [2, 2], "current": [[0], [0]],
      "features": [{"levels": [{"cost": [2, 0]}, {"cost": [0, 2]}]}], "criticality": [[1, 0, 0], [1, 0, 0]]})");
  EXPECT_EQ(last_frame(needs_a_swap, "improved")["status"], Value("none_found"));
  EXPECT_EQ(last_frame(needs_a_swap, "prices")["status"], Value("feasible"));
}

TEST_F(Allocation, MistakesNameTheFileThePlaceAndTheFeature) {
  const std::vector<std::array<std::string, 3>> cases{
      {"features.1.levels.1.cost", "[-0.03, 4]", R"(features[1].levels[1].cost: feature "steering" has -0.03)"},
      {"features.1.levels.1.cost", "[1]", R"(feature "steering" has 1 number here; it needs 2)"},
      {"requires.1.needs_levels", "[3]", R"(requires[1].needs_levels: feature "steering" has no level 3)"},
      {"transitions.0.feature", "3", "transitions[0].feature: there is no feature 3"},
      {"current.2", "[1, 0, 1]", R"(current[2]: this breaks requires[0]: feature "existence")"},
      {"current.2", "[0, 0, -1]", R"(current[2]: feature "planning" has no level -1)"},
      {"pinned", "[12]", "pinned[0]: there is no entity 12"},
      {"budget", "[1]", R"(budget: unknown key; did you mean "budgets"?)"},
      {"requires", R"([{"feature": 2, "level": 0, "needs_feature": 1, "needs_levels": []},
                       {"feature": 2, "level": 1, "needs_feature": 1, "needs_levels": []}])",
       R"(requires: no combination of levels meets them, for feature "steering", feature "planning")"}};
  for (const auto& [place, value, message] : cases) {
    const Outcome outcome = solve(guards_with(place, value));
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("problem.json: "));
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(Allocation, ABlowUpIsRefused) {
  Value problem =
      json(R"({"resources": ["a"], "budgets": [2], "current": [], "criticality": [], "features": [], "requires": []})");
  for (int feature = 0; feature < 40; ++feature) {
    problem.record()
        .find("features")
        ->list()
        .push_back(json(fmt::format(R"({{"name": "f{}", "levels": [{{}}, {{}}, {{}}]}})", feature)));
    problem.record()
        .find("requires")
        ->list()
        .push_back(
            json(fmt::format(R"({{"feature": {}, "level": 1, "needs_feature": 0, "needs_levels": [1]}})", feature)));
  }
  EXPECT_THAT(solve(problem).err, HasSubstr(R"(too many combinations of feature "f0", feature "f1")"));
}

using AllocationReference = Allocation;

TEST_F(AllocationReference, PricesDecidesEveryInstanceWithATrueBound) {
  SKIP_WITHOUT_REFERENCE();
  for (const Value& instance : json_lines(text_of(reference_path("trader/instances.jsonl")))) {
    SCOPED_TRACE(instance["id"].text());
    Record problem = instance.record();
    for (const char* key : {"id", "family", "criticality_kind", "reference"}) problem.erase(key);
    const Value frame = last_frame(problem);
    const Value& known = instance["reference"];
    EXPECT_EQ(last_frame(problem, "basic")["entities"], last_frame(problem, "improved")["entities"]);
    ASSERT_EQ(frame["status"], Value(known["status"] == Value("infeasible") ? "proven_infeasible" : "feasible"));
    if (frame["feasible"] == Value(false)) continue;
    EXPECT_LE(frame["risk"].number(), 1.002 * known["objective"].number());
    EXPECT_LE(frame["lower_bound"].number(), known["objective"].number() * (1 + 1e-6));
    EXPECT_GE(frame["lower_bound"].number(), known["lp_bound"].number() * (1 - 2e-4));
  }
}

}  // namespace
}  // namespace lodbench::runner
