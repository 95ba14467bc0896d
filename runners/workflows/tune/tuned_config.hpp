// The config that a search leaves behind.
#pragma once

#include <filesystem>

#include "runners/workflows/tune/search.hpp"

namespace lodbench::runner {

/// The config with the winner's setting and without its search, for a file in `folder`.
Record tuned_config(const Config& config, const Record& setting, const std::filesystem::path& folder);

}  // namespace lodbench::runner
