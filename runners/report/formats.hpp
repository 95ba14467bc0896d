// A result in each of the forms that people and pipelines read.
#pragma once

#include <ostream>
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
/// A row for each record. A cell that is not available is empty.
void write_records_csv(const RecordTable& table, std::ostream& out);

}  // namespace lodbench::runner
