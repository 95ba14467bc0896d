// From a sweep to its points.
#pragma once

#include <vector>

#include "runners/config/conform.hpp"

namespace lodbench::runner {

/// `sweep` is null, a record of lists, whose last path varies fastest, or a list of points. There is always a point.
std::vector<Record> read_sweep(const Value& sweep, const std::string& root, const Parameter& params,
                               const Source& source);

}  // namespace lodbench::runner
