// The samples in a file, whichever tool wrote it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"
#include "lodbench/value.hpp"

namespace lodbench::runner {

/// What the file's format declares a column to be. It is never guessed from a name that a user chose.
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
  /// What was not read.
  Words notes;
};

}  // namespace lodbench::runner
