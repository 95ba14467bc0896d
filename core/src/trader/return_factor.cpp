#include "core/src/trader/return_factor.hpp"

#include <cassert>

#include "core/support/portable_math.hpp"

namespace lodbench::lod {
namespace {

/// exp(z) γ(s, z), from its series, for z up to 2.
double scaled_lower_gamma(double shape, double z) {
  double sum = 0;
  for (int term = 30; term >= 0; --term) sum = (1 + z * sum) / (shape + term);
  return sum * portable::exp(shape * portable::log(z));
}

/// exp(z) Γ(s, z), from Legendre's continued fraction, for z from 2.
double scaled_upper_gamma(double shape, double z) {
  double tail = 0;
  for (int term = 30; term >= 1; --term) tail = term * (term - shape) / (z + 2 * term + 1 - shape - tail);
  return portable::exp(shape * portable::log(z)) / (z + 1 - shape - tail);
}

}  // namespace

ReturnFactor::ReturnFactor(double shape) {
  assert(shape > 0 && shape <= 1);
  const double gamma = (scaled_lower_gamma(shape, 2) + scaled_upper_gamma(shape, 2)) * portable::exp(-2);
  for (std::uint32_t bits = first_bits; bits <= last_bits + step; bits += step) {
    const double z = std::bit_cast<float>(bits);
    table_.push_back(static_cast<float>(z < 2 ? portable::exp(z) - scaled_lower_gamma(shape, z) / gamma
                                              : scaled_upper_gamma(shape, z) / gamma));
  }
}

}  // namespace lodbench::lod
