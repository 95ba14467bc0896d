// The edits of --set.
#pragma once

#include "runners/config/conform.hpp"

namespace lodbench::runner {

/// Applies PATH=VALUE. The value is JSON, or else text. A path that starts with a parameter's name means `params.`.
void apply_override(Value& document, const std::string& override, Source& source);

}  // namespace lodbench::runner
