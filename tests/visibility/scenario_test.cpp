#include <fmt/format.h>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class VisibilityScenario : public Product {
 protected:
  Outcome measure(std::string_view params) {
    return run(fmt::format(R"({{"scenario": "visibility", "replicates": 2, "gates": [],
        "params": {{"objects": 1000, "world_size": 200, "duration_s": 10, {}}}}})",
                           params));
  }
};

TEST_F(VisibilityScenario, EveryMethodFindsTheSameObjects) {
  for (const char* params :
       {R"("speed": 0)", R"("speed": 40, "object_radius": 0, "viewers": 3)",
        R"("object_radius": 15, "cell_size": 4, "view": {"angle_deg": 5, "speed": 30})",
        R"("speed": 9, "roam_distance": 1, "view": {"angle_deg": 360}, "viewers": [[[-30, -30], [300, 250]]])"}) {
    const Outcome outcome = measure(params);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_GT(outcome.samples("per_object", "visible_mean")[0], 1) << params;
    for (const char* method : {"per_cell", "events"}) {
      EXPECT_EQ(outcome.samples(method, "visible_mean"), outcome.samples("per_object", "visible_mean")) << params;
      EXPECT_THAT(outcome.samples(method, "missed"), ElementsAre(0, 0)) << params;
    }
  }
}

TEST_F(VisibilityScenario, TheWorkOfEventsFollowsSpeedAndThatOfTheOthersDoesNot) {
  const Outcome slow = measure(R"("speed": 1)");
  const Outcome fast = measure(R"("speed": 10)");
  EXPECT_EQ(slow.samples("per_cell", "objects_touched")[0], 1000 * 500);
  EXPECT_EQ(fast.samples("per_cell", "objects_touched")[0], 1000 * 500);
  EXPECT_LT(slow.samples("events", "objects_touched")[0], 1000 * 500 / 100);
  EXPECT_GT(fast.samples("events", "objects_touched")[0], 5 * slow.samples("events", "objects_touched")[0]);
  EXPECT_GT(fast.samples("events", "early_events")[0], 0);
  EXPECT_EQ(measure(R"("speed": 0)").samples("events", "events")[0], 0);
}

TEST_F(VisibilityScenario, ImpossibleScenesAreRefusedByName) {
  EXPECT_THAT(measure(R"("cell_size": 0.01)").err, HasSubstr("params.cell_size"));
  EXPECT_THAT(measure(R"("roam_distance": 101)").err, HasSubstr("params.roam_distance"));
  EXPECT_THAT(measure(R"("viewers": 0)").err, HasSubstr("nobody is looking"));
}

}  // namespace
}  // namespace lodbench::runner
