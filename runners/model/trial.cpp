#include "runners/model/trial.hpp"

#include <algorithm>
#include <cmath>

#include <numeric>

namespace lodbench::runner {

bool Trial::is_sound() const {
  return !failure &&
         std::ranges::all_of(metrics, [](const Field& metric) { return std::isfinite(metric.value.number()); });
}

std::vector<Seed> seeds_from(Seed first, std::size_t count) {
  std::vector<Seed> seeds(count);
  std::iota(seeds.begin(), seeds.end(), first);
  return seeds;
}

void Trouble::add(const Trouble& more) {
  failures.insert(failures.end(), more.failures.begin(), more.failures.end());
  cut_short = cut_short || more.cut_short;
}

}  // namespace lodbench::runner
