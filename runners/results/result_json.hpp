// result.json. Its fields are a promise to users' scripts: add to them, but never change or remove one.
#pragma once

#include "lodbench/problems.hpp"
#include "runners/results/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view result_format = "lodbench-result";
inline constexpr int result_format_version = 1;

Record result_to_record(const Result& result);

/// The samples, the timings, and each check's gate and verdict. The checks' statistics follow from the samples, and
/// are not read.
std::optional<Result> result_from_json(const Value& document, const std::string& file, Problems& problems);

}  // namespace lodbench::runner
