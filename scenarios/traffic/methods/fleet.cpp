#include "scenarios/traffic/methods/fleet.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

namespace lodbench::traffic {
namespace {

constexpr float no_mark_m = -1e9F;
constexpr float turn_rad = 2 * std::numbers::pi_v<float>;
constexpr std::array wheels{&CarBlock::front_wheel, &CarBlock::left_wheel, &CarBlock::right_wheel};

}  // namespace

Fleet::Fleet(const City& city, std::uint32_t cars, StepCars kernel, Tick step_ticks)
    : city_(city),
      step_cars_(kernel),
      law_(city.vehicle, step_ticks),
      takes_long_steps_(step_ticks > 1),
      spacing_m_(static_cast<float>(city.vehicle.spacing_m)),
      slots_(cars, none),
      crossing_(city.junctions(), none) {}

std::uint32_t Fleet::leaver(std::uint32_t lane) const {
  const std::uint32_t car = crossing_[city_.lanes[lane].to_junction];
  return car != none && from_lane(car) == lane ? car : none;
}

std::uint32_t Fleet::take_slot() {
  if (free_slots_.empty()) {
    const auto first = static_cast<std::uint32_t>(paths_.size());
    blocks_.emplace_back();
    paths_.resize(first + block_cars);
    stopping_points_.resize(paths_.size());
    next_stopping_points_.resize(paths_.size());
    marked_.resize(paths_.size());
    marked_counts_.resize(blocks_.size() / blocks_per_job + 1);
    for (std::uint32_t slot = first; slot < first + block_cars; ++slot) park(slot);
  }
  std::ranges::pop_heap(free_slots_, std::greater());
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  busy_blocks_ = std::max<std::size_t>(busy_blocks_, slot / block_cars + 1);
  return slot;
}

/// A slot without a car stands still and is never marked.
void Fleet::park(std::uint32_t slot) {
  paths_[slot] = {};
  set_motion(slot, {});
  keep_behind(slot, slot, no_gap_m);
  at(&CarBlock::mark_m, slot) = no_mark_m;
  at(&CarBlock::steering_cosine, slot) = 1;
  at(&CarBlock::steering_sine, slot) = 0;
  free_slots_.push_back(slot);
  std::ranges::push_heap(free_slots_, std::greater());
}

void Fleet::add(std::uint32_t car, std::uint32_t lane, Motion motion) {
  assert(!has(car) && motion.remaining_m >= 0 && motion.speed >= 0);
  const std::uint32_t slot = slots_[car] = take_slot();
  const std::uint32_t road = city_.details[lane].road;
  std::uint32_t point = city_.first_points[road];
  while (point + 2 < city_.first_points[road + 1] && city_.points[point + 1].remaining_m >= motion.remaining_m) ++point;
  paths_[slot] = {.car = car, .lane = lane, .direction = city_.direction(point)};
  set_motion(slot, motion);
  at(&CarBlock::speed_limit, slot) = city_.details[lane].speed_limit;
  start_stretch(slot, point);
  ++size_;
}

void Fleet::remove(std::uint32_t car) {
  assert(has(car));
  if (from_lane(car) != none) crossing_[city_.lanes[lane_of(car)].from_junction] = none;
  park(std::exchange(slots_[car], none));
  --size_;
  drop_idle_blocks();
}

void Fleet::drop_idle_blocks() {
  const auto is_idle = [this](std::size_t block) {
    return std::ranges::all_of(std::span(paths_).subspan(block * block_cars, block_cars),
                               [](const Path& path) { return path.car == none; });
  };
  while (busy_blocks_ > 0 && is_idle(busy_blocks_ - 1)) --busy_blocks_;
}

void Fleet::close_up() {
  const std::size_t needed_blocks = (size_ + block_cars - 1) / block_cars;
  if (busy_blocks_ <= needed_blocks + needed_blocks / 8) return;
  const auto first_spare = static_cast<std::uint32_t>(needed_blocks * block_cars);
  const auto end = static_cast<std::uint32_t>(busy_blocks_ * block_cars);
  // Until the cars have moved, each names its leader by car and not by slot.
  for (std::uint32_t slot = 0; slot < end; ++slot) {
    if (paths_[slot].car != none) {
      const std::uint32_t leader = paths_[static_cast<std::size_t>(leader_of(slot))].car;
      assert(leader != none);
      leader_of(slot) = static_cast<std::int32_t>(leader);
    }
  }
  for (std::uint32_t slot = first_spare; slot < end; ++slot) {
    if (paths_[slot].car != none) move_slot(slot, take_slot());
  }
  for (std::uint32_t slot = 0; slot < first_spare; ++slot) {
    if (paths_[slot].car != none)
      leader_of(slot) = static_cast<std::int32_t>(slots_[static_cast<std::size_t>(leader_of(slot))]);
  }
  drop_idle_blocks();
}

void Fleet::move_slot(std::uint32_t from, std::uint32_t to) {
  assert(paths_[from].car != none && paths_[to].car == none);
  for (const Column column :
       {&CarBlock::remaining_m, &CarBlock::speed, &CarBlock::speed_limit, &CarBlock::gap_m, &CarBlock::mark_m,
        &CarBlock::steering_cosine, &CarBlock::steering_sine, wheels[0], wheels[1], wheels[2]})
    at(column, to) = at(column, from);
  leader_of(to) = leader_of(from);
  stopping_points_[to] = stopping_points_[from];
  paths_[to] = paths_[from];
  slots_[paths_[to].car] = to;
  park(from);
}

void Fleet::set_motion(std::uint32_t slot, Motion motion) {
  at(&CarBlock::remaining_m, slot) = motion.remaining_m;
  at(&CarBlock::speed, slot) = motion.speed;
  stopping_points_[slot] = law_.stopping_point(motion);
}

void Fleet::set_off(std::uint32_t car, Choice onto, float progress_m, float speed) {
  assert(has(car) && from_lane(car) == none);
  assert(city_.lanes[lane_of(car)].to_junction == city_.lanes[onto.lane].from_junction);
  const std::uint32_t slot = slots_[car];
  const LaneDetail& lane = city_.details[onto.lane];
  Path& path = paths_[slot];
  path.from_lane = std::exchange(path.lane, onto.lane);
  path.run_m = city_.crossings[onto.turn].length_m + lane.length_m;
  set_motion(slot, {path.run_m - progress_m, speed});
  at(&CarBlock::speed_limit, slot) = lane.speed_limit;
  at(&CarBlock::mark_m, slot) = lane.length_m;
  steer(slot, unit_or(city_.position(path.lane, lane.length_m) - city_.position(path.from_lane, 0), path.direction));
  // Angles are wrapped here, before they grow large enough to lose precision.
  for (const Column wheel : wheels) at(wheel, slot) = std::fmod(at(wheel, slot), turn_rad);
  assert(crossing_[city_.lanes[onto.lane].from_junction] == none);
  crossing_[city_.lanes[onto.lane].from_junction] = car;
}

void Fleet::hold_at_line(std::uint32_t car) {
  assert(has(car) && from_lane(car) == none);
  set_motion(slots_[car], {});
  at(&CarBlock::mark_m, slots_[car]) = no_mark_m;
}

void Fleet::turn_wheels(std::uint32_t car, std::uint64_t random_bits) {
  for (const Column wheel : wheels) {
    at(wheel, slots_[car]) = static_cast<float>(random_bits & 0xffffU) * (turn_rad / 0x10000);
    random_bits >>= 16U;
  }
}

void Fleet::keep_behind(std::uint32_t slot, std::uint32_t leader_slot, float gap_m) {
  leader_of(slot) = static_cast<std::int32_t>(leader_slot);
  at(&CarBlock::gap_m, slot) = gap_m;
}

void Fleet::follow(std::uint32_t car, std::uint32_t leader) {
  assert(has(car) && (leader == none || (has(leader) && lane_of(leader) == lane_of(car))));
  keep_behind(slots_[car], slots_[leader == none ? car : leader], leader == none ? no_gap_m : spacing_m_);
}

void Fleet::follow_leaver(std::uint32_t head) {
  if (head == none) return;
  assert(has(head));
  const std::uint32_t ahead = leaver(lane_of(head));
  if (ahead == none || ahead == head) {
    follow(head, none);
  } else {
    keep_behind(slots_[head], slots_[ahead], spacing_m_ - paths_[slots_[ahead]].run_m);
  }
}

void Fleet::make_safe(std::uint32_t car) {
  assert(has(car));
  const std::uint32_t slot = slots_[car];
  const auto leader = static_cast<std::size_t>(leader_of(slot));
  const Motion now = motion(car);
  const Motion next =
      law_.step(now, at(&CarBlock::speed_limit, slot), stopping_points_[leader] + at(&CarBlock::gap_m, slot));
  set_motion(slot, {now.remaining_m, std::min(now.speed, next.speed)});
}

/// The path bends at once, and the body follows over the next ticks.
void Fleet::steer(std::uint32_t slot, Vec2 direction) {
  const Vec2 bend{dot(paths_[slot].direction, direction), cross(paths_[slot].direction, direction)};
  const Vec2 steering{at(&CarBlock::steering_cosine, slot), at(&CarBlock::steering_sine, slot)};
  at(&CarBlock::steering_cosine, slot) = static_cast<float>(steering.x * bend.x - steering.y * bend.y);
  at(&CarBlock::steering_sine, slot) = static_cast<float>(steering.y * bend.x + steering.x * bend.y);
  paths_[slot].direction = direction;
}

void Fleet::start_stretch(std::uint32_t slot, std::uint32_t point) {
  paths_[slot].point = point;
  steer(slot, city_.direction(point));
  at(&CarBlock::mark_m, slot) = std::max(city_.points[point + 1].remaining_m, at_line_m);
}

void Fleet::step_job(std::size_t job) {
  const std::size_t first = job * blocks_per_job;
  marked_counts_[job] =
      step_cars_(law_, {.blocks = std::span(blocks_).subspan(first, std::min(blocks_per_job, busy_blocks_ - first)),
                        .first_car = static_cast<std::uint32_t>(first * block_cars),
                        .stopping_points = stopping_points_.data(),
                        .next_stopping_points = next_stopping_points_.data(),
                        .marked = marked_.data() + first * block_cars});
}

bool Fleet::pass_mark(std::uint32_t slot) {
  Path& path = paths_[slot];
  const std::uint32_t road = city_.details[path.lane].road;
  if (path.from_lane != none) {
    crossing_[city_.lanes[path.lane].from_junction] = none;
    path.from_lane = none;
    start_stretch(slot, city_.first_points[road]);
  } else if (path.point + 2 < city_.first_points[road + 1]) {
    start_stretch(slot, path.point + 1);
  } else {
    hold_at_line(path.car);
    return true;
  }
  // A long step can pass several bends, or the junction and a whole short road.
  return takes_long_steps_ && at(&CarBlock::remaining_m, slot) <= at(&CarBlock::mark_m, slot) && pass_mark(slot);
}

bool Fleet::validate() const {
  std::uint32_t cars = 0;
  std::ptrdiff_t crossers = 0;
  for (std::uint32_t slot = 0; slot < paths_.size(); ++slot) {
    const Path& path = paths_[slot];
    if (path.car == none) continue;
    ++cars;
    const auto leader = static_cast<std::size_t>(blocks_[slot / block_cars].leader[slot % block_cars]);
    if (slots_[path.car] != slot || slot >= busy_blocks_ * block_cars || paths_[leader].car == none) return false;
    if (!std::isfinite(motion(path.car).remaining_m) || !(motion(path.car).speed >= 0)) return false;
    if (path.from_lane == none) continue;
    ++crossers;
    if (crossing_[city_.lanes[path.lane].from_junction] != path.car) return false;
  }
  const auto is_set = [](std::uint32_t entry) { return entry != none; };
  return cars == size_ && std::ranges::count_if(slots_, is_set) == cars &&
         std::ranges::count_if(crossing_, is_set) == crossers && cars + free_slots_.size() == paths_.size() &&
         std::ranges::is_heap(free_slots_, std::greater());
}

void Fleet::draw(std::uint32_t car, Record& entity) const {
  assert(has(car));
  const std::uint32_t slot = slots_[car];
  const Path& path = paths_[slot];
  const float remaining_m = at(&CarBlock::remaining_m, slot);
  Vec2 position = city_.position(path.lane, remaining_m);
  if (path.from_lane != none) {
    const float length_m = city_.details[path.lane].length_m;
    position =
        position + (remaining_m - length_m) / (path.run_m - length_m) * (city_.position(path.from_lane, 0) - position);
  }
  const auto wrapped = [](double angle) { return std::remainder(angle, 2 * std::numbers::pi); };
  const double steering = std::atan2(at(&CarBlock::steering_sine, slot), at(&CarBlock::steering_cosine, slot));
  entity.append("position", List{position.x, position.y});
  entity.append("speed", at(&CarBlock::speed, slot));
  entity.append("heading_rad", wrapped(std::atan2(path.direction.y, path.direction.x) - steering));
  entity.append("steering_rad", steering);
  entity.append("wheels_rad",
                List{wrapped(at(wheels[0], slot)), wrapped(at(wheels[1], slot)), wrapped(at(wheels[2], slot))});
  entity.append("to_line_m", remaining_m);
  entity.append("in_junction", path.from_lane != none);
}

void Fleet::add_to(Hash& hash) const {
  for (const std::uint32_t slot : slots_) {
    if (slot == none) continue;
    for (const Column column :
         {&CarBlock::remaining_m, &CarBlock::speed, &CarBlock::steering_sine, wheels[0], wheels[1], wheels[2]})
      hash.add(at(column, slot));
  }
}

}  // namespace lodbench::traffic
