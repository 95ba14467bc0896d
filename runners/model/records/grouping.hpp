// How a gate with `by` splits a run's rows into groups, and what is kept of them.
#pragma once

#include <optional>
#include <string>

#include "runners/model/extract.hpp"
#include "runners/model/gate.hpp"
#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {

/// In one run.
inline constexpr std::size_t most_groups = 100'000;

struct Grouping {
  std::string column;
  /// Makes windows of this width that start at its multiples. Without it, each value of the column is a group.
  std::optional<double> width;
};

/// Of a gate that `is_grouped`.
Grouping grouping_of(const Gate& gate);

/// Its extract has a row for each group in which the reduction has a value, and two columns: the group's value or the
/// start of its window, and the reduction. `reduction` has no column if it counts a whole table's rows.
Recipe group_recipe(const Grouping& grouping, const Reduction& reduction);
std::string group_key(const Grouping& grouping, const std::string& metric);

}  // namespace lodbench::runner
