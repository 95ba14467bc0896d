#include "core/src/stats/holm.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

namespace lodbench::stats {

std::vector<double> holm_adjust(Sample p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [p_values](std::size_t index) { return p_values[index]; });

  std::vector<double> adjusted(order.size());
  double highest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, static_cast<double>(order.size() - rank) * p_values[order[rank]]);
    adjusted[order[rank]] = std::min(highest, 1.0);
  }
  return adjusted;
}

}  // namespace lodbench::stats
