// Tails and quantiles. Boost.Math stays behind this header, because it is slow to compile.
#pragma once

#include <cstddef>

namespace lodbench::stats {

/// P(T > t) for Student's T. `t` may be infinite.
double t_upper_tail(double t, double degrees_of_freedom);
/// The t for which P(T > t) = `tail`.
double t_upper_quantile(double tail, double degrees_of_freedom);
/// The z for which P(Z > z) = `tail`.
double normal_upper_quantile(double tail);
/// The chance of `heads` or more in `tosses` of a fair coin.
double fair_coin_upper_tail(std::size_t heads, std::size_t tosses);
/// The chance that `drawn` of `all` things, of which `marked` are marked, hold `hits` of those or more.
double hypergeometric_upper_tail(std::size_t hits, std::size_t drawn, std::size_t marked, std::size_t all);

}  // namespace lodbench::stats
