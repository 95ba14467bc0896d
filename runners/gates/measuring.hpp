// What the kinds of gate on samples share: finding the values that a gate names, and comparing them.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "runners/model/check.hpp"
#include "runners/model/samples.hpp"

namespace lodbench::runner {

/// The values of a gate's metric. They point into the samples.
struct GatedValues {
  GatedValues(const Gate& gate, const Samples& samples);

  /// Why they cannot be judged, such as a NaN or too few runs. Nothing below may be used then: runs are never dropped.
  std::optional<std::string> flaw;
  stats::Sample candidate;
  /// Empty if the gate compares nothing.
  stats::Sample reference;
  /// Empty if the runs are not paired.
  std::span<const Seed> seeds;

  /// The runs of the side that has fewer.
  [[nodiscard]] std::size_t count() const { return std::min(candidate.size(), reference.size()); }
  [[nodiscard]] stats::Pairing pairing() const {
    return seeds.empty() ? stats::Pairing::welch : stats::Pairing::paired;
  }
  [[nodiscard]] Comparison compare(double confidence) const;

  /// The places of the few runs with the highest `badness`, of those where it is positive; and their seeds, if any.
  [[nodiscard]] std::vector<std::size_t> worst_runs(const std::function<double(std::size_t run)>& badness) const;
  [[nodiscard]] std::vector<Seed> worst_seeds(const std::function<double(std::size_t run)>& badness) const;
  /// The seeds that differ most in the direction that a gate with these sides objects to.
  [[nodiscard]] std::vector<Seed> most_different_seeds(stats::Sides sides) const;
};

/// The check with the verdict `error`, and the cause as its note.
Check in_error(Check check, std::string cause);

}  // namespace lodbench::runner
