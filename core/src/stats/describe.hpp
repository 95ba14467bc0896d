// Summaries of one sample.
#pragma once

#include <span>
#include <vector>

namespace lodbench::stats {

using Sample = std::span<const double>;

struct Interval {
  double low = 0;
  double high = 0;
};

/// Compares the values themselves: the variance of 0.1, 0.1, 0.1 need not come out as zero.
bool is_constant(Sample sample);

/// These need at least one value, and the spreads at least two. Spreads divide by n - 1.
double mean(Sample sample);
double variance(Sample sample);
double standard_deviation(Sample sample);
double covariance(Sample x, Sample y);

/// By linear interpolation between the order statistics (R's type 7).
double quantile(Sample sample, double share);

/// x[i] - y[i].
std::vector<double> differences(Sample x, Sample y);

}  // namespace lodbench::stats
