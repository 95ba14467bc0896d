// What the rows of Google Benchmark mean, whether they were saved as JSON or as CSV.
#pragma once

#include <vector>

#include "runners/formats/samples/common/run_objects.hpp"

namespace lodbench::runner {

/// `rows` have the fields of the JSON's "benchmarks". Gives a group for each benchmark, with `cpu_time_s`,
/// `wall_time_s` and its counters. Of the two times, the one that the benchmark did not choose is only shown.
SampleSet samples_of_google_benchmark(const std::vector<RunObject>& rows, const SampleInput& input);

}  // namespace lodbench::runner
