// Looks for a world that seems to fail, and shrinks it. Neither proves anything, since they pick from many noisy
// readings; only a whole run on fresh seeds does. They know worlds only as places, and run nothing themselves.
#pragma once

#include "runners/workflows/hunt/proposals.hpp"

namespace lodbench::runner {

/// The seeds of a world's first probe, and the most that a later one may have.
struct ProbeSizes {
  std::size_t first = 2;
  std::size_t most = 64;
};

class HuntSearch {
 public:
  /// `space` and `prober` must outlast this.
  HuntSearch(const HuntSpace& space, Prober& prober, ProbeSizes sizes, Seed seed)
      : space_(space), prober_(prober), sizes_(sizes), proposer_(space, seed) {}

  /// Goes on until a world fails, and gives its place among the visits. Nothing once the seeds are spent. The first
  /// world that it tries is the config's own.
  std::optional<std::size_t> next_suspect();

  /// The place with as many of the config's own values as can be, and the others moved towards them, at which the
  /// suspect still fails clearly.
  Place shrunk(std::size_t suspect);

  /// Gives a suspect what a whole run made of it. It is not probed again.
  void close(std::size_t suspect, Reading reading);

  [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }

 private:
  [[nodiscard]] std::size_t next_size(const Visit& visit) const;
  /// The doubtful world that most deserves more seeds, if any does.
  [[nodiscard]] std::optional<std::size_t> most_doubtful() const;
  /// False if nothing could be run.
  bool run_batch();

  const HuntSpace& space_;
  Prober& prober_;
  ProbeSizes sizes_;
  Proposer proposer_;
  std::vector<Visit> visits_;
  std::size_t seeds_on_second_looks_ = 0;
};

}  // namespace lodbench::runner
