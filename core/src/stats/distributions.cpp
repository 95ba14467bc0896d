#include "core/src/stats/distributions.hpp"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace lodbench::stats {
namespace {

// Long doubles are slow and differ between machines. An undefined input gives NaN, which no verdict accepts.
namespace policies = boost::math::policies;
using Policy = policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                                policies::overflow_error<policies::ignore_error>>;
using StudentT = boost::math::students_t_distribution<double, Policy>;

}  // namespace

double t_upper_tail(double t, double degrees_of_freedom) {
  if (std::abs(t) > 1e150) return t > 0 ? 0 : 1;
  // Near zero the tail is a straight line, and Boost's formula for one degree of freedom loses half its digits.
  if (std::abs(t) < 1e-4) return 0.5 - t * pdf(StudentT(degrees_of_freedom), 0.0);
  return cdf(complement(StudentT(degrees_of_freedom), t));
}

double t_upper_quantile(double tail, double degrees_of_freedom) {
  return quantile(complement(StudentT(degrees_of_freedom), tail));
}

double normal_upper_quantile(double tail) {
  return quantile(complement(boost::math::normal_distribution<double, Policy>(), tail));
}

double fair_coin_upper_tail(std::size_t heads, std::size_t tosses) {
  if (heads == 0) return 1;
  const boost::math::binomial_distribution<double, Policy> coin(static_cast<double>(tosses), 0.5);
  return cdf(complement(coin, static_cast<double>(heads - 1)));
}

}  // namespace lodbench::stats
