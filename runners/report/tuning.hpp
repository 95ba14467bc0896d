// The frontier of cost against error.
#pragma once

#include "runners/report/phrases.hpp"

namespace lodbench::runner {

/// From the `tune` field of a result.
Table tuning_table(const Record& tuning);

}  // namespace lodbench::runner
