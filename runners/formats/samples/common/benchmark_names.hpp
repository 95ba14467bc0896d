// Tools that run one benchmark with several sets of parameters, and give all the results its name.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runners/formats/samples/common/content.hpp"

namespace lodbench::runner {

struct NamedResult {
  std::string name;
  std::map<std::string, std::string> parameters;
};

/// A name for each result. Those that share one get the parameters in which they differ, as in "./sim (cache=cold)".
Words distinct_names(const std::vector<NamedResult>& results);

/// For a table in which each row sums up the runs of a benchmark: whether such rows can stand for runs themselves. They
/// can if the tool was run several times on one benchmark, or if a program reports one row for its seed. `is_key` says
/// which headings, in lower case, name the benchmark.
bool summaries_are_runs(const SampleContent& content, bool (*is_key)(std::string_view heading));

}  // namespace lodbench::runner
