// The tuned step, with a SIMD lane for each car. It follows car_block_scalar.cpp operation by operation.
#include "scenarios/traffic/driving/car_block.hpp"

#include "core/support/fixed_size_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenarios/traffic/driving/car_block_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lodbench::traffic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, block_cars>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats all(float value) {
  return hn::Set(Tag(), value);
}

HWY_INLINE Floats load(const CarBlock::Column& column, std::uint32_t car) {
  return hn::Load(Tag(), column.data() + car);
}

HWY_INLINE void store(CarBlock::Column& column, std::uint32_t car, Floats values) {
  hn::Store(values, Tag(), column.data() + car);
}

HWY_INLINE Floats safe_speed(const DrivingLaw& law, Floats room_m, float lag) {
  return hn::Sqrt(all(lag * lag) + all(law.twice_braking) * hn::Max(room_m, all(0))) - all(lag);
}

/// Parks the leaders' stopping points where the block's own will go. Plain loads are several times faster than the
/// gather instruction on AMD's processors, provided that they are stored a while before being read as a vector.
HWY_INLINE void fetch_leaders(const CarStep& step, std::size_t index) {
  if (index >= step.blocks.size()) return;
  float* parked = step.next_stopping_points + step.first_car + index * block_cars;
  for (const std::int32_t leader : step.blocks[index].leader) *parked++ = step.stopping_points[leader];
}

HWY_INLINE void roll(const DrivingLaw& law, CarBlock& block, std::uint32_t car, Floats travel_m) {
  const Floats cosine = load(block.steering_cosine, car);
  const Floats sine = load(block.steering_sine, car);
  const Floats yaw = travel_m * sine * all(law.yaw_per_m);

  const Floats front_turn = travel_m * all(1 / wheel_radius_m);
  const Floats axle_turn = front_turn * cosine;
  const Floats differential = yaw * all(half_track_m / wheel_radius_m);
  store(block.front_wheel, car, load(block.front_wheel, car) + front_turn);
  store(block.left_wheel, car, load(block.left_wheel, car) + (axle_turn - differential));
  store(block.right_wheel, car, load(block.right_wheel, car) + (axle_turn + differential));

  const Floats next_cosine = cosine + yaw * sine;
  const Floats next_sine = sine - yaw * cosine;
  const Floats scale = all(1.5F) - all(0.5F) * (next_cosine * next_cosine + next_sine * next_sine);
  store(block.steering_cosine, car, next_cosine * scale);
  store(block.steering_sine, car, hn::IfThenZeroElse(hn::Abs(next_sine) < all(straight_sine), next_sine * scale));
}

std::size_t step_cars(const DrivingLaw& shared_law, const CarStep& shared_step) {
  // Local copies, which the stores below cannot alias, stay in registers.
  const DrivingLaw law = shared_law;
  const CarStep step = shared_step;
  const Tag tag;
  const auto width = static_cast<std::uint32_t>(hn::Lanes(tag));
  std::size_t marked = 0;
  std::uint32_t number = step.first_car;
  fetch_leaders(step, 0);
  fetch_leaders(step, 1);
  for (std::size_t index = 0; index < step.blocks.size(); ++index) {
    CarBlock& block = step.blocks[index];
    fetch_leaders(step, index + 2);
    for (std::uint32_t car = 0; car < block_cars; car += width, number += width) {
      const Floats barrier_m = hn::LoadU(tag, step.next_stopping_points + number) + load(block.gap_m, car);
      const Floats old_speed = load(block.speed, car);
      const Floats old_remaining_m = load(block.remaining_m, car);

      const Floats line_room = old_remaining_m - old_speed * all(law.half_step_s);
      const Floats wanted = hn::Min(old_speed + all(law.speed_gain), load(block.speed_limit, car));
      const Floats safe =
          hn::Min(safe_speed(law, line_room, law.line_lag), safe_speed(law, line_room - barrier_m, law.leader_lag));
      const Floats speed = hn::Max(hn::Min(wanted, safe), all(0));
      const Floats travel_m = (old_speed + speed) * all(law.half_step_s);
      const Floats remaining_m = old_remaining_m - travel_m;

      store(block.speed, car, speed);
      store(block.remaining_m, car, remaining_m);
      hn::StoreU(remaining_m - speed * speed * all(law.per_twice_braking), tag, step.next_stopping_points + number);
      roll(law, block, car, travel_m);

      if (HWY_LIKELY(hn::AllFalse(tag, remaining_m <= load(block.mark_m, car)))) continue;
      for (std::uint32_t lane = 0; lane < width; ++lane) {
        step.marked[marked] = number + lane;
        marked += block.remaining_m[car + lane] <= block.mark_m[car + lane] ? 1U : 0U;
      }
    }
  }
  return marked;
}

}  // namespace
}  // namespace lodbench::traffic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::traffic {

HWY_EXPORT(step_cars);

std::size_t step_cars(const DrivingLaw& law, const CarStep& step) {
  return HWY_DYNAMIC_DISPATCH(step_cars)(law, step);
}

}  // namespace lodbench::traffic
#endif
