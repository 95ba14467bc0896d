// What the user asked for. Each workflow reads the options that apply to it; docs/commands.md describes them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runners/model/check.hpp"
#include "runners/model/plan.hpp"

namespace lodbench::runner {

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

  /// Where to write.
  std::optional<std::string> out;
  std::optional<std::string> to;
  std::optional<std::string> revision;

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
};

}  // namespace lodbench::runner
