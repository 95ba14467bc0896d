// Functions that give the same bits on every machine. The C library's pick their code by CPU, and may not.
#pragma once

namespace lodbench::portable {

/// The natural logarithm of a positive, finite number.
double log(double x);
/// For x up to 700. Below -700 it is 0.
double exp(double x);
/// Good to about 1e-15 for angles of a few turns.
double sin(double radians);
double cos(double radians);

}  // namespace lodbench::portable
