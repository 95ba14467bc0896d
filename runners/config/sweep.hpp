// From a sweep to its points.
#pragma once

#include <vector>

#include "runners/config/conform.hpp"

namespace lodbench::runner {

/// The declaration of the parameter at a dotted path, or null and a problem at `place`.
const Parameter* declaration_at(const Parameter& params, const std::string& path, const std::string& place,
                                const Source& source);

/// `sweep` is null, a record of lists, whose last path varies fastest, or a list of points. There is always a point.
std::vector<Record> read_sweep(const Value& sweep, const std::string& root, const Parameter& params,
                               const Source& source);

}  // namespace lodbench::runner
