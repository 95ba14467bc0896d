// A trial is one run of one variant on one seed, at one point of a sweep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lodbench/scenario.hpp"
#include "runners/model/extract.hpp"

namespace lodbench::runner {

/// For a trial that was another program.
struct TrialOrigin {
  std::string command;
  std::string stderr_end;
  /// A temporary file.
  std::string log;
};

/// Where the `{out}` folder of the launch with this log is held until the run ends, if it is held at all.
inline std::string outputs_beside(const std::string& log) {
  return log + ".out";
}

struct Trial {
  /// Numbers only, though not always finite.
  Record metrics;
  /// A rough figure, since other trials ran beside it. It sizes the timing pass, and is never gated.
  double elapsed_s = 0;
  /// Empty for the other seeds of a launch that failed as a whole, whose first seed tells why.
  std::optional<std::string> failure;
  TrialOrigin origin;
  /// Of a simulation, at its end.
  std::optional<std::uint64_t> state_hash;
  /// What was kept of its records, and what the user should know of them.
  Extracts extracts;
  Words notes;
  /// By TABLE.COLUMN, the cells that were not available, and were left out.
  std::map<std::string, std::size_t> missing_cells;
  /// Its metrics are known to hold measured times, such as frame times, which would differ on another day.
  bool measures_time = false;

  /// Whether it ran to its end, and gave finite numbers.
  [[nodiscard]] bool is_sound() const;
};

/// Seeds on which every variant is wanted at one point.
struct SeedRequest {
  /// The point's place in its plan.
  std::size_t point = 0;
  std::vector<Seed> seeds;
};

/// `first`, `first` + 1, and so on.
std::vector<Seed> seeds_from(Seed first, std::size_t count);

struct TrialFailure {
  std::string variant;
  Seed seed = 0;
  std::string message;
  TrialOrigin origin;
  /// The folder in which its outputs were kept, if they were.
  std::string outputs;
};

/// What kept trials from being run to their end.
struct Trouble {
  std::vector<TrialFailure> failures;
  /// The time limit was reached before all was done.
  bool cut_short = false;

  [[nodiscard]] bool any() const { return cut_short || !failures.empty(); }
  void add(const Trouble& more);
};

}  // namespace lodbench::runner
