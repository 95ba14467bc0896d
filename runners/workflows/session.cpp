#include "runners/workflows/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>

#include "core/support/hash.hpp"
#include "core/support/random.hpp"
#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/config/conform.hpp"
#include "runners/config/make_plan.hpp"
#include "runners/config/read_config.hpp"
#include "runners/formats/stored/baseline_json.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/model/paths.hpp"
#include "runners/platform/context.hpp"
#include "runners/platform/parallel.hpp"
#include "runners/trials/cache.hpp"
#include "runners/trials/external/external.hpp"
#include "runners/workflows/run/repeat.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_problems_shown = 100;

Words config_files(const Words& paths, Problems& problems) {
  Words files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) {
      files.push_back(path);
      continue;
    }
    Words inside;
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
      const std::string name = lower_case(entry.path().filename().string());
      const bool is_config = (name.ends_with(".json") || name.ends_with(".jsonc")) && !name.ends_with("schema.json");
      if (is_config && !name.starts_with('.')) inside.push_back(entry.path().string());
    }
    if (inside.empty())
      problems.add({path, "", "this folder holds no .json configs; name a config, or the folder that has them"});
    std::ranges::sort(inside);
    files.insert(files.end(), inside.begin(), inside.end());
  }
  return files;
}

/// Far from the small seeds that people choose, and from that of any other text.
Seed seed_from(const std::string& text) {
  return (Seed{1} << 40U) + (random_bits(Hash().add_bytes(text).value(), 0, 0, 0) >> 16U);
}

void warn_of_idle_overrides(const Config& config, const Words& overrides, std::ostream& err) {
  for (const std::string& override : overrides) {
    const std::string path = override.substr(0, override.find('='));
    const std::string parameter = path.starts_with("params.") ? path.substr(7) : path;
    std::string reason;
    if (config.points[0].find(parameter) != nullptr)
      reason = fmt::format("sweeps {0}, which overrides --set; use --set sweep.{0}=[...]", parameter);
    if (is_set_by_every_variant(config, parameter))
      reason = fmt::format("sets {0} in every variant, which overrides --set; use --set variants.N.params.{0}=...",
                           parameter);
    if (!reason.empty()) err << printable(fmt::format("warning: {} {}", config.source.file(), reason)) << '\n';
  }
}

}  // namespace

Streams standard_streams() {
  return {std::cout, std::cerr, stdout_terminal(), stderr_terminal()};
}

ExitCode in_session(const Scenarios& scenarios, const Streams& streams, Cluster* cluster,
                    const std::function<ExitCode(Session&)>& work) {
  prepare_process();
  std::optional<Session> session;
  ExitCode code = ExitCode::broken;
  try {
    code = work(session.emplace(Session{.streams = streams, .catalogue = Catalogue(scenarios), .cluster = cluster}));
    if (!streams.out.flush()) {
      streams.err << "lodbench: could not write to stdout\n";
      code = ExitCode::broken;
    }
  } catch (const std::bad_alloc&) {
    streams.err << "lodbench: out of memory; use a smaller world or fewer points\n";
  } catch (const std::exception& error) {
    streams.err << "lodbench: " << printable(error.what()) << '\n';
  }
  if (!session) return code;
  for (const std::string& line : session->cache ? session->cache->finish() : Words())
    streams.err << printable(line) << '\n';
  return session->options.bisect && code > ExitCode::fail ? ExitCode::cannot_tell : code;
}

std::string version_line() {
  return "lodbench " + lodbench_version();
}

std::optional<double> Session::number(const Parameter& flag, const std::string& text) {
  const std::optional<double> parsed = parse_number(text);
  return conform(flag, parsed ? Value(*parsed) : Value(text), "", Source(flag.name, problems)).optional_number();
}

Vocabulary Session::vocabulary() const {
  return {catalogue.infos(), gate_kinds()};
}

std::size_t Session::threads() const {
  return options.threads.value_or(available_threads());
}

