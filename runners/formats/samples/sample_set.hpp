// Reads samples from a file, whichever tool wrote it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "core/support/text/words.hpp"
#include "lodbench/problems.hpp"
#include "runners/model/sample_set.hpp"

namespace lodbench::runner {

struct SampleInput {
  std::string file;
  /// Metrics and groups to leave out, in any letter case.
  Words ignored;
  Problems& problems;
  /// NaN and infinity are left for the caller to object to, and nobody will read the notes.
  bool is_from_child = false;
  /// The metrics that the caller cannot do without, in lower case; by default, all. A fault in the values of any other
  /// is no problem: that metric is left out, with a note.
  std::optional<std::set<std::string>> needed = std::nullopt;

  [[nodiscard]] bool ignores(std::string_view name) const;
  [[nodiscard]] bool needs(std::string_view metric) const { return !needed || needed->contains(lower_case(metric)); }
  void complain(std::string place, std::string message) const {
    problems.add({file, std::move(place), std::move(message)});
  }
};

/// `text` is UTF-8. Its format, one of those in formats.hpp, is told from the content. Nothing if it has a problem.
std::optional<SampleSet> read_samples(std::string_view text, const SampleInput& input);
std::optional<SampleSet> read_sample_file(const SampleInput& input);

}  // namespace lodbench::runner
