// What to ask of a set of rows, to see whether the trouble of a failed check lies in them.
#pragma once

#include "runners/gates/explain/pooled_rows.hpp"

namespace lodbench::runner {

struct Question {
  enum class Kind : std::uint8_t {
    /// Is the mean of a column different in these rows?
    mean,
    /// Do more of them, or fewer, meet a condition?
    rate,
    /// Do they add up to something else in a run?
    total,
    /// Are they a different share of all rows?
    share
  };

  Kind kind = Kind::mean;
  /// The column, the condition or the reduction, for the text.
  std::string subject;
  /// What each pooled row counts as. One with NaN is left out.
  std::vector<double> values;
  /// The column that they come from, if any. It is no explanation of itself.
  const RecordColumn* source = nullptr;
  /// 1 if only a higher answer for the candidate would explain the failure, -1 if only a lower one, and 0 if either.
  double direction = 0;
  /// Stands in for the reference's answer where there is no reference.
  double level = 0;
  /// The only columns that may select the rows. If there are none, any may.
  std::vector<const RecordColumn*> selectors;

  /// Whether the answer grows with the number of rows.
  [[nodiscard]] bool adds_up() const { return kind == Kind::total || kind == Kind::share; }
};

/// In rounds, the most direct first. A later round is asked only if the earlier ones found nothing.
std::vector<std::vector<Question>> questions_for(const Check& check, const PooledRows& rows);

}  // namespace lodbench::runner
