// A file with a JSON line for each run, and the series in it. docs/history.md describes both.
#pragma once

#include <filesystem>

#include "core/src/stats/steps.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

inline constexpr std::string_view history_format = "lodbench-history";
inline constexpr int history_format_version = 1;

/// Safe beside other processes that do the same. Returns false if the run is there already. A file that is no history
/// is a problem, and a failed write throws std::runtime_error.
bool add_to_history(const Result& result, const std::filesystem::path& file, Problems& problems);

struct PastRun {
  std::string time;
  std::string revision;
  std::string verdict;
};

/// One quantity of one variant in one world, and for a timing on one machine.
struct Trend {
  std::string experiment;
  std::string variant;
  std::string quantity;
  /// Empty unless it is a timing.
  std::string machine;
  /// It is gated, or is a timing.
  bool is_prominent = false;
  /// Indices of the runs that have it, and its mean in each.
  std::vector<std::size_t> runs;
  std::vector<double> values;
  std::vector<stats::Step> steps;
};

struct History {
  /// By time.
  std::vector<PastRun> runs;
  std::vector<Trend> trends;
  /// Of lines that could not be read.
  Words warnings;
};

std::optional<History> read_history(const std::string& file, Problems& problems);

}  // namespace lodbench::runner
