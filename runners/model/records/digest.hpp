// From the tables of one run to the little that is kept of them.
#pragma once

#include <span>

#include "runners/model/records/columns.hpp"
#include "runners/model/records/needs.hpp"
#include "runners/model/trial.hpp"

namespace lodbench::runner {

struct RunTables {
  /// Every table that the run has, with all of its columns.
  std::vector<TableNames> names;
  /// One for each of those, with at least the columns that are needed.
  std::vector<RecordTable> tables;
  /// Or the run's number, where it has no seed.
  Seed seed = 0;
};

/// The places of the tables that are needed. Throws std::runtime_error, as `find_columns` does, if a column is unknown.
std::set<std::size_t> tables_needed(const RecordNeeds& needs, std::span<const TableNames> names);

/// Adds the reductions to the trial's metrics, and sets its extracts and its missing cells. Throws std::runtime_error,
/// with a message for the user, if the tables will not do.
Trial with_records(Trial trial, const RecordNeeds& needs, const RunTables& run);

/// What is sampled where nothing was asked for: the mean of each column of numbers, or of frames their time.
/// It adds a note for each column that no reduction can name.
Words usual_reductions(const RunTables& run, Words& notes);

}  // namespace lodbench::runner
