// Once a second each driver looks ahead, and settles for that second whom to follow, and where to slow down or stop.
#pragma once

#include "scenarios/traffic/commute/junctions.hpp"
#include "scenarios/traffic/commute/motion.hpp"

namespace lodbench::traffic::town {

class Lookout {
 public:
  /// Both must outlive it. Without `heeds_junctions` nobody waits for a signal or gives way, which is wrong.
  Lookout(const Occupancy& occupancy, Junctions& junctions, bool heeds_junctions)
      : occupancy_(occupancy), junctions_(junctions), heeds_junctions_(heeds_junctions) {}

  /// Fills in the vehicle's outlook. The one ahead of it on its track must have looked already.
  void look(Car& car) {
    if (car.rests && car.hold == Hold::signal && waits_at_red(car)) return;
    if (!car.only_follows) {
      car.beyond = car.beside = {};
      car.slow_at = endless;
    }
    const Car* ahead = car.ahead;
    car.only_follows = true;
    car.stop_at = endless;
    car.hold = Hold::none;
    car.rests = car.speed == 0 && ahead != nullptr && ahead->rests &&
                ahead->along_m() - ahead->length_m - car.gap_m - car.along_m() < settled_m;
    if (car.rests) {
      car.stop_at = car.x;
      car.hold = Hold::queue;
      return;
    }
    // No line beyond the horizon can ask anything of it in this second. A leader can from a headway further off.
    const double fastest = std::min(car.speed + car.acceleration, std::max(car.top_speed, car.speed));
    double horizon = car.x + car.gap_m + fastest * (1 + fastest * car.per_twice_braking);
    if (ahead == nullptr) {
      car.beyond = occupancy_.overhang(car.track, car.track_end);
      car.only_follows = car.beyond.car == nullptr;
      horizon += fastest * car.headway_s;
    }
    if (horizon < car.heed_at) return;
    if (ahead != nullptr && ahead->stop_at < ahead->track_end && car.heed_at == car.track_end) {
      car.stop_at = car.track_end - short_of_line_m;
      car.hold = Hold::queue;
      return;
    }
    car.only_follows = false;
    scan(car, horizon);
  }

 private:
  [[nodiscard]] bool waits_at_red(const Car& car) const {
    return car.track == car.choice->lane && car.choice->path != absent &&
           junctions_.rule(car.choice->path) == Rule::red;
  }
  void scan(Car& car, double horizon);
  /// These three return false if the vehicle must stop on that track, or before it.
  bool scan_entry(Car& car, const Course& course, Index& claimed) const;
  bool scan_path(Car& car, const Course& course, double horizon, Index& claimed) const;
  static bool scan_lane(Car& car, const Course& course);

  const Occupancy& occupancy_;
  Junctions& junctions_;
  bool heeds_junctions_;
};

}  // namespace lodbench::traffic::town
