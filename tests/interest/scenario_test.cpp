#include <fmt/format.h>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class InterestScenario : public Product {
 protected:
  Outcome measure(std::string_view params, std::string_view methods, int replicates = 1) {
    return run(
        fmt::format(R"({{"scenario": "interest", "replicates": {}, "gates": [], "variants": [{}], "params": {{{}}}}})",
                    replicates, methods, params));
  }

  double value(std::string_view params, const std::string& method, std::string_view metric) {
    const Outcome outcome = measure(params, '"' + method + '"');
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_EQ(outcome.samples(method, "wrong_results")[0] == 0, method != "distance");
    return outcome.samples(method, metric)[0];
  }
};

TEST_F(InterestScenario, EveryExactMethodIsExactInARestlessScene) {
  for (const char* scene :
       {R"("scene": "clustered", "servers": 6)", R"("scene": "heavy_tailed", "dimensions": 3, "branching": 3)",
        R"("min_solid_angle_sr": 0.05, "servers": 49, "queriers": 3, "bulk_build": false)"}) {
    const Outcome outcome = measure(
        fmt::format(
            R"("objects": 800, "moving_share": 0.3, "object_speed": 20, "changing_share": 0.03, "querier_speed": 40, "frame_s": 0.25, "duration_s": 15, {})",
            scene),
        R"("brute_force", "bvh", "bvh++", "size_classes", "cuts", "distributed")", 2);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    for (const char* method : {"bvh", "bvh++", "size_classes", "cuts", "distributed"}) {
      EXPECT_THAT(outcome.samples(method, "wrong_results"), ElementsAre(0, 0)) << method << scene;
      EXPECT_EQ(outcome.samples(method, "changes_per_query"), outcome.samples("brute_force", "changes_per_query"))
          << method;
    }
    EXPECT_GT(outcome.samples("distributed", "migrations")[0], 100);
  }
}

TEST_F(InterestScenario, TheComparisonsAreFarBelowThoseOfTheSlides) {
  for (const char* method : {"bvh++", "size_classes"}) {
    EXPECT_LE(value(R"("duration_s": 0.1)", method, "comparisons_per_query"), 200) << method;
    EXPECT_LE(value(R"("duration_s": 0.1, "min_solid_angle_sr": 6e-5)", method, "comparisons_per_result"), 1.3)
        << method;
  }
  EXPECT_GT(value(R"("duration_s": 0.1, "min_solid_angle_sr": 6e-5)", "bvh", "comparisons_per_query"), 50'000);
  EXPECT_LE(value(R"("duration_s": 0.1, "scene": "heavy_tailed")", "size_classes", "comparisons_per_result"), 7);
}

TEST_F(InterestScenario, AStandingQueryNeedsUnderAFifthOfTheComparisonsOfAFreshOne) {
  const std::string scene =
      R"("min_solid_angle_sr": 6e-5, "queriers": 10, "querier_speed": 0, "changing_share": 0.001)";
  EXPECT_LT(value(scene, "cuts", "comparisons_per_query"), value(scene, "bvh++", "comparisons_per_query") / 5);
}

TEST_F(InterestScenario, AnIndexOfMovingObjectsIsRebuiltBeforeItDecays) {
  const std::string scene =
      R"("objects": 3000, "moving_share": 1, "frame_s": 0.5, "duration_s": 10, "queriers": 20, "warmup_s": )";
  for (const char* method : {"bvh++", "size_classes"})
    EXPECT_LT(value(scene + "100", method, "comparisons_per_query"),
              1.4 * value(scene + "0", method, "comparisons_per_query"))
        << method;
}

TEST_F(InterestScenario, ServersAskOnlyThoseInReachAndSendOnlyWhatPredictionMisses) {
  const std::string scene = R"("objects": 5000, "moving_share": 0.5, "warmup_s": 1, "duration_s": 2)";
  EXPECT_LT(value(scene, "distributed", "servers_contacted"), 6);
  EXPECT_GT(value(scene + R"(, "min_solid_angle_sr": 1e-5)", "distributed", "servers_contacted"), 12);
  EXPECT_EQ(value(R"("objects": 5000, "querier_speed": 0)", "distributed", "messages"), 0);
  EXPECT_EQ(value(scene + R"(, "servers": 1)", "distributed", "global_tree_objects"), 5000);
  // An object turns once in a hundred frames.
  const double updates = value(scene, "distributed", "position_updates");
  const double remote = 16 * value(scene, "distributed", "global_tree_objects") - 5000;
  EXPECT_NEAR(updates, 0.5 * remote * 20 / 100, 0.4 * updates);
  EXPECT_LT(measure(scene + R"(, "max_drift": 5)", R"("distributed")").samples("distributed", "position_updates")[0],
            updates / 2);
}

TEST_F(InterestScenario, DistanceGivesLessAngleForAsManyObjectsOnlyWhereSizesDiffer) {
  const std::string scene = R"("objects": 10000, "scene": "heavy_tailed", "duration_s": 0.1)";
  EXPECT_NEAR(value(scene, "distance", "results_per_query") / value(scene, "size_classes", "results_per_query"), 1,
              0.02);
  EXPECT_LT(value(scene, "distance", "solid_angle_share"), 0.9 * value(scene, "size_classes", "solid_angle_share"));
  EXPECT_GT(value(scene, "size_classes", "nearest_needed_ratio"), 2);
  EXPECT_NEAR(value(R"("objects": 10000, "duration_s": 0.1)", "size_classes", "nearest_needed_ratio"), 1, 0.01);
}

TEST_F(InterestScenario, AUsersObjectsAndQueriesGiveTheirIds) {
  write("objects.csv", "\xef\xbb\xbfRadius;X;Y\r\n1;100;0\r\n1;1000;0\r\n10,5;1000;0\r\n");
  measure(R"("objects_file": "objects.csv", "duration_s": 0.1, "screen_height_px": 1000, "field_of_view_deg": 90,
      "queries": [{"position": [0, 0], "min_pixels": 10}, {"position": [0, 0], "min_pixels": 10.2}, {"position": [995, 0, 0], "min_solid_angle_sr": 7}])",
          R"("cuts")");
  const Value queries = json_lines(call({"trace", path("config.json")}).out).at(0)["queries"];
  EXPECT_THAT(numbers(queries.list()[0]["additions"]), ElementsAre(2, 0));
  EXPECT_THAT(numbers(queries.list()[1]["results"]), ElementsAre(2));
  EXPECT_THAT(numbers(queries.list()[2]["results"]), ElementsAre(2));
}

