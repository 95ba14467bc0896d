// A reduction makes one number of a table of records, such as `p99(frame_ms)`. docs/records.md lists them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lodbench/records.hpp"

namespace lodbench::runner {

/// Says to the user what is wrong with a reduction or a column that they named.
struct RecordsError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Reduction {
  enum class Kind : std::uint8_t { mean, sd, min, max, sum, percentile, low, count, share };
  /// Such as `> 50`, or `== harbour`.
  struct Condition {
    std::string comparison;
    std::string text;
    /// Nothing if `text` is no number.
    std::optional<double> number;

    /// Whether a cell of this column meets it, for a cell that is not NaN.
    [[nodiscard]] std::function<bool(double cell)> test_for(const RecordColumn& column) const;
  };

  /// As it was written, which is the name of its metric.
  std::string name;
  Kind kind = Kind::mean;
  /// COLUMN or TABLE.COLUMN. A count may have a table's name instead, or nothing.
  std::string column;
  /// For a percentile or a low.
  double percent = 0;
  std::optional<Condition> condition;

  /// Whether it is 0 for no rows at all, rather than undefined.
  [[nodiscard]] bool adds_up() const { return kind == Kind::sum || kind == Kind::count; }
};

/// Whether the metric's name has the form NAME(...), whatever is inside.
bool looks_like_reduction(std::string_view metric);

/// Throws RecordsError, which says what is wrong and what would work.
Reduction parse_reduction(const std::string& metric);

/// Those that are not NaN.
std::vector<double> available_in(const std::vector<double>& values);

/// Of `values`, which are those of `column` in some rows, none of them NaN. Nothing if there are too few for it.
/// Throws RecordsError if the column holds text where numbers are needed.
std::optional<double> reduce(const Reduction& reduction, const RecordColumn& column, std::vector<double> values);

}  // namespace lodbench::runner
