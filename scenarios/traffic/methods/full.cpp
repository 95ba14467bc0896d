// The full model of Chenney, "Simulation Level-Of-Detail" (2001): every car is driven and posed at every tick.
#include <cmath>
#include <numbers>

#include "scenarios/traffic/driving/car_block.hpp"
#include "scenarios/traffic/methods/traffic_simulation.hpp"
#include "scenarios/traffic/rules/stop_signs.hpp"

namespace lodbench::traffic {
namespace {

/// About 10 microseconds of work, below which handing it to another thread costs more than it saves.
constexpr std::size_t blocks_per_job = 512;
constexpr float no_mark_m = -1e9F;

class Full final : public QueueingSimulation {
 public:
  Full(const Setup& setup, std::span<const Start> starts, Seed seed, StepCars kernel)
      : QueueingSimulation(setup, starts, seed),
        step_cars_(kernel),
        law_(city().vehicle),
        spacing_m_(static_cast<float>(city().vehicle.spacing_m)),
        signs_(city(), lanes()),
        blocks_((starts.size() + block_cars - 1) / block_cars),
        paths_(starts.size()),
        leavers_(city().lanes.size(), none),
        stopping_points_(blocks_.size() * block_cars),
        next_stopping_points_(stopping_points_.size()),
        marked_(stopping_points_.size()),
        marked_counts_((blocks_.size() + blocks_per_job - 1) / blocks_per_job) {
    // The cars that pad the last block stand still and are never marked.
    for (CarBlock& block : blocks_) {
      block.mark_m.fill(no_mark_m);
      block.gap_m.fill(no_gap_m);
      block.steering_cosine.fill(1);
    }
    for (std::size_t i = 0; i < starts.size(); ++i) {
      place(starts[i]);
      if (i > 0 && starts[i - 1].lane == starts[i].lane) follow(starts[i].car, starts[i - 1].car, spacing_m_);
    }
  }

 private:
  using Column = CarBlock::Column CarBlock::*;

  /// Where a car is on its way from one stop line to the next.
  struct Path {
    std::uint32_t lane = 0;
    /// While it crosses a junction, the lane that it came from, and the length of its whole run.
    std::uint32_t from_lane = none;
    float run_m = 0;
    /// Afterwards, the shape point at the start of the stretch that it is on.
    std::uint32_t point = 0;
    Vec2 direction;
  };

  float& at(Column column, std::uint32_t car) { return (blocks_[car / block_cars].*column)[car % block_cars]; }
  [[nodiscard]] float at(Column column, std::uint32_t car) const {
    return (blocks_[car / block_cars].*column)[car % block_cars];
  }

  Work run_until(Tick last, const ParallelFor& parallel_for) override {
    const std::function<void(std::size_t)> step_job = [this](std::size_t job) { step(job); };
    Work work{.car_steps = std::uint64_t{last - now()} * paths_.size()};
    for (Tick tick = now() + 1; tick <= last; ++tick) {
      if (marked_counts_.size() == 1) {
        step(0);
      } else {
        parallel_for(marked_counts_.size(), step_job);
      }
      stopping_points_.swap(next_stopping_points_);
      for (std::size_t job = 0; job < marked_counts_.size(); ++job) {
        for (const std::uint32_t car :
             std::span(marked_).subspan(job * blocks_per_job * block_cars, marked_counts_[job])) {
          pass_mark(car, tick);
        }
      }
      work.events += signs_.run_until(tick, [this](const Move& move) { return set_off(move); });
    }
    return work;
  }

  void step(std::size_t job) {
    const std::size_t first = job * blocks_per_job;
    marked_counts_[job] =
        step_cars_(law_, {.blocks = std::span(blocks_).subspan(first, std::min(blocks_per_job, blocks_.size() - first)),
                          .first_car = static_cast<std::uint32_t>(first * block_cars),
                          .stopping_points = stopping_points_.data(),
                          .next_stopping_points = next_stopping_points_.data(),
                          .marked = marked_.data() + first * block_cars});
  }

  void place(const Start& start) {
    std::uint32_t point = city().first_points[city().details[start.lane].road];
    while (city().points[point + 1].remaining_m >= start.remaining_m) ++point;
    paths_[start.car] = {.lane = start.lane, .direction = city().direction(point)};
    stand(start.car, start.remaining_m);
    at(&CarBlock::speed_limit, start.car) = city().details[start.lane].speed_limit;
    start_stretch(start.car, point);
  }

  void stand(std::uint32_t car, float remaining_m) {
    at(&CarBlock::remaining_m, car) = remaining_m;
    at(&CarBlock::speed, car) = 0;
    stopping_points_[car] = remaining_m;
  }

  void follow(std::uint32_t car, std::uint32_t leader, float gap_m) {
    blocks_[car / block_cars].leader[car % block_cars] = static_cast<std::int32_t>(leader);
    at(&CarBlock::gap_m, car) = gap_m;
  }

  /// The head of a lane keeps behind the car that has just left it, until that is through the junction.
  void follow_leaver(std::uint32_t lane) {
    const std::uint32_t head = lanes().head(lane);
    const std::uint32_t leaver = leavers_[lane];
    if (head == none) return;
    if (leaver == none || leaver == head) {
      follow(head, head, no_gap_m);
    } else {
      follow(head, leaver, spacing_m_ - paths_[leaver].run_m);
    }
  }

