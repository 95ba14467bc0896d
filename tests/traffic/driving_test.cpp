#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <numbers>

#include "scenarios/traffic/driving/car_block.hpp"
#include "scenarios/traffic/driving/move_up.hpp"
#include "scenarios/traffic/driving/profile.hpp"
#include "tests/traffic/city_helpers.hpp"

namespace lodbench::traffic {
namespace {

/// The ticks until a car that starts from rest `start_m` before the line has only `mark_m` left.
Tick ticks_until(const Vehicle& vehicle, float speed_limit, float start_m, float mark_m, float barrier_m = no_gap_m) {
  const DrivingLaw law(vehicle);
  Tick ticks = 0;
  for (Motion car{start_m, 0}; car.remaining_m > mark_m; ++ticks) car = law.step(car, speed_limit, barrier_m);
  return ticks;
}

TEST(Driving, AFreeRunTakesTheTimeOfTheClosedForm) {
  EXPECT_NEAR(run_time_s({}, 10, 100), 4 + 2.5 + (100 - 20 - 12.5) / 10, 1e-12);
  for (const float limit : {2.8F, 13.9F, 30.0F}) {
    for (const float distance_m : {0.5F, 6.5F, 40.0F, 141.0F, 900.0F}) {
      // Single precision costs up to 0.05% on a long, slow road.
      const Tick expected = ticks_up(run_time_s({}, limit, distance_m));
      EXPECT_NEAR(ticks_until({}, limit, distance_m, at_line_m), expected, 1 + 0.0005 * expected);
    }
  }
}

TEST(Driving, BrakingForAStandingCarTakesTheTimeOfTheClosedForm) {
  for (const double reaction_s : {0.0, 0.7, 2.0}) {
    const Vehicle vehicle{.reaction_time_s = reaction_s};
    for (const float room_m : {1.0F, 6.5F, 13.0F, 50.0F}) {
      const double expected_s = time_to_pass_s(vehicle, 13.9, 11, 11 + room_m, reaction_s);
      EXPECT_NEAR(ticks_until(vehicle, 13.9F, 111, 100, 100 - room_m) * tick_s, expected_s, 0.02);
    }
  }
}

TEST(Driving, MovingUpTakesLongerWithAReactionTimeAndFadesWithDistance) {
  const MoveUp prompt({.reaction_time_s = 0}, 13.9);
  const MoveUp slow({.reaction_time_s = 0.7}, 13.9);
  EXPECT_NEAR(prompt.from_rest(), ticks_up(run_time_s({}, 13.9, 6.5)), 2);
  EXPECT_GT(slow.from_rest(), prompt.from_rest() + 30);
  EXPECT_EQ(slow.arrival(100, 9000), 9000 + slow.from_rest());
  EXPECT_EQ(slow.arrival(12'000, 9000), 12'000);
  EXPECT_GT(slow.arrival(9000 + slow.from_rest(), 9000), 9000 + slow.from_rest());
}

TEST(Driving, TheBodyFollowsATractrixAndTheWheelsRoll) {
  CarBlock block{};
  block.remaining_m.fill(100);
  block.speed.fill(2);
  block.speed_limit.fill(2);
  block.gap_m.fill(no_gap_m);
  block.steering_sine.fill(1);  // The path has just turned 90 degrees to the left.
  std::array<float, block_cars> before{};
  std::array<float, block_cars> after{};
  std::array<std::uint32_t, block_cars> marked{};
  for (int tick = 0; tick < 200; ++tick)
    step_cars(DrivingLaw({}), {{&block, 1}, 0, before.data(), after.data(), marked.data()});

  const double steering = 2 * std::atan(std::exp(-4 / wheelbase_m));
  EXPECT_NEAR(std::atan2(block.steering_sine[0], block.steering_cosine[0]), steering, 0.005);
  EXPECT_NEAR(block.front_wheel[0] * wheel_radius_m, 4, 1e-3);
  EXPECT_NEAR((block.right_wheel[0] - block.left_wheel[0]) * wheel_radius_m,
              2 * half_track_m * (std::numbers::pi / 2 - steering), 0.01);
}

TEST(Driving, EveryInstructionSetGivesTheBitsOfTheScalarTwin) {
  const traffic::Setup setup = maze_setup(4, 0.3);
  const auto hash_of = [&setup](StartMethod start) {
    const auto simulation = start(setup, 3);
    advance(*simulation, 120);
    return simulation->state_hash();
  };
  const std::uint64_t expected = hash_of(start_scalar);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash_of(start_full), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace lodbench::traffic
