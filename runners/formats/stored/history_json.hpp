// A file with a JSON line for each run, and the series in it. docs/history.md describes both.
#pragma once

#include <filesystem>

#include "runners/model/history.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view history_format = "lodbench-history";
inline constexpr int history_format_version = 1;

/// Safe beside other processes that do the same. Returns false if the run is there already. A file that is no history
/// is a problem, and a failed write throws std::runtime_error.
bool add_to_history(const Result& result, const std::filesystem::path& file, Problems& problems);

std::optional<History> read_history(const std::string& file, Problems& problems);

}  // namespace lodbench::runner
