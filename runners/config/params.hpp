// A config's layers of parameters, merged.
#pragma once

#include "runners/model/config.hpp"

namespace lodbench::runner {

/// Those of a preset that the parameters or the point choose, or else the scenario's own.
const List& default_gates_for(const ScenarioInfo& scenario, const Record& params, const Record& point);

/// The parameters at a point: the defaults, then `params`, the point and the variant's own, if there is one.
Record params_at(const Config& config, const Record& point, const Variant* variant = nullptr);

/// A config without a sweep that repeats one point.
Record resolved_config(const Config& config, const Record& point);

}  // namespace lodbench::runner