RunSettings Session::run_settings() {
  if (options.cache && !cache) {
    std::error_code error;
    if (std::filesystem::exists(*options.cache, error) && !std::filesystem::is_directory(*options.cache, error))
      problems.add({"--cache", "", fmt::format("{} is no folder; name one, which need not exist yet", *options.cache)});
    cache = std::make_shared<TrialCache>(*options.cache, options.cache_limit_bytes);
  }
  RunSettings settings{.resources = {.threads = threads(), .cache = cache},
                       .observing = {.timing = !options.no_timing, .machine = machine_of(describe_context("", 1))}};
  if (options.time_limit_s) settings.resources.deadline.at_s = wall_clock_s() + *options.time_limit_s;
  return settings;
}

RunSettings Session::run_settings_with_outputs() {
  RunSettings settings = run_settings();
  if (options.kept() != Keep::none)
    settings.resources.output_room = std::make_shared<OutputRoom>(options.keep_limit_bytes);
  return settings;
}

Record Session::context() const {
  Record context = describe_context(options.revision.value_or(""), threads());
  // Shards and resumed runs must agree on their revision, so a commit that was only found has a key of its own.
  if (const std::string commit = context["revision"].is_null() ? commit_around(options.paths[0]) : ""; !commit.empty())
    context.append("commit", commit);
  return context;
}

void Session::require_permission(const std::vector<PreparedPlan>& plans) {
  for (const auto& [plan, sources] : plans) {
    if (plan.config.scenario->name != external_name || options.allow_commands) continue;
    problems.add({plan.config.source.file(), "",
                  "this config runs other programs with your rights; read its commands, then pass --allow-commands"});
  }
}

bool Session::write(const std::filesystem::path& path, std::string_view content) {
  try {
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
    replace_file(std::filesystem::is_symlink(path) ? std::filesystem::weakly_canonical(path) : path, content);
    return true;
  } catch (const std::runtime_error& error) {
    problems.add({path.string(), "", fmt::format("could not be written ({})", error.what())});
    return false;
  }
}

std::string result_file(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error) ? (std::filesystem::path(path) / "result.json").string() : path;
}

std::vector<PreparedPlan> Session::load_plans() {
  std::vector<PreparedPlan> plans;
  for (const std::string& file : config_files(options.paths, problems)) {
    std::optional<Config> config = read_config(file, options.overrides, vocabulary(), problems);
    if (!config) continue;
    if (options.seed_from) config->seed = seed_from(*options.seed_from);
    warn_of_idle_overrides(*config, options.overrides, streams.err);
    plans.push_back(prepare(make_plan(std::move(*config), fingerprints, options.point), catalogue));
  }
  return plans;
}

std::vector<PreparedPlan> Session::load_plans_with_baselines() {
  std::vector<PreparedPlan> plans = load_plans();
  std::map<std::string, std::optional<Baseline>> baselines;
  for (auto& [plan, sources] : plans) {
    std::optional<std::string>& path = plan.config.baseline_file;
    std::error_code error;
    if (path) path = std::filesystem::proximate(*path, error).string();
    if (options.baseline) path = options.baseline;
    if (options.no_baseline) path.reset();
    if (!path || plan.config.variants.empty()) continue;

    plan.config.allows_changed_world = plan.config.allows_changed_world || options.allow_changed_world;
    const Source file(*path, problems);
    const std::string remedy = accept_command_for(options, plan.config);
    if (!std::filesystem::exists(*path, error)) {
      file.complain("", "there is no such baseline; to make it, run: " + remedy);
      continue;
    }
    if (!baselines.contains(*path)) baselines[*path] = read_baseline(*path, problems);
    if (const std::optional<Baseline>& baseline = baselines[*path])
      plan = with_baseline(std::move(plan), *baseline, fingerprints, file, remedy);
  }
  return plans;
}

ExitCode Session::report_problems(ExitCode code) {
  const std::vector<Problem>& listed = problems.listed();
  for (std::size_t i = 0; i < std::min(listed.size(), most_problems_shown); ++i)
    streams.err << printable(listed[i].text()) << '\n';
  if (listed.size() > most_problems_shown)
    streams.err << fmt::format("... and {} more\n", listed.size() - most_problems_shown);
  return code;
}

}  // namespace lodbench::runner
