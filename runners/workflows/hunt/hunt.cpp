// Property-based testing for simulations: search, shrink, and confirm on fresh seeds. docs/hunt.md gives the method.
#include <fmt/format.h>

#include <algorithm>

#include "runners/config/make_plan.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/model/gate_kind.hpp"
#include "runners/workflows/hunt/outcome.hpp"
#include "runners/workflows/hunt/search.hpp"
#include "runners/workflows/hunt/trial_prober.hpp"
#include "runners/workflows/output/conclude.hpp"
#include "runners/workflows/output/progress_display.hpp"
#include "runners/workflows/output/written_config.hpp"
#include "runners/workflows/run/repeat.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t usual_hunt_runs = 3000;
constexpr std::size_t fewest_worlds_hunted = 8;
constexpr std::size_t hunt_replay_bytes = 2'400'000;

/// The config with only the gates that a world's samples can fail by a margin or a limit, and without its baseline.
Config hunted_config(Config config) {
  std::erase_if(config.gates, [](const Gate& gate) {
    return gate.kind->judged != Judged::look_by_look && gate.kind->judged != Judged::on_any_seeds;
  });
  config.baseline_file.reset();
  config.baseline_gates.reset();
  return config;
}

ProbeSizes probe_sizes(const Config& config) {
  ProbeSizes sizes{.most = config.replicates.first};
  for (const Gate& gate : config.gates) sizes.first = std::max(sizes.first, gate.kind->fewest_runs);
  return sizes;
}

void check_huntable(const Config& config, const Sources& sources, std::size_t runs) {
  if (config.hunt_ranges.empty())
    config.source.complain("hunt", R"(this is missing; add "hunt": {"ranges": {PATH: [low, high]}})");
  if (config.gates.empty())
    config.source.complain(
        "gates", "a hunt needs a gate with a margin or a limit; it leaves out timings, exponents and t-tests");
  for (const HuntRange& range : config.hunt_ranges) {
    if (std::ranges::all_of(sources, [&range](const auto& source) { return source->ignores_parameter(range.path); }))
      config.source.complain(field_place("hunt.ranges", range.path),
                             "no variant uses this; put it in the command, in braces");
  }
  const std::size_t confirming = config.variants.size() * config.replicates.first;
  const std::size_t fewest =
      (confirming + fewest_worlds_hunted * config.variants.size() * probe_sizes(config).first) * 11 / 10;
  if (runs < fewest) {
    config.source.problems().add(
        {"--trials", "",
         fmt::format("{} runs are too few, as confirming a find takes {}; give at least {}, or lower the replicates",
                     runs, confirming, fewest)});
  }
}

class Hunt {
 public:
  Hunt(Session& session, const Config& config, RunSettings settings, std::filesystem::path found_file)
      : session_(session), config_(config), settings_(std::move(settings)), found_file_(std::move(found_file)) {
    settings_.observing.timing = false;
    settings_.observing.replay_bytes = hunt_replay_bytes;
  }

  /// Its logs last as long as this does.
  Result run() {
    Result result{.context = session_.context()};
    std::optional<Place> found;
    progress_.begin(fmt::format("{}: hunting, in up to {}", config_.name, counted(prober_.runs_left(), "run")), 1);
    while (!found && result.experiments.empty()) {
      const std::optional<std::size_t> suspect = search_.next_suspect();
      if (!suspect || !prober_.own_world()->trouble().failures.empty()) break;
      found = settle(*suspect, result);
    }
    progress_.end();
    if (result.experiments.empty() && prober_.own_world()) result.experiments = {*prober_.own_world()};
    std::ranges::move(coverage_in_words(space_, search_.visits(), prober_.runs(), found.has_value()),
                      std::back_inserter(result.warnings));
    result.hunt = hunt_record(space_, search_.visits(), found, prober_.runs());
    return result;
  }

  /// Whether it got as far as the worlds that are spread over the ranges.
  [[nodiscard]] bool has_covered_ranges() const { return std::ranges::any_of(search_.visits(), &Visit::is_spread); }

 private:
  /// Gives the place if it is confirmed. The result then has its experiment, as it does if the time ran out.
  std::optional<Place> settle(std::size_t suspect, Result& result) {
    const Place whole = search_.visits()[suspect].place;
    std::vector<Place> places{search_.shrunk(suspect)};
    if (space_.world_at(places[0]) != space_.world_at(whole)) places.push_back(whole);
    const double error = search_.visits()[suspect].reading.error;
    search_.close(suspect, {Reading::Outcome::doubtful, error});
    for (const Place& place : places) {
      if (prober_.runs_left() < config_.variants.size() * config_.replicates.first) break;
      const Config found = found_config(config_, space_.world_at(place), prober_.take_seeds(config_.replicates.max));
      std::vector<Experiment> experiments = confirm(found);
      if (experiments[0].verdict() >= Verdict::fail) {
        search_.close(suspect, {Reading::Outcome::failed, error});
        result.experiments = with_found_config(std::move(experiments), found, result.context);
        result.warnings.push_back(fmt::format("It fails with {}, also on fresh seeds. That world's config is {}",
                                              changes_in_words(space_, place), found_file_.string()));
        return place;
      }
      if (experiments[0].trouble().cut_short) {
        result.experiments = std::move(experiments);
        result.warnings.push_back(fmt::format("It seems to fail with {}, but there was no time left to confirm that.",
                                              changes_in_words(space_, place)));
        break;
      }
      if (&place == &places.back()) search_.close(suspect, {Reading::Outcome::held, worst_error(experiments[0])});
    }
    return std::nullopt;
  }

