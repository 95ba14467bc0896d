// Columns of text beside the metrics, and which rows they mark as runs of different things.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

/// A column of a table, or a field of JSON runs, that holds text.
struct Label {
  /// In lower case.
  std::string name;
  /// One for each row.
  Words cells;
  /// The metric that stands before it. Empty if none does.
  std::string metric_before;
};

struct RowGroup {
  /// Empty if all rows are runs of one thing.
  std::string name;
  std::vector<std::size_t> rows;
};

/// Whether a heading in lower case says that its column names what was run, as "benchmark" and "variant" do.
bool names_what_ran(std::string_view heading);

/// Sorts the rows into groups, in the order of their first rows, and leaves out the groups that are ignored. `seeds`
/// has the seed of each row as it was written, or is empty. Sets `set.grouped_by`, and adds a note on it.
///
/// A label tells rows apart if its heading `names_what_ran`, or if its values repeat and no seeds show that each row
/// is a run of its own. One that only numbers or dates the runs never does.
std::vector<RowGroup> group_rows(std::size_t rows, const std::vector<Label>& labels, const Words& seeds,
                                 const SampleInput& input, SampleSet& set);

}  // namespace lodbench::runner
