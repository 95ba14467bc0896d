// The cars that the full model drives: all of them, or only those near a viewer. It knows how they move and whom they
// follow, and leaves the rules of the road to its owner.
#pragma once

#include <vector>

#include "core/support/huge_pages.hpp"
#include "scenarios/traffic/driving/car_block.hpp"
#include "scenarios/traffic/rules/lanes.hpp"

namespace lodbench::traffic {

class Fleet {
 public:
  /// Each `step` drives `step_ticks` ticks at once.
  Fleet(const City& city, std::uint32_t cars, StepCars kernel, Tick step_ticks = 1);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool has(std::uint32_t car) const { return slots_[car] != none; }
  [[nodiscard]] Motion motion(std::uint32_t car) const {
    return {at(&CarBlock::remaining_m, slots_[car]), at(&CarBlock::speed, slots_[car])};
  }
  [[nodiscard]] std::uint32_t lane_of(std::uint32_t car) const { return paths_[slots_[car]].lane; }
  /// While it crosses a junction, the lane that it came from; else `none`.
  [[nodiscard]] std::uint32_t from_lane(std::uint32_t car) const { return paths_[slots_[car]].from_lane; }
  /// The car of this fleet that is in the junction, or `none`.
  [[nodiscard]] std::uint32_t crossing(std::uint32_t junction) const { return crossing_[junction]; }
  /// That car, if it came from `lane`.
  [[nodiscard]] std::uint32_t leaver(std::uint32_t lane) const;
  /// How far a crossing car is past its stop line.
  [[nodiscard]] float progress_m(std::uint32_t car) const {
    return paths_[slots_[car]].run_m - motion(car).remaining_m;
  }

  /// Adds a car, which follows nobody yet.
  void add(std::uint32_t car, std::uint32_t lane, Motion motion);
  /// Nobody may be following it.
  void remove(std::uint32_t car);
  /// After many cars have been removed, moves the rest together, so that a step has fewer blocks. It changes no result.
  void close_up();
  /// Sends a car that stands at the line of its lane into the junction, which is empty.
  void set_off(std::uint32_t car, Choice onto, float progress_m = 0, float speed = 0);
  /// It stands at the line, and its owner knows.
  void hold_at_line(std::uint32_t car);
  void turn_wheels(std::uint32_t car, std::uint64_t random_bits);

  /// In one lane. With a `leader` of `none`, the car is free.
  void follow(std::uint32_t car, std::uint32_t leader);
  /// The head of a lane keeps behind the car that has just left it, until that is through the junction.
  void follow_leaver(std::uint32_t head);
  /// Slows a car that could not stop in time.
  void make_safe(std::uint32_t car);

  /// Drives one step. Then calls `cleared(car, from_lane)` for each car that has left a junction, and `arrived(lane)`
  /// for each that has come to rest at its line.
  template <typename Cleared, typename Arrived>
  void step(const ParallelFor& parallel_for, const Cleared& cleared, const Arrived& arrived) {
    const std::size_t jobs = (busy_blocks_ + blocks_per_job - 1) / blocks_per_job;
    if (jobs == 1) {
      step_job(0);
    } else if (jobs > 1) {
      parallel_for(jobs, [this](std::size_t job) { step_job(job); });
    }
    stopping_points_.swap(next_stopping_points_);
    for (std::size_t job = 0; job < jobs; ++job) {
      for (const std::uint32_t slot :
           std::span(marked_).subspan(job * blocks_per_job * block_cars, marked_counts_[job])) {
        const Path path = paths_[slot];
        const bool is_at_line = pass_mark(slot);
        if (path.from_lane != none) cleared(path.car, path.from_lane);
        if (is_at_line) arrived(path.lane);
      }
    }
  }

  /// For tests: whether cars and slots match, every car is stepped and follows one of the fleet, and each junction
  /// knows the car that is in it.
  [[nodiscard]] bool validate() const;

  void draw(std::uint32_t car, Record& entity) const;
  void add_to(Hash& hash) const;

 private:
  using Column = CarBlock::Column CarBlock::*;
  /// About 10 microseconds of work, below which handing it to another thread costs more than it saves.
  static constexpr std::size_t blocks_per_job = 512;

  /// Where a car is on its way from one stop line to the next.
  struct Path {
    std::uint32_t car = none;
    std::uint32_t lane = 0;
    /// While it crosses a junction, the lane that it came from, and the length of its whole run.
    std::uint32_t from_lane = none;
    float run_m = 0;
    /// Afterwards, the shape point at the start of the stretch that it is on.
    std::uint32_t point = 0;
    Vec2 direction;
  };

  float& at(Column column, std::uint32_t slot) { return (blocks_[slot / block_cars].*column)[slot % block_cars]; }
  [[nodiscard]] float at(Column column, std::uint32_t slot) const {
    return (blocks_[slot / block_cars].*column)[slot % block_cars];
  }

  std::int32_t& leader_of(std::uint32_t slot) { return blocks_[slot / block_cars].leader[slot % block_cars]; }

  std::uint32_t take_slot();
  void park(std::uint32_t slot);
  void drop_idle_blocks();
  void move_slot(std::uint32_t from, std::uint32_t to);
  void set_motion(std::uint32_t slot, Motion motion);
  void keep_behind(std::uint32_t slot, std::uint32_t leader_slot, float gap_m);
  void steer(std::uint32_t slot, Vec2 direction);
  void start_stretch(std::uint32_t slot, std::uint32_t point);
  void step_job(std::size_t job);
  /// Returns whether the car is now at its stop line.
  bool pass_mark(std::uint32_t slot);

  const City& city_;
  StepCars step_cars_;
  DrivingLaw law_;
  bool takes_long_steps_;
  float spacing_m_;
  std::uint32_t size_ = 0;
  /// By car, and by junction.
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> crossing_;
  /// A car takes the lowest free slot, so that few blocks need stepping. This is a heap.
  std::vector<std::uint32_t> free_slots_;
  std::size_t busy_blocks_ = 0;
  LargeVector<CarBlock> blocks_;
  /// By slot.
  LargeVector<Path> paths_;
  std::vector<float> stopping_points_;
  std::vector<float> next_stopping_points_;
  std::vector<std::uint32_t> marked_;
  /// By job.
  std::vector<std::size_t> marked_counts_;
};

}  // namespace lodbench::traffic
