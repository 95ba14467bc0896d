// What every workflow works with.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>

#include "runners/config/declarations.hpp"
#include "runners/config/fingerprints.hpp"
#include "runners/platform/system.hpp"
#include "runners/workflows/options.hpp"
#include "runners/workflows/run/cluster.hpp"
#include "runners/workflows/run/run_plan.hpp"

namespace lodbench::runner {

enum class ExitCode : std::uint8_t {
  pass = 0,
  fail = 1,
  bad_input = 2,
  inconclusive = 3,
  broken = 4,
  /// With --bisect, in place of the three above.
  cannot_tell = 125
};

struct Streams {
  std::ostream& out;
  std::ostream& err;
  Terminal out_terminal;
  Terminal err_terminal;
};
/// The process's own.
Streams standard_streams();

struct Session {
  Options options;
  Streams streams;
  Catalogue catalogue;
  Fingerprints fingerprints;
  /// A workflow does nothing but add to these, and report them, once there are any.
  Problems problems;
  /// Null for a process that works alone.
  Cluster* cluster = nullptr;
  /// Null until `run_settings` opens the one that --cache names.
  std::shared_ptr<TrialCache> cache;

  /// The number in `text`, checked against the declaration of a flag. Nothing, and a problem, if it is wrong.
  std::optional<double> number(const Parameter& flag, const std::string& text);

  [[nodiscard]] Vocabulary vocabulary() const;
  [[nodiscard]] std::size_t threads() const;
  /// The time limit counts from this call.
  [[nodiscard]] RunSettings run_settings();
  /// The same, for a workflow that keeps its trials' outputs.
  [[nodiscard]] RunSettings run_settings_with_outputs();
  /// What a result says of where it came from.
  [[nodiscard]] Record context() const;

  /// Reads and prepares the configs that the paths name. A folder stands for the configs in it.
  std::vector<PreparedPlan> load_plans();
  /// The same, and gives each plan its baseline.
  std::vector<PreparedPlan> load_plans_with_baselines();

  /// Refuses plans that would run other programs, unless --allow-commands was given.
  void require_permission(const std::vector<PreparedPlan>& plans);

  /// Replaces a file, and makes its folder if need be. False, with a problem, if it cannot.
  bool write(const std::filesystem::path& path, std::string_view content);

  /// Lists the problems on stderr, and returns `code`.
  ExitCode report_problems(ExitCode code = ExitCode::bad_input);
};

/// Calls `work` with a new session. An exception, or a stdout that cannot be written, gives a message and `broken`.
ExitCode in_session(const Scenarios& scenarios, const Streams& streams, Cluster* cluster,
                    const std::function<ExitCode(Session&)>& work);

/// Such as "lodbench 1.0.0".
std::string version_line();

/// An output folder stands for the result.json in it.
std::string result_file(const std::string& path);

}  // namespace lodbench::runner
