// Two one-sided t-tests on Fieller's contrasts, with Hall's correction for skew (1992). See docs/verdicts.md.
#pragma once

#include <cstdint>
#include <optional>

#include "core/src/stats/t_test.hpp"

namespace lodbench::stats {

/// Which way the candidate may not stray.
enum class Sides : std::uint8_t { both, not_higher, not_lower };

/// The tolerance is `absolute` + `relative` * |reference|, and for counts as much more as keeps the GEH statistic,
/// sqrt(2 (x - y)^2 / (x + y)), within `geh`.
struct Margin {
  double relative = 0;
  double absolute = 0;
  Sides sides = Sides::both;
  double geh = 0;

  /// With `geh`, there is more room above the reference than below it.
  [[nodiscard]] double around(double reference, bool is_above = false) const;
};

struct Evidence {
  /// Small when the difference is shown to lie inside the margin.
  double p_pass = 1;
  /// Small when it is shown to lie outside.
  double p_fail = 1;
};

struct Equivalence {
  Evidence evidence;
  /// What plain t-tests would say. This is what the printed interval agrees with.
  Evidence without_skew_correction;
};

/// x is the candidate and y the reference. Each needs at least two values, all finite.
Equivalence test_equivalence(Sample x, Sample y, Pairing pairing, const Margin& margin);

/// About how many runs a side would give a pass at level `alpha` nine times in ten, if the estimates are right.
/// Nothing if the estimate lies outside the margin.
std::optional<double> runs_needed(Sample x, Sample y, Pairing pairing, const Margin& margin, double alpha);

}  // namespace lodbench::stats