TEST_F(InterestScenario, MapCoordinatesKeepTheirCentimetres) {
  write("utm.csv", "x,y,radius\n540000,5220000.2,0.1\n");
  const auto results_at = [this](const char* y) {
    return value(
        fmt::format(
            R"("objects_file": "utm.csv", "duration_s": 0.1, "queries": [{{"position": [540000, {}], "min_solid_angle_sr": 7}}])",
            y),
        "cuts", "results_per_query");
  };
  EXPECT_EQ(results_at("5220000.09"), 0);
  EXPECT_EQ(results_at("5220000.11"), 1);
  EXPECT_THAT(call({"trace", path("config.json")}).out, HasSubstr("5220000.2"));
}

TEST_F(InterestScenario, BadInputIsRefusedWithItsRow) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"x,y,z,radius\n0,0,0,1\n1,NaN,0,1\n", R"(row 3, column "y")"},
      {"x,y,z,radius\n0,0,0,-1\n", R"(row 2, column "radius": found "-1")"},
      {"x,y,z,radius\n0,0,,1\n", R"(row 2, column "z": it is empty)"},
      {"x,y,z,radius\n0,0,0,1\n0,0,0,1,5\n", "row 3"},
      {"x,y,z,r\n0,0,0,1\n", R"(no column "radius")"},
      {"x,y,z,radius\n", "objects.csv"}};
  for (const auto& [content, message] : files) {
    write("objects.csv", content);
    const Outcome outcome = measure(R"("objects_file": "objects.csv")", R"("cuts")");
    EXPECT_EQ(outcome.code, 2) << content;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(measure(R"("min_pixels": 3, "min_solid_angle_sr": 1)", R"("cuts")").err,
              HasSubstr("params.min_pixels: min_solid_angle_sr is given too"));
  EXPECT_THAT(measure(R"("queries": [{"position": [0, NaN]}])", R"("cuts")").err, HasSubstr("queries[0].position[1]"));
}

using InterestReference = InterestScenario;

TEST_F(InterestReference, RealBuildingsGiveTheKnownAnswersWithFewComparisons) {
  SKIP_WITHOUT_REFERENCE();
  const std::string file = fmt::format(R"("duration_s": 0.1, "objects_file": "{}")",
                                       reference_path("interest/liechtenstein_objects.csv").string());
  EXPECT_LE(value(file, "size_classes", "comparisons_per_result"), 7);
  const std::string queries =
      R"(, "queries": [{"position": [-2500, -9900, 2], "min_solid_angle_sr": 1e-5}, {"position": [0, 0, 2], "min_solid_angle_sr": 0.001}])";
  for (const char* method : {"size_classes", "distributed"})
    EXPECT_EQ(value(file + queries, method, "results_per_query"), (3151 + 343) / 2);
}

}  // namespace
}  // namespace lodbench::runner