  /// A whole run of the config, as far as the runs that are left allow.
  std::vector<Experiment> confirm(Config found) {
    // The shares 1/2, 1/6, 1/12 and so on add up to 1, so the whole hunt keeps the config's chance of a false failure.
    ++confirmations_;
    found.error_rates.false_fail /= confirmations_ * (confirmations_ + 1);
    found.replicates.max = std::min(found.replicates.max, prober_.runs_left() / found.variants.size());
    confirmed_ = prepare(make_plan(std::move(found), session_.fingerprints), session_.catalogue);
    if (!session_.problems.empty()) throw std::runtime_error(session_.problems.listed()[0].text());
    TrialStore store;
    Progress quiet;
    std::vector<Experiment> experiments = run_plan(*confirmed_, settings_, store, quiet);
    prober_.add_runs(experiments[0].samples.seeds.size() * config_.variants.size());
    return experiments;
  }

  /// Writes the config, and gives the checks commands that run it.
  std::vector<Experiment> with_found_config(std::vector<Experiment> experiments, const Config& found,
                                            const Record& context) {
    session_.write(found_file_, to_json_text(found_document(found, found_file_.parent_path())));
    Plan plan = confirmed_->plan;
    plan.config.source = Source(found_file_.string(), session_.problems);
    const Options options{
        .arguments = session_.options.arguments, .no_timing = true, .allow_commands = session_.options.allow_commands};
    return with_repeat_commands(std::move(experiments), plan, options, context);
  }

  Session& session_;
  const Config& config_;
  RunSettings settings_;
  std::filesystem::path found_file_;
  ProgressDisplay progress_{session_.streams.err, session_.streams.err_terminal};
  HuntSpace space_{config_};
  TrialProber prober_{
      config_, space_, session_, settings_.resources, session_.options.trials.value_or(usual_hunt_runs), progress_};
  HuntSearch search_{space_, prober_, probe_sizes(config_), config_.seed};
  double confirmations_ = 0;
  std::optional<PreparedPlan> confirmed_;
};

/// A hunt in which nothing but the config's own world could be judged must not look like one that found no fault.
void check_covers_something(const Result& result, const Config& config) {
  const List& worlds = result.hunt["worlds"].items();
  const auto refused =
      std::ranges::count(worlds, Value("refused"), [](const Value& world) { return world["outcome"]; });
  if (result.verdict() != Verdict::none || static_cast<std::size_t>(refused) + 1 < worlds.size() || refused == 0)
    return;
  config.source.complain(
      "hunt.ranges",
      fmt::format(R"(no world in these ranges could be judged; narrow them, or add "whole": true to one of counts. {})",
                  result.warnings.back()));
}

}  // namespace

ExitCode hunt_command(Session& session) {
  const RunSettings settings = session.run_settings_with_outputs();
  const std::vector<PreparedPlan> plans = session.load_plans();
  session.require_permission(plans);
  if (plans.size() > 1) session.problems.add({session.options.paths[0], "", "this is a folder; name one config in it"});
  if (!session.problems.empty()) return session.report_problems();

  const Config config = hunted_config(plans[0].plan.config);
  check_huntable(config, plans[0].sources[0], session.options.trials.value_or(usual_hunt_runs));
  const std::filesystem::path folder = claim_output_folder(session, config.name + "-hunt");
  const std::filesystem::path found_file = folder / "found.json";
  if (!may_hold_written_config(found_file, found_config(config, {}, 0).name, config))
    session.problems.add(
        {found_file.string(), "",
         "this would be replaced, but is not what a hunt of this config wrote; move it, or choose another --out"});
  if (!session.problems.empty()) return session.report_problems();

  Hunt hunt(session, config, settings, found_file);
  Result result = hunt.run();
  // An earlier hunt's find would pass for this one's.
  if (std::error_code error; result.hunt["found"].is_null()) std::filesystem::remove(found_file, error);
  if (result.experiments.empty()) {
    session.streams.err << "The time limit came before the first world was judged.\n";
    return ExitCode::inconclusive;
  }
  if (session.problems.empty()) {
    check_covers_something(result, config);
    if (!session.problems.empty()) return session.report_problems();
  }
  const ExitCode code = conclude(session, result, folder);
  return code == ExitCode::pass && !hunt.has_covered_ranges() ? ExitCode::inconclusive : code;
}

}  // namespace lodbench::runner
