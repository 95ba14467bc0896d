// What a viewer could notice, measured in the same way for every method.
#pragma once

#include <span>
#include <vector>

#include "scenarios/traffic/rules/city.hpp"
#include "scenarios/traffic/view/view_tally.hpp"

namespace lodbench::traffic {

struct Work {
  std::uint64_t car_steps = 0;
  std::uint64_t events = 0;

  Work& operator+=(const Work& other) {
    car_steps += other.car_steps;
    events += other.events;
    return *this;
  }
  /// An event takes about as long as 50 car-steps of the tuned full model.
  [[nodiscard]] double in_car_steps() const { return static_cast<double>(car_steps + 50 * events); }
};

struct SeenCar {
  std::uint32_t car;
  std::uint32_t hops;
  Motion motion;
};

class ViewMeter {
 public:
  ViewMeter(const Vehicle& vehicle, std::uint32_t cars, Tick frame_ticks);

  /// Forgets the sums, but not where it last saw each car.
  void start_measuring() { tally_ = {}; }
  /// `work` is all that was done since the last frame.
  void begin_frame(std::size_t roads, const Work& work);
  /// The cars of one lane in view, from the front.
  void observe(std::span<const SeenCar> cars, Tick now);
  void add_metrics(Record& metrics) const { tally_.add_metrics(metrics); }

 private:
  struct Sighting {
    Tick tick = never;
    std::uint32_t hops = 0;
    Motion motion;
  };

  [[nodiscard]] double jump_m(const Sighting& before, const SeenCar& seen, Tick now) const;

  Vehicle vehicle_;
  Tick frame_ticks_;
  std::vector<Sighting> sightings_;
  std::uint64_t cars_in_frame_ = 0;
  ViewTally tally_;
};

}  // namespace lodbench::traffic
