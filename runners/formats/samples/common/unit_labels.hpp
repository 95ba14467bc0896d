// Columns such as "unit" and "latency_unit", which give the unit of a metric row by row.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runners/formats/samples/common/labels.hpp"
#include "runners/formats/samples/common/metric_faults.hpp"

namespace lodbench::runner {

/// `heading` is in lower case.
bool is_unit_heading(std::string_view heading);

/// Gives metrics their units, and converts each to the unit of its first row. A program's times become seconds, as
/// they do where the unit is in the cell. A metric whose heading or cells have a unit keeps that.
class UnitLabels {
 public:
  /// `place_of` gives a row's place in the file.
  UnitLabels(std::function<std::string(std::size_t)> place_of, const SampleInput& input, MetricFaults& faults)
      : place_of_(std::move(place_of)), input_(input), faults_(faults) {}

  /// `rows` has the row of each of the column's values.
  void apply(const Label& units, std::span<const std::size_t> rows, Column& column) const;

  /// Finds the metrics that each label of units is meant for. "X_unit" is for X, and "time_unit" for all with "time" in
  /// their names. A plain "unit" is for "value", or for the only metric, or for the one before it if more follow.
  /// Where it may or may not be meant, it becomes the column's `possible_unit`.
  void apply_all(const std::vector<Label>& labels, std::span<const std::size_t> rows, Group& group) const;

 private:
  void apply_plain(const Label& units, std::span<const std::size_t> rows, std::vector<Column*> columns) const;
  void apply_in_doubt(const Label& units, std::span<const std::size_t> rows, Column& column) const;

  std::function<std::string(std::size_t)> place_of_;
  const SampleInput& input_;
  MetricFaults& faults_;
};

}  // namespace lodbench::runner
