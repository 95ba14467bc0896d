// The file of a baseline, which docs/baselines.md describes.
#pragma once

#include <optional>
#include <string>

#include "lodbench/problems.hpp"
#include "runners/model/baseline.hpp"

namespace lodbench::runner {

inline constexpr std::string_view baseline_format = "lodbench-baseline";
inline constexpr int baseline_format_version = 1;

Record baseline_to_record(const Baseline& baseline);
std::optional<Baseline> baseline_from_json(const Value& document, const std::string& path, Problems& problems);
std::optional<Baseline> read_baseline(const std::string& path, Problems& problems);

}  // namespace lodbench::runner
