// A result in each of the forms that people and pipelines read.
#pragma once

#include <string>

#include "runners/model/result.hpp"

namespace lodbench::runner {

std::string to_console(const Result& result, bool colour);
/// summary.md, for a pull request.
std::string to_markdown(const Result& result);
/// junit.xml. An inconclusive check that counts against the run is a failure.
std::string to_junit(const Result& result, Inconclusive inconclusive);
/// samples.csv. It holds no timings, so it is the same in every run of a config.
std::string to_samples_csv(const Result& result);

}  // namespace lodbench::runner
