// A reader for each format. What they return is of no use if they reported a problem.
#pragma once

#include <map>
#include <set>

#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

SampleSet read_csv_samples(std::string_view text, const SampleInput& input);
SampleSet read_google_benchmark(const Value& document, const SampleInput& input);
SampleSet read_result_samples(const Value& document, const SampleInput& input);
SampleSet read_hyperfine(const Value& document, const SampleInput& input);

/// Gathers runs that are JSON objects. Nested objects give dotted names, booleans count as 0 and 1, and null as NaN.
class RunGatherer {
 public:
  RunGatherer(std::string group_name, const SampleInput& input)
      : group_{.name = std::move(group_name)}, input_(input) {}

  void add(const Record& run, const std::string& place);
  /// Adds the names of fields that held no numbers to `notes`.
  Group finish(Words& notes) &&;

 private:
  void add_fields(const Record& fields, const std::string& prefix, const std::string& place);

  void add_seed(const Value& value, const std::string& place);
  void add_number(const std::string& name, double number, const std::string& place);

  Group group_;
  const SampleInput& input_;
  std::size_t runs_ = 0;
  std::string first_place_;
  std::map<std::string, std::size_t> column_of_;
  std::set<std::string> passed_over_;
};

/// Reports a seed that appears twice.
void check_seeds(const Group& group, const SampleInput& input);

}  // namespace lodbench::runner
