// Mistakes that show only in a config as a whole.
#pragma once

#include "runners/config/config.hpp"

namespace lodbench::runner {

/// Complains of settings under which a gate could never decide, and of too many trials.
void check_runnable(const Config& config);

}  // namespace lodbench::runner
