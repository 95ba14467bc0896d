// What the user asked for. Each workflow reads the options that apply to it; docs/commands.md describes them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runners/model/check.hpp"
#include "runners/model/plan.hpp"

namespace lodbench::runner {

/// Whose outputs a run keeps: those of failed trials and of the worst seeds, of all trials, or of none.
enum class Keep : std::uint8_t { failed, all, none };

inline constexpr std::uintmax_t usual_folder_limit_bytes = 1'000'000'000;

struct Options {
  /// The command line as it was typed, starting with the program. It is only ever quoted.
  Words arguments;

  /// What to read.
  Words paths;
  std::string scenario;
  /// Each is PATH=VALUE.
  Words overrides;
  std::optional<std::string> baseline;
  bool no_baseline = false;
  bool allow_changed_world = false;

  /// Where to write.
  std::optional<std::string> out;
  std::optional<std::string> to;
  std::optional<std::string> revision;
  std::optional<Keep> keep;
  std::uintmax_t keep_limit_bytes = usual_folder_limit_bytes;
  std::optional<std::string> cache;
  std::uintmax_t cache_limit_bytes = usual_folder_limit_bytes;

  /// What to run, and how.
  std::optional<std::size_t> point;
  std::vector<Seed> seeds;
  std::optional<std::string> seed_from;
  std::optional<Shard> shard;
  std::optional<std::size_t> threads;
  std::optional<double> time_limit_s;
  bool no_timing = false;
  bool no_replay = false;
  bool allow_commands = false;
  bool resume = false;
  Inconclusive inconclusive = Inconclusive::as_usual;
  /// Exit as `git bisect run` expects.
  bool bisect = false;

  /// How to gate saved samples.
  std::optional<double> rel;
  std::optional<double> abs;
  std::optional<std::string> gates;
  Words ignored;
  /// From the old name of a group or metric to the new.
  std::map<std::string, std::string> aliases;
  bool unpaired = false;
  /// Each file is the rows of one run, of which these select some.
  bool records = false;
  std::vector<std::pair<std::string, std::string>> where;
  std::size_t skip = 0;

  /// For `trace`.
  std::optional<std::string> variant;
  std::optional<Seed> seed;
  std::optional<double> every_s;
  std::optional<std::string> table;

  /// For `selfcheck`.
  std::optional<double> minutes;
  std::optional<double> seconds_per_run;

  /// For `hunt`.
  std::optional<std::size_t> trials;

  /// For `history report`.
  bool fail_on_step = false;

  /// Someone who names seeds wants to look into them.
  [[nodiscard]] Keep kept() const { return keep.value_or(seeds.empty() ? Keep::failed : Keep::all); }
};

}  // namespace lodbench::runner
