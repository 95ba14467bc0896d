#include "core/src/stats/distributions.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/gamma.hpp>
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

double hypergeometric_upper_tail(std::size_t hits, std::size_t drawn, std::size_t marked, std::size_t all) {
  const auto log_choices = [](std::size_t of, std::size_t chosen) {
    const auto log_factorial = [](std::size_t n) { return boost::math::lgamma(static_cast<double>(n + 1), Policy()); };
    return log_factorial(of) - log_factorial(chosen) - log_factorial(of - chosen);
  };
  double tail = 0;
  for (std::size_t count = hits; count <= std::min(drawn, marked); ++count) {
    if (drawn - count <= all - marked)
      tail += std::exp(log_choices(marked, count) + log_choices(all - marked, drawn - count) - log_choices(all, drawn));
  }
  return std::min(tail, 1.0);
}

}  // namespace lodbench::stats
