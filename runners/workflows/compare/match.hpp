// Sets two sample files side by side as experiments, with the variants "old" and "new" and their checks still open.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runners/formats/samples/sample_set.hpp"
#include "runners/model/result.hpp"
#include "runners/workflows/options.hpp"

namespace lodbench::runner {

struct MatchSettings {
  /// For every metric, unless there are `gates`.
  std::optional<double> rel;
  std::optional<double> abs;
  /// Each applies to the groups that have its metric. Its `variant`, if any, names a group or the end of one's name.
  std::optional<std::vector<Gate>> gates;
  std::string gates_file;
  /// From the old name of a group or metric to the new.
  std::map<std::string, std::string> aliases;
  bool unpaired = false;
};

Result match_samples(SampleSet old_set, SampleSet new_set, const MatchSettings& settings, Problems& problems);

/// Its `gates`, or else one that holds every metric to its margin.
std::vector<Gate> gates_of(const MatchSettings& settings);

/// The metrics that a gate names, in lower case, with their old names. Nothing if every metric is gated.
std::optional<std::set<std::string>> metrics_in_gates(const MatchSettings& settings);

/// Reports each of the `gates` that reaches no metric of `set`, and says whether its metric or its variant is at fault.
void report_unused_gates(const SampleSet& set, const MatchSettings& settings, Problems& problems);

/// The checks that `settings` asks for on one group, of "new" against "old".
std::vector<Check> checks_for(const Group& group, const MatchSettings& settings);

/// Reads the file of gates, if the options name one. It is a list of them, or an object with `gates`, such as a config.
MatchSettings match_settings(const Options& options, Words& warnings, Problems& problems);

}  // namespace lodbench::runner
