// Turns each cell of a table into one byte, its bin, so that a tree can try every split of a column in one pass.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/src/stats/describe.hpp"

namespace lodbench::stats {

/// One column of one run. It owns nothing.
struct Cells {
  /// NaN stands for a cell that is missing.
  Sample values;
  /// Empty for numbers. For text, each value is an index into these, whose order means nothing.
  std::span<const std::string> labels;
};

/// The columns of one run: at least one, and all of one length.
using RunCells = std::vector<Cells>;

inline constexpr std::size_t most_bins = 256;
/// In every column, this bin holds the missing cells and nothing else.
inline constexpr std::uint8_t missing_bin = 0;

/// The bins of one column. Those of numbers are in rising order, and hold about as many cells each. Each of the 254
/// most common texts has a bin of its own, and all other texts share one.
class Bins {
 public:
  /// Fits them to that column of `runs`. It must hold text in all the runs or in none, apart from runs in which all of
  /// its cells are missing. The same goes for the cells that are given to `fill`.
  Bins(std::span<const RunCells> runs, std::size_t column);

  [[nodiscard]] bool is_text() const { return !bin_of_text_.empty(); }
  /// At most `most_bins`.
  [[nodiscard]] std::size_t count() const { return 2 + cuts_.size() + bin_of_text_.size(); }
  /// Writes the bin of cell i to `bins[i * stride]`.
  void fill(const Cells& cells, std::uint8_t* bins, std::size_t stride) const;

 private:
  /// The lowest number of each bin after the first.
  std::vector<double> cuts_;
  std::map<std::string, std::uint8_t> bin_of_text_;
};

/// Appends the bins of a run's cells to `bins`, row after row. There is one of `columns` for each of the run's.
void append_binned(std::span<const Bins> columns, const RunCells& run, std::vector<std::uint8_t>& bins);

}  // namespace lodbench::stats
