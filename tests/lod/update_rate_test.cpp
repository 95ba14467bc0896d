#include "lodbench/update_rate.hpp"

#include <gtest/gtest.h>

#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

const std::vector<Viewer> one_viewer(1);

float level_at(const RatePolicy& policy, Float3 position, Float3 velocity = {},
               const std::vector<Viewer>& viewers = one_viewer) {
  return detail_level(policy, viewers, {position, velocity, 1});
}

TEST(UpdateRate, TheLevelFallsOutsideTheFrustumAndWithDistanceDownToTheFloor) {
  const RatePolicy policy;
  EXPECT_EQ(level_at(policy, {50.5F, 0}), 1);
  EXPECT_EQ(level_at(policy, {20, 21}), 1);
  EXPECT_EQ(level_at(policy, {20, 22}), 0.5);
  EXPECT_EQ(level_at(policy, {20, 0, 22}), 0.5);
  EXPECT_EQ(level_at(policy, {-0.9F, 0}), 1);
  EXPECT_EQ(level_at(policy, {-1.1F, 0}), 0.5);
  EXPECT_EQ(level_at(policy, {52, 0}), 0.25);
  EXPECT_EQ(level_at(policy, {72, 0}), 0.125);
  EXPECT_EQ(level_at(policy, {1e6, 0}), policy.min_rate);
  EXPECT_EQ(level_at({.margin = 10}, {60, 0}), 1);
}

TEST(UpdateRate, FogOcclusionAndApproachCount) {
  EXPECT_EQ(level_at({}, {40, 0}, {}, {{.fog_range = 30}}), 0.25);
  const ObstacleMap wall(std::vector<Obstacle>{{{{10, -2}, {10, 2}}}});
  const RatePolicy hiding{.occluded_level = 0.2F, .occluders = &wall};
  EXPECT_EQ(level_at(hiding, {20, 0}), 0.2F);
  EXPECT_EQ(level_at(hiding, {20, 3.5F}), 1);
  const RatePolicy predicting{.approaching_factor = 2, .receding_factor = 0.5F};
  EXPECT_EQ(level_at(predicting, {60, 0}, {-1, 0}), 0.5);
  EXPECT_EQ(level_at(predicting, {60, 0}, {1, 0}), 0.125);
  EXPECT_EQ(level_at(predicting, {60, 0}, {1, 0}, {{.velocity = {2, 0}}}), 0.5);
  EXPECT_EQ(level_at(predicting, {20, 0}, {1, 0}), 1);
}

TEST(UpdateRate, RingsReplaceTheViewAndTheNearestViewerDecides) {
  const RatePolicy rings{.rings = {{10, 1}, {30, 0.333F}}, .min_rate = 0.1F};
  EXPECT_EQ(level_at(rings, {-10.5F, 0}), 1);
  EXPECT_EQ(level_at(rings, {20, 0}), 0.333F);
  EXPECT_EQ(level_at(rings, {40, 0}), 0.1F);
  EXPECT_EQ(level_at(rings, {40, 0}, {}, {{}, {.position = {45, 0}}}), 1);
  EXPECT_EQ(level_at(rings, {0, 0}, {}, {}), 0.1F);
}

TEST(UpdateRate, StaggeredEntitiesEvenTheLoadAndLoseNoTime) {
  UpdateSchedule schedule({.rings = {{100, 0.333F}}, .min_rate = 1.0F / 12});
  std::vector<double> lived_s(120);
  for (std::uint32_t entity = 0; entity < 120; ++entity) schedule.add(entity);
  double time_s = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const double frame_s = 0.125 * (1 + frame % 4);
    time_s += frame_s;
    const std::span<const std::uint32_t> due = schedule.begin_frame(frame_s);
    EXPECT_EQ(due.size(), frame == 0 ? 120 : 40);
    for (const std::uint32_t entity : due) {
      const float stagger = (static_cast<float>(entity) + 0.5F) / 120;
      lived_s[entity] += schedule.review(entity, one_viewer, {}, stagger).value().elapsed_s;
      EXPECT_EQ(lived_s[entity], time_s);
      EXPECT_FALSE(schedule.review(entity, one_viewer, {}, stagger));
    }
  }
}

TEST(UpdateRate, NoEntityWaitsLongerThanPromisedAndAVisibleOneNeverWaits) {
  Dice dice(1);
  UpdateSchedule schedule({.min_rate = 0.1F});
  schedule.add(7);
  std::uint32_t promised = 1;
  std::size_t updates = 0;
  for (int frame = 0; frame < 5000; ++frame) {
    schedule.begin_frame(1);
    const Subject subject{dice.point(dice.one_in(10) ? 60 : 300)};
    const auto update = schedule.review(7, one_viewer, subject, dice.between(0, 0.99F));
    ASSERT_TRUE(update || (--promised > 0 && sight_of(one_viewer[0], subject) != Sight::visible));
    if (!update) continue;
    ++updates;
    promised = update->frames_to_next;
    ASSERT_LE(promised, 10);
  }
  EXPECT_LT(updates, 2500);
  schedule.remove(7);
  for (int frame = 0; frame < 20; ++frame) EXPECT_TRUE(schedule.begin_frame(1).empty());
}

TEST(UpdateRate, HysteresisHoldsTheLevelOfAnEntityThatSwaysOnABorder) {
  for (const float hysteresis : {0.0F, 1.0F}) {
    UpdateSchedule schedule({.rings = {{10, 1}}, .hysteresis = hysteresis});
    schedule.add(0);
    const auto level_after = [&](float x) {
      schedule.begin_frame(1);
      schedule.review(0, one_viewer, {{x, 0}}, 0);
      return schedule.level(0);
    };
    EXPECT_EQ(level_after(9.9F), 1);
    EXPECT_EQ(level_after(10.1F) == 1, hysteresis > 0);
    EXPECT_LT(level_after(11.1F), 1);
    EXPECT_LT(level_after(10.1F), 1);
  }
}

}  // namespace
}  // namespace lodbench::lod
