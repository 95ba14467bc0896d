// From runs that are JSON objects to the columns of a group.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "runners/formats/samples/common/metric_faults.hpp"
#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

/// Nothing if the value is text, a list or an object. Some JSON writers put numbers in quotes, and most do so with NaN.
std::optional<double> number_in_field(const Value& value);

/// Gathers runs that are JSON objects. Nested objects give dotted names, booleans count as 0 and 1, and null as NaN.
class RunGatherer {
 public:
  RunGatherer(std::string group_name, const SampleInput& input)
      : group_{.name = std::move(group_name)}, input_(input), faults_(input) {}

  void add(const Record& run, const std::string& place);
  /// Adds the names of fields that held no numbers to `notes`, but not those that the caller has `used`, which are in
  /// lower case.
  Group finish(Words& notes, const std::set<std::string>& used = {}) &&;

 private:
  void add_fields(const Record& fields, const std::string& prefix, const std::string& place);

  void add_seed(const Value& value, const std::string& place);
  void add_number(const std::string& name, double number, const std::string& place);

  Group group_;
  const SampleInput& input_;
  MetricFaults faults_;
  std::size_t runs_ = 0;
  std::string first_place_;
  std::map<std::string, std::size_t> column_of_;
  std::set<std::string> passed_over_;
};

}  // namespace lodbench::runner
