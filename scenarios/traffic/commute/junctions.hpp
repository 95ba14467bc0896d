// Who may enter a junction: signals, giving way, stop signs, and keeping the junction clear. Every method asks once a
// second, for each driver who is near enough to need the answer.
#pragma once

#include "scenarios/traffic/commute/lights.hpp"
#include "scenarios/traffic/commute/occupancy.hpp"

namespace lodbench::traffic::town {

class Junctions {
 public:
  /// The town and the occupancy must outlive it.
  Junctions(const Town& town, const Occupancy& occupancy);

  /// Switches the signals. Seconds come one after another, from 0.
  void begin_second(std::uint32_t now_s);
  [[nodiscard]] const Lights& lights() const { return lights_; }
  [[nodiscard]] Rule rule(Index path) const { return lights_.rule(path); }

  /// Why the vehicle must stop before the path that `course` is on; `Hold::none` if it may go on.
  [[nodiscard]] Hold before(const Car& car, const Course& course) const {
    const Rule own = rule(course.track);
    // Most paths are no more than the way on.
    if (own == Rule::go && !occupancy_.track(course.track).keeps_clear) return Hold::none;
    return check_entry(car, course);
  }
  /// The same for the place within the path where drivers wait, if it has one.
  [[nodiscard]] Hold within(const Car& car, const Course& course) const;
  /// Whether a driver on this path has to look out for others.
  [[nodiscard]] bool gives_way(Index path) const { return must_look_out(rule(path)); }
  /// Says that a driver who had to give way is setting off, so that nobody else takes the same gap in this second.
  void claim(Index path) { claimed_s_[path] = now_s_; }
  /// The vehicle that this one should fall in behind where the course's path joins others.
  [[nodiscard]] Leader merging_leader(const Car& car, const Course& course) const;

 private:
  [[nodiscard]] Hold check_entry(const Car& car, const Course& course) const;
  [[nodiscard]] Hold give_way(const Car& car, const Course& course, double line_m) const;
  [[nodiscard]] bool has_room_beyond(const Car& car, Course course) const;
  [[nodiscard]] bool is_crossed(const Car& car, const Course& course, double from_m, double to_m, bool yields) const;
  [[nodiscard]] bool is_coming(Index path, double within_s, double patience) const;
  [[nodiscard]] bool is_bearing_down(Index path, double joining_speed) const;
  [[nodiscard]] bool came_first(Index path, const Car& car) const;

  const Town& town_;
  const Occupancy& occupancy_;
  std::uint32_t now_s_ = 0;
  Lights lights_;
  /// By track: the last second in which it was claimed.
  std::vector<std::uint32_t> claimed_s_;
};

}  // namespace lodbench::traffic::town
