// A run's table of records can have millions of rows, so it is dropped as its trial ends. An extract is the little
// that a gate or a chart needs of it: a small table, which is kept with the trial and written to the journal.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "core/support/text/words.hpp"
#include "lodbench/records.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::runner {

/// In a table of frames, these two name the frame time, and the seconds since the first frame that was kept.
inline constexpr std::string_view frame_time_column = "frame_ms";
inline constexpr std::string_view frame_clock_column = "time_s";
/// By default a hitch is a frame that takes so many times as long as the reference's median frame. The bound is fixed
/// for both sides, so that a build which only makes its other frames faster does not seem to have more hitches.
inline constexpr double hitch_factor = 2.5;

/// The rows of one run, in the columns that a recipe asked for and in that order.
struct RecordView {
  std::vector<const RecordColumn*> columns;
  std::size_t rows = 0;
  /// The name of the table, and the seed of the run or else its number.
  std::string table;
  std::uint64_t seed = 0;
};

/// How to make an extract.
struct Recipe {
  /// Says all that the extract depends on. Recipes with one key are made once.
  std::string key;
  /// As a user wrote them: COLUMN or TABLE.COLUMN, in any letter case. They must all be of one table.
  Words columns;
  /// The table, where no column names it. May be empty.
  std::string table;
  /// Gives the same table for the same rows, on any thread and machine. It throws std::runtime_error, with a message
  /// for the user, if the rows will not do.
  std::function<RecordTable(const RecordView&)> make;
  /// If a run lacks one of its columns, there is no extract. Otherwise that is an error.
  bool is_optional = false;
  /// The view also gets the table's other columns, as far as they were read, after those that it names.
  bool takes_other_columns = false;
};

/// Those of one run, by their recipes' keys.
using Extracts = std::map<std::string, std::shared_ptr<const RecordTable>>;

}  // namespace lodbench::runner
