// The context rows of all runs on both sides of a check, as one table.
#pragma once

#include <array>

#include "runners/model/check.hpp"
#include "runners/model/samples.hpp"

namespace lodbench::runner {

/// Places in a `PooledRows`, in rising order.
using RowSet = std::vector<std::uint32_t>;

struct PooledRows {
  struct Origin {
    /// 0 for the candidate and 1 for the reference.
    std::uint32_t side = 0;
    std::uint32_t run = 0;
    /// How many of the run's rows this one stands for, and which share of them that is.
    double weight = 0;
    double share = 0;
  };

  /// The table's name, such as "trips".
  std::string noun;
  std::vector<Origin> origins;
  /// A cell is NaN where its run lacks the column.
  std::vector<RecordColumn> columns;
  /// On each side. The reference has none if the gate compares nothing.
  std::array<std::size_t, 2> runs{};
  bool is_paired = false;

  [[nodiscard]] bool has_reference() const { return runs[1] > 0; }
  /// As a user would write it: in any letter case, and perhaps after the table's name. Null if there is none.
  [[nodiscard]] const RecordColumn* column(std::string_view name) const;
  [[nodiscard]] RowSet all() const;
  /// Those of `rows` that meet the condition, and the others.
  [[nodiscard]] std::array<RowSet, 2> divide(const RowSet& rows, const RowCondition& condition) const;
  [[nodiscard]] RowSet meeting(RowSet rows, const std::vector<RowCondition>& conditions) const;
  /// The share of the candidate's rows that these stand for.
  [[nodiscard]] double share_of(const RowSet& rows) const;
};

/// Nothing if a run kept no rows for this gate.
std::optional<PooledRows> pool_rows(const Gate& gate, const Samples& samples);

/// The value that a condition would name for this cell: its text, or its number.
Value value_of_cell(const RecordColumn& column, double cell);

}  // namespace lodbench::runner
