// What every command works with.
#pragma once

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>

#include "runners/platform/system.hpp"
#include "runners/workflows/run/cluster.hpp"

namespace lodbench::runner {

enum class ExitCode : std::uint8_t { pass = 0, fail = 1, bad_input = 2, inconclusive = 3, broken = 4 };

/// The command line, as typed. Numbers are still text, since CLI11 would take -1, 010 and nan for counts.
struct Options {
  /// All of them, starting with the program.
  Words arguments;

  Words paths;
  Words overrides;
  std::string scenario;
  std::optional<std::string> out;
  std::optional<std::string> threads;
  std::optional<std::string> inconclusive;
  std::optional<std::string> seed_from;
  std::optional<std::string> revision;
  std::optional<std::string> point;
  std::optional<std::string> seeds;
  std::optional<std::string> seed;
  std::optional<std::string> variant;
  std::optional<std::string> every;
  std::optional<std::string> baseline;
  std::optional<std::string> time_limit;
  std::optional<std::string> to;
  std::optional<std::string> rel;
  std::optional<std::string> abs;
  std::optional<std::string> gates;
  std::optional<std::string> minutes;
  std::optional<std::string> seconds_per_run;
  std::optional<std::string> shard;
  Words ignored;
  Words aliases;
  bool no_timing = false;
  bool no_baseline = false;
  bool allow_commands = false;
  bool unpaired = false;
  bool no_replay = false;
  bool resume = false;
};

struct Streams {
  std::ostream& out;
  std::ostream& err;
  Terminal out_terminal;
  Terminal err_terminal;
};

struct Session {
  Options options;
  Streams streams;
  Catalogue catalogue;
  Problems problems;
  /// Null for a process that works alone.
  Cluster* cluster = nullptr;

  /// The value of a flag, checked against its declaration. Nothing if it was not given, or is wrong.
  std::optional<double> number(const Parameter& flag, const std::optional<std::string>& text);
  std::optional<std::size_t> count(const Parameter& flag, const std::optional<std::string>& text);
  std::size_t threads();
  [[nodiscard]] Inconclusive inconclusive() const;
  /// The time limit counts from this call.
  RunSettings run_settings();

  /// Reads and prepares the configs that the paths name. A folder stands for the configs in it.
  std::vector<Plan> load_plans();

  /// Refuses plans that would run other programs, unless --allow-commands was given.
  void require_permission(const std::vector<Plan>& plans);

  /// Replaces a file, and makes its folder if need be. False, with a problem, if it cannot.
  bool write(const std::filesystem::path& path, std::string_view content);

  /// Lists the problems on stderr, and returns `code`.
  ExitCode report_problems(ExitCode code = ExitCode::bad_input);
};

/// An output folder stands for the result.json in it.
std::string result_file(const std::string& path);

}  // namespace lodbench::runner
