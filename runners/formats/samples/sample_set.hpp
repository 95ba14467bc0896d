// Reads samples from a file, whichever tool wrote it.
#pragma once

#include <optional>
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

  [[nodiscard]] bool ignores(std::string_view name) const;
  void complain(std::string place, std::string message) const {
    problems.add({file, std::move(place), std::move(message)});
  }
};

/// `text` is UTF-8. Its format, one of those in formats.hpp, is told from the content. Nothing if it has a problem.
std::optional<SampleSet> read_samples(std::string_view text, const SampleInput& input);
std::optional<SampleSet> read_sample_file(const SampleInput& input);

}  // namespace lodbench::runner
