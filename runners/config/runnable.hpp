// Mistakes that show only in a config as a whole.
#pragma once

#include "runners/model/config.hpp"

namespace lodbench::runner {

/// Complains of gates that could never decide, of settings without effect, and of too many trials.
void check_runnable(const Config& config);

}  // namespace lodbench::runner
