// result.json. Its fields are a promise to users' scripts: add to them, but never change or remove one.
#pragma once

#include "lodbench/problems.hpp"
#include "runners/formats/stored/stored.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view result_format = "lodbench-result";
inline constexpr int result_format_version = 1;

Record result_to_record(const Result& result);

std::optional<Result> result_from_json(const Value& document, const std::string& file, Problems& problems);
std::optional<Result> read_result(const std::string& file, Problems& problems);

/// One experiment, as a journal holds it too.
Record experiment_record(const Experiment& experiment);
Experiment read_experiment(const Stored& given);

}  // namespace lodbench::runner
