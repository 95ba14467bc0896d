#include "core/support/portable_math.hpp"

#include <cassert>
#include <cmath>
#include <numbers>

namespace lodbench::portable {

double log(double x) {
  assert(x > 0 && std::isfinite(x));
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // log(m) = 2 atanh(z), and |z| is below 0.172, so eleven terms of the series reach double precision.
  const double z = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int power = 21; power >= 1; power -= 2) sum = sum * z * z + 1.0 / power;
  return 2 * z * sum + exponent * std::numbers::ln2;
}

double exp(double x) {
  assert(x <= 700);
  if (x < -700) return 0;
  const double doublings = std::round(x / std::numbers::ln2);
  const double rest = x - doublings * std::numbers::ln2;
  double sum = 1;
  for (int power = 14; power >= 1; --power) sum = 1 + sum * rest / power;
  return std::ldexp(sum, static_cast<int>(doublings));
}

double sin(double radians) {
  const double half_turns = std::round(radians / std::numbers::pi);
  const double x = radians - half_turns * std::numbers::pi;
  double sum = 1;
  for (int power = 21; power >= 3; power -= 2) sum = 1 - sum * x * x / (power * (power - 1));
  return std::fmod(half_turns, 2) == 0 ? x * sum : -x * sum;
}

double cos(double radians) {
  return sin(radians + std::numbers::pi / 2);
}

}  // namespace lodbench::portable
