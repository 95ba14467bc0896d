// One step of the full model: the driving law, and the tricycle's heading and wheels, for cars in blocks of sixteen.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "scenarios/traffic/driving/law.hpp"

namespace lodbench::traffic {

inline constexpr std::uint32_t block_cars = 16;
inline constexpr float half_track_m = 0.75F;
inline constexpr float wheel_radius_m = 0.3F;
/// Steering this slight counts as none, which keeps its decay out of the slow range of subnormal numbers.
inline constexpr float straight_sine = 1e-6F;

/// The front wheel follows the path and drags the rear axle, so the body turns at speed * sin(steering) / wheelbase.
struct alignas(64) CarBlock {
  using Column = std::array<float, block_cars>;

  Column remaining_m;
  Column speed;
  Column speed_limit;
  /// What to add to the leader's stopping point to get this car's barrier.
  Column gap_m;
  std::array<std::int32_t, block_cars> leader;
  /// The step reports the car once it has this little left.
  Column mark_m;
  /// Of the angle from the body to the path.
  Column steering_cosine;
  Column steering_sine;
  /// In radians.
  Column front_wheel;
  Column left_wheel;
  Column right_wheel;
};

/// A range of blocks to step. Every car reads the stopping points from before the step, so ranges are independent.
struct CarStep {
  std::span<CarBlock> blocks;
  /// The number of the first car in `blocks`.
  std::uint32_t first_car = 0;
  /// By car number, for all cars.
  const float* stopping_points = nullptr;
  float* next_stopping_points = nullptr;
  /// Receives, in order, the cars that are at their marks. It has room for all in `blocks`.
  std::uint32_t* marked = nullptr;
};

/// Returns how many cars were marked. The two give the same bits, with any instruction set.
std::size_t step_cars(const DrivingLaw& law, const CarStep& step);
std::size_t step_cars_scalar(const DrivingLaw& law, const CarStep& step);
using StepCars = decltype(&step_cars);

}  // namespace lodbench::traffic
