// Control of the chance of any false alarm in a family of tests (Holm, 1979).
#pragma once

#include <vector>

#include "core/src/stats/describe.hpp"

namespace lodbench::stats {

/// The adjusted p-values, in the order given.
std::vector<double> holm_adjust(Sample p_values);

}  // namespace lodbench::stats
