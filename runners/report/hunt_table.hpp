// The ranges of a hunt, and where its find lies in them.
#pragma once

#include "runners/report/phrases.hpp"

namespace lodbench::runner {

/// From the `hunt` field of a result.
Table hunt_table(const Record& hunt);

}  // namespace lodbench::runner
