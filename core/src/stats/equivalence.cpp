#include "core/src/stats/equivalence.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/src/stats/distributions.hpp"

namespace lodbench::stats {
namespace {

/// The p-values for "the contrast is positive" and for "it is negative".
struct Signs {
  double positive = 1;
  double negative = 1;
};

struct Contrast {
  Signs corrected;
  Signs plain;
};

Contrast constant_contrast(double value) {
  const Signs signs{.positive = value < 0 ? 1.0 : 0.0, .negative = value > 0 ? 1.0 : 0.0};
  return {signs, signs};
}

Signs signs_of(double lower_t, double higher_t, double degrees_of_freedom) {
  return {.positive = t_upper_tail(lower_t, degrees_of_freedom),
          .negative = t_upper_tail(-higher_t, degrees_of_freedom)};
}

Contrast paired_contrast(Sample x, Sample y, double relative, double absolute) {
  std::vector<double> z(x.size());
  for (std::size_t i = 0; i < z.size(); ++i) z[i] = x[i] - y[i] + (absolute + relative * y[i]);
  if (is_constant(z)) return constant_contrast(z.front());

  const auto n = static_cast<double>(z.size());
  const double centre = mean(z);
  const double spread = standard_deviation(z);
  double skew = 0;
  for (const double value : z) {
    const double score = (value - centre) / spread;
    skew += score * score * score / n;
  }
  const double u = centre / spread;
  const double t = std::sqrt(n) * u;
  const double hall = std::sqrt(n) * (u + skew * u * u / 3 + skew * skew * u * u * u / 27 + skew / (6 * n));
  return {.corrected = signs_of(std::min(t, hall), std::max(t, hall), n - 1), .plain = signs_of(t, t, n - 1)};
}

Contrast unpaired_contrast(Sample x, Sample y, double relative, double absolute) {
  Difference difference = welch_contrast(x, y, 1 - relative);
  difference.estimate += absolute;
  if (!difference.varies()) return constant_contrast(difference.estimate);
  const Signs signs = signs_of(difference.t(), difference.t(), difference.degrees_of_freedom);
  return {signs, signs};
}

/// `low` is the candidate less the lower bound, and `high` the candidate less the upper bound.
Evidence combine(const Signs& low, const Signs& high, Sides sides) {
  if (sides == Sides::not_higher) return {.p_pass = high.negative, .p_fail = high.positive};
  if (sides == Sides::not_lower) return {.p_pass = low.positive, .p_fail = low.negative};
  return {.p_pass = std::max(low.positive, high.negative),
          .p_fail = std::min(2 * std::min(low.negative, high.positive), 1.0)};
}

/// The counts with a GEH of `geh` lie geh^2 / 4 above the reference, give or take this.
double geh_root(double geh, double reference) {
  return geh * std::sqrt(geh * geh / 16 + std::max(reference, 0.0));
}

}  // namespace

double Margin::around(double reference, bool is_above) const {
  return absolute + relative * std::abs(reference) + geh_root(geh, reference) + (is_above ? 1 : -1) * geh * geh / 4;
}

Equivalence test_equivalence(Sample x, Sample y, Pairing pairing, const Margin& margin) {
  const double reference = mean(y);
  // The tolerance of a GEH is a curve, for which its tangent at the reference's mean stands in.
  const double root = geh_root(margin.geh, reference);
  const double slope = root > 0 && reference > 0 ? margin.geh * margin.geh / (2 * root) : 0;
  const double relative = (reference == 0 ? 0 : std::copysign(margin.relative, reference)) + slope;
  const double absolute = margin.absolute + (root - slope * reference);
  const double shift = margin.geh * margin.geh / 4;
  const auto contrast = pairing == Pairing::paired ? paired_contrast : unpaired_contrast;
  const Contrast low = contrast(x, y, relative, absolute - shift);
  const Contrast high = contrast(x, y, -relative, -absolute - shift);
  return {.evidence = combine(low.corrected, high.corrected, margin.sides),
          .without_skew_correction = combine(low.plain, high.plain, margin.sides)};
}

std::optional<double> runs_needed(Sample x, Sample y, Pairing pairing, const Margin& margin, double alpha) {
  const double drift = mean(x) - mean(y);
  double towards_margin = std::abs(drift);
  if (margin.sides == Sides::not_higher) towards_margin = drift;
  if (margin.sides == Sides::not_lower) towards_margin = -drift;
  const double room = margin.around(mean(y), drift > 0) - towards_margin;
  if (room <= 0) return std::nullopt;

  const double spread =
      pairing == Pairing::paired ? standard_deviation(differences(x, y)) : std::sqrt(variance(x) + variance(y));
  const double root = spread * (normal_upper_quantile(alpha) + normal_upper_quantile(0.1)) / room;
  return std::ceil(root * root);
}

}  // namespace lodbench::stats
