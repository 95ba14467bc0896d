// The config that a search leaves behind.
#pragma once

#include <filesystem>

#include "runners/workflows/tune/search.hpp"

namespace lodbench::runner {

/// The config with the winner's setting and without its search, for a file in `folder`.
Record tuned_config(const Config& config, const Record& setting, const std::filesystem::path& folder);

/// Whether the file is absent, empty, or what an earlier search of this config wrote.
bool may_hold_tuned_config(const std::filesystem::path& file, const Config& config);

}  // namespace lodbench::runner
