// The file of one cached trial: a line of JSON, and then a line with its checksum.
#pragma once

#include "runners/model/trial.hpp"

namespace lodbench::runner {

/// `key` says all that the trial depends on.
std::string cache_entry_text(const std::string& key, const Trial& trial);

/// Nothing if the text is damaged, is of another format or version, or was written for another key.
std::optional<Trial> parse_cache_entry(std::string_view text, const std::string& key);

}  // namespace lodbench::runner
