// Reads samples from text, without the command line.
#pragma once

#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "runners/formats/samples/sample_set.hpp"

namespace lodbench::runner {

/// Throws if the text has a problem. `needed` is as in SampleInput.
inline SampleSet samples_in(const std::string& text,
                            const std::optional<std::set<std::string>>& needed = std::nullopt) {
  Problems problems;
  std::optional<SampleSet> set = read_samples(text, {.file = "t", .problems = problems, .needed = needed});
  if (!set) throw std::runtime_error(problems.listed()[0].text() + " in " + text);
  return std::move(*set);
}

/// The first problem, or nothing.
inline std::string problem_in(const std::string& text,
                              const std::optional<std::set<std::string>>& needed = std::nullopt) {
  Problems problems;
  return read_samples(text, {.file = "t", .problems = problems, .needed = needed}) ? "" : problems.listed()[0].text();
}

}  // namespace lodbench::runner
