// result.json. Its fields are a promise to users' scripts: add to them, but never change or remove one.
#pragma once

#include "lodbench/problems.hpp"
#include "runners/formats/stored/stored.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view result_format = "lodbench-result";
inline constexpr int result_format_version = 1;

Record result_to_record(const Result& result);

/// Checks can be read only with the kinds of their gates. Without any `kinds`, they are left out.
std::optional<Result> result_from_json(const Value& document, const std::string& file, GateKinds kinds,
                                       Problems& problems);
std::optional<Result> read_result(const std::string& file, GateKinds kinds, Problems& problems);

/// One experiment, as a journal holds it too. What is read has all notes in its setup, and all trouble in its samples.
Record experiment_record(const Experiment& experiment);
Experiment read_experiment(const Stored& given, GateKinds kinds);

}  // namespace lodbench::runner
