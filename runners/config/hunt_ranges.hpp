// From the `hunt.ranges` of a config to the values that each parameter may take.
#pragma once

#include "runners/model/config.hpp"

namespace lodbench::runner {

/// `config` has its parameters and its variants. Problems go to its source.
std::vector<HuntRange> read_hunt_ranges(const Value& given, const Config& config);

/// What the config itself gives the parameter at this path, or its default. Null if it has neither.
Value own_value_at(const Config& config, const std::string& path);

}  // namespace lodbench::runner