  /// The path bends at once, and the body follows over the next ticks.
  void steer(std::uint32_t car, Vec2 direction) {
    const Vec2 bend{dot(paths_[car].direction, direction), cross(paths_[car].direction, direction)};
    const Vec2 steering{at(&CarBlock::steering_cosine, car), at(&CarBlock::steering_sine, car)};
    at(&CarBlock::steering_cosine, car) = static_cast<float>(steering.x * bend.x - steering.y * bend.y);
    at(&CarBlock::steering_sine, car) = static_cast<float>(steering.y * bend.x + steering.x * bend.y);
    paths_[car].direction = direction;
  }

  void start_stretch(std::uint32_t car, std::uint32_t point) {
    paths_[car].point = point;
    steer(car, city().direction(point));
    at(&CarBlock::mark_m, car) = std::max(city().points[point + 1].remaining_m, at_line_m);
  }

  void pass_mark(std::uint32_t car, Tick tick) {
    Path& path = paths_[car];
    const std::uint32_t road = city().details[path.lane].road;
    if (path.from_lane != none) {
      leavers_[path.from_lane] = none;
      follow_leaver(path.from_lane);
      path.from_lane = none;
      signs_.clear(city().lanes[path.lane].from_junction, tick);
      start_stretch(car, city().first_points[road]);
    } else if (path.point + 2 < city().first_points[road + 1]) {
      start_stretch(car, path.point + 1);
    } else {
      stand(car, 0);
      at(&CarBlock::mark_m, car) = no_mark_m;
      signs_.arrive(path.lane, tick);
    }
  }

  Forecast set_off(const Move& move) {
    const LaneDetail& onto = city().details[move.onto.lane];
    Path& path = paths_[move.car];
    path.lane = move.onto.lane;
    path.from_lane = move.from_lane;
    path.run_m = city().crossings[move.onto.turn].length_m + onto.length_m;
    stand(move.car, path.run_m);
    at(&CarBlock::speed_limit, move.car) = onto.speed_limit;
    at(&CarBlock::mark_m, move.car) = onto.length_m;
    steer(move.car,
          unit_or(city().position(path.lane, onto.length_m) - city().position(path.from_lane, 0), path.direction));
    // Angles are wrapped here, before they grow large enough to lose precision.
    for (const Column wheel : {&CarBlock::front_wheel, &CarBlock::left_wheel, &CarBlock::right_wheel}) {
      at(wheel, move.car) = std::fmod(at(wheel, move.car), 2 * std::numbers::pi_v<float>);
    }

    leavers_[move.from_lane] = move.car;
    follow_leaver(move.from_lane);
    if (move.leader == none) {
      follow_leaver(move.onto.lane);
    } else {
      follow(move.car, move.leader, spacing_m_);
    }
    return {};
  }

  void draw(std::uint32_t car, Whereabouts /*place*/, Record& entity) const override {
    const Path& path = paths_[car];
    const float remaining_m = at(&CarBlock::remaining_m, car);
    Vec2 position = city().position(path.lane, remaining_m);
    if (path.from_lane != none) {
      const float length_m = city().details[path.lane].length_m;
      position = position +
                 (remaining_m - length_m) / (path.run_m - length_m) * (city().position(path.from_lane, 0) - position);
    }
    const auto wrapped = [](double angle) { return std::remainder(angle, 2 * std::numbers::pi); };
    const double steering = std::atan2(at(&CarBlock::steering_sine, car), at(&CarBlock::steering_cosine, car));
    entity.append("position", List{position.x, position.y});
    entity.append("speed", at(&CarBlock::speed, car));
    entity.append("heading_rad", wrapped(std::atan2(path.direction.y, path.direction.x) - steering));
    entity.append("steering_rad", steering);
    entity.append("wheels_rad", List{wrapped(at(&CarBlock::front_wheel, car)), wrapped(at(&CarBlock::left_wheel, car)),
                                     wrapped(at(&CarBlock::right_wheel, car))});
    entity.append("to_line_m", remaining_m);
    entity.append("in_junction", path.from_lane != none);
  }

  void hash_motion(Hash& hash) const override {
    for (std::uint32_t car = 0; car < paths_.size(); ++car) {
      for (const Column column : {&CarBlock::remaining_m, &CarBlock::speed, &CarBlock::steering_sine,
                                  &CarBlock::front_wheel, &CarBlock::left_wheel, &CarBlock::right_wheel}) {
        hash.add(at(column, car));
      }
    }
  }

  StepCars step_cars_;
  DrivingLaw law_;
  float spacing_m_;
  StopSigns signs_;
  std::vector<CarBlock> blocks_;
  std::vector<Path> paths_;
  /// By lane, the car from it that is in the junction.
  std::vector<std::uint32_t> leavers_;
  std::vector<float> stopping_points_;
  std::vector<float> next_stopping_points_;
  std::vector<std::uint32_t> marked_;
  /// By job.
  std::vector<std::size_t> marked_counts_;
};

}  // namespace

std::unique_ptr<Simulation> start_full(const Setup& setup, Seed seed) {
  return std::make_unique<Full>(setup, scatter_cars(*setup.city, setup.cars, seed), seed, step_cars);
}

std::unique_ptr<Simulation> start_scalar(const Setup& setup, Seed seed) {
  return std::make_unique<Full>(setup, scatter_cars(*setup.city, setup.cars, seed), seed, step_cars_scalar);
}

}  // namespace lodbench::traffic
