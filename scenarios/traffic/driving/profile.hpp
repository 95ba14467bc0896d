// The driving law in closed form, for a car that starts from rest and has nothing moving in its way.
#pragma once

#include "scenarios/traffic/driving/law.hpp"

namespace lodbench::traffic {

/// Accelerate, hold the limit, and brake to rest `distance_m` from the start.
double run_time_s(const Vehicle& vehicle, double speed_limit, double distance_m);

/// The distance that such a run covers in `time_s`.
double run_distance_m(const Vehicle& vehicle, double speed_limit, double time_s);

/// Where such a run has got to after `time_s`.
Motion motion_in_run(const Vehicle& vehicle, double speed_limit, double distance_m, double time_s);

/// The time until the car passes `mark_m`, when it must be able to stop by `stop_m`, which is further on, and allows
/// `reaction_time_s` for that.
double time_to_pass_s(const Vehicle& vehicle, double speed_limit, double mark_m, double stop_m, double reaction_time_s);

/// How much room the car needs beyond `mark_m` to pass it unhindered by a standing car.
double room_to_pass_m(const Vehicle& vehicle, double speed_limit, double mark_m);

}  // namespace lodbench::traffic
