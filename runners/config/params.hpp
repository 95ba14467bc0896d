// A config's layers of parameters, merged.
#pragma once

#include "runners/model/config.hpp"

namespace lodbench::runner {

/// The parameters at a point: the defaults, then `params`, the point and the variant's own, if there is one.
Record params_at(const Config& config, const Record& point, const Variant* variant = nullptr);

/// A config without a sweep that repeats one point.
Record resolved_config(const Config& config, const Record& point);

}  // namespace lodbench::runner
