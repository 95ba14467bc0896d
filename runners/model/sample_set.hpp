// The samples in a file, whichever tool wrote it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

/// What the file's format declares a column to be. It is never guessed from a name that a user chose.
/// `time` is any measured cost, for which less is better, and `rate` is one for which more is.
enum class Sense : std::uint8_t { plain, time, rate, shown_only };

struct Column {
  std::string name;
  std::vector<double> values;
  Sense sense = Sense::plain;
  std::string unit;
  /// The table's heading, where that has more than the name.
  std::string heading;
  /// A unit that is not known, as the heading has it. Unlike in the name, its letter case counts.
  std::string symbol;
  /// From a column of units that may be meant for this metric or for another. It is never converted, only compared.
  std::string possible_unit;
  /// Only some releases of the tool write it, so a file may lack it.
  bool is_optional = false;
};

/// The runs of one thing: a benchmark, a command, or a variant in an experiment. Its columns are of one length.
struct Group {
  /// Empty if the file has only runs.
  std::string name;
  /// One for each run, all different; or none.
  std::vector<Seed> seeds;
  std::vector<Column> columns;

  [[nodiscard]] std::size_t runs() const { return columns.empty() ? seeds.size() : columns[0].values.size(); }
};

struct SampleSet {
  std::string file;
  std::vector<Group> groups;
  /// What the file says of the machine that it was made on, if anything.
  Record machine;
  /// Written by lodbench, whose runs stop at whichever look decides them.
  bool has_looks = false;
  /// The columns of text that were taken to name the groups, where the format leaves that open.
  Words grouped_by;
  /// What was not read, and what was assumed.
  Words notes;
};

/// Whether a heading in lower case says that its column only counts the runs.
inline bool is_run_number(std::string_view heading) {
  constexpr std::array<std::string_view, 7> words{"run",       "rep",   "replicate", "repetition",
                                                  "iteration", "trial", "index"};
  return std::ranges::find(words, heading) != words.end();
}

}  // namespace lodbench::runner
