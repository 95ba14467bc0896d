// result.json. Its fields are a promise to users' scripts: add to them, but never change or remove one.
#pragma once

#include "runners/results/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view result_format = "lodbench-result";
inline constexpr int result_format_version = 1;

Record result_to_record(const Result& result);

}  // namespace lodbench::runner
