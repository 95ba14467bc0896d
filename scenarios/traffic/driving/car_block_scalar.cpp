// The plain twin of the tuned step: its explanation, and its oracle in the tests.
#include <cassert>
#include <cmath>

#include "scenarios/traffic/driving/car_block.hpp"

namespace lodbench::traffic {
namespace {

void roll(const DrivingLaw& law, CarBlock& block, std::uint32_t car, float travel_m) {
  const float cosine = block.steering_cosine[car];
  const float sine = block.steering_sine[car];
  const float yaw = travel_m * sine * law.yaw_per_m;

  const float front_turn = travel_m * (1 / wheel_radius_m);
  const float axle_turn = front_turn * cosine;
  const float differential = yaw * (half_track_m / wheel_radius_m);
  block.front_wheel[car] += front_turn;
  block.left_wheel[car] += axle_turn - differential;
  block.right_wheel[car] += axle_turn + differential;

  // An Euler step turns the body towards the path. It lengthens the vector a little, which a Newton step undoes.
  const float next_cosine = cosine + yaw * sine;
  const float next_sine = sine - yaw * cosine;
  const float scale = 1.5F - 0.5F * (next_cosine * next_cosine + next_sine * next_sine);
  block.steering_cosine[car] = next_cosine * scale;
  block.steering_sine[car] = std::abs(next_sine) < straight_sine ? 0 : next_sine * scale;
}

}  // namespace

std::size_t step_cars_scalar(const DrivingLaw& law, const CarStep& step) {
  assert(step.first_car % block_cars == 0 && step.stopping_points != step.next_stopping_points);
  std::size_t marked = 0;
  std::uint32_t number = step.first_car;
  for (CarBlock& block : step.blocks) {
    for (std::uint32_t car = 0; car < block_cars; ++car, ++number) {
      const Motion before{.remaining_m = block.remaining_m[car], .speed = block.speed[car]};
      const Motion after =
          law.step(before, block.speed_limit[car], step.stopping_points[block.leader[car]] + block.gap_m[car]);
      block.remaining_m[car] = after.remaining_m;
      block.speed[car] = after.speed;
      step.next_stopping_points[number] = law.stopping_point(after);
      roll(law, block, car, (before.speed + after.speed) * law.half_step_s);
      if (after.remaining_m <= block.mark_m[car]) step.marked[marked++] = number;
    }
  }
  return marked;
}

}  // namespace lodbench::traffic
