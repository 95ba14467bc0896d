// The constants of the rules of the road. Every method reads them from here, and none has any of its own.
#pragma once

namespace lodbench::traffic::town {

/// As in SUMO, those who can stop this far before a signal do.
inline constexpr double short_of_signal_m = 1;

/// The time that a driver who gives way leaves between clearing the junction and the next vehicle's reaching it. It is
/// the default of SUMO's jmTimegapMinor.
inline constexpr double time_gap_s = 1;
/// A driver who must give way and finds the way free has already braked for part of the distance from which it can be
/// seen. This is the share that is left.
inline constexpr double unbraked_share = 0.6;
/// Two paths are in each other's way for this far on either side of where they cross: about the width of a vehicle.
inline constexpr double crossing_reach_m = 2;
/// A driver who has had to halt does not join a lane ahead of faster traffic that is this near, until so impatient.
/// SUMO's manual does not say so, but SUMO 1.15 shows it at a lone junction, unless impatience is switched off.
inline constexpr double hesitating_s = 20;
inline constexpr double impatience_to_join = 0.1;
/// That is the traffic on the last lane before the junction, and those who will reach that lane within this time.
inline constexpr double about_to_enter_s = 3;

/// For each lane to cross, a driver starts to try this long before the place where it must be done, and insists from
/// this long and this far before it.
inline constexpr double trying_s = 15;
inline constexpr double insisting_s = 4;
inline constexpr double insisting_m = 20;
/// Nobody passes on a lane that must be left again within this multiple of the distance for trying.
inline constexpr double staying_foresight = 1.5;
/// A driver passes if another lane promises this much more distance over this time.
inline constexpr double passing_gain_m = 15;
inline constexpr double passing_foresight_s = 10;

}  // namespace lodbench::traffic::town
