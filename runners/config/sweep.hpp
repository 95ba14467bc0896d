// From a sweep to its points.
#pragma once

#include <vector>

#include "runners/config/conform.hpp"

namespace lodbench::runner {

/// `sweep` is null, a record of lists, whose last path varies fastest, or a list of points. There is always a point.
std::vector<Record> read_sweep(const Value& sweep, const Parameter& params, const Source& source);

/// The declaration of the parameter at a dotted path, or null and a problem.
const Parameter* declaration_at(const Parameter& params, const std::string& path, const std::string& place,
                                const Source& source);

}  // namespace lodbench::runner
