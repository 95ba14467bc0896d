// The configs that `tune` and `hunt` leave behind.
#pragma once

#include <filesystem>

#include "runners/model/config.hpp"

namespace lodbench::runner {

/// `document` is an edited copy of the config's. The result says the same from a file in `folder`.
Record moved_to(const std::filesystem::path& folder, Record document, const Config& config);

/// Whether the file is absent, empty, or a config with this name and the same scenario, just as lodbench wrote it.
bool may_hold_written_config(const std::filesystem::path& file, const std::string& name, const Config& config);

}  // namespace lodbench::runner
