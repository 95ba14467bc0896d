// A user's problem file.
#pragma once

#include <optional>

#include "core/support/text/words.hpp"
#include "lodbench/allocator.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::allocation {

struct AllocationProblem {
  lod::DetailMenu menu;
  /// If costs had to be rounded up for `menu`, the same with them rounded down. Only this can prove anything.
  std::optional<lod::DetailMenu> relaxed_menu;
  std::size_t features = 0;
  Words resources;
  /// For each resource, the whole units in one of the user's.
  std::vector<double> scales;
  lod::Amounts budgets{};
  std::vector<lod::Unrealism> criticality;
  std::vector<lod::Hold> holds;
  std::vector<lod::Solution> current;
  Words notes;
};

/// The declaration of `problem`.
Parameter problem_file();

/// `file` meets the declaration.
std::optional<AllocationProblem> read_problem(const Record& file, Problems& problems);

}  // namespace lodbench::allocation
