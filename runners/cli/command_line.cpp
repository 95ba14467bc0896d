// The grammar of the command line. CLI11 stays in this file, because it is slow to compile.
#include "runners/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "core/support/text/encoding.hpp"
#include "lodbench/runner.hpp"
#include "runners/cli/flags.hpp"
#include "runners/workflows/workflows.hpp"

namespace lodbench::runner {
namespace {

using Command = ExitCode (*)(Session&);

class Grammar {
 public:
  explicit Grammar(Options& options) : options_(options) {
    app_.set_version_flag("--version", version_line());
    app_.require_subcommand(0, 1);
    // On Windows CLI11 would take a path that starts with a slash for a flag.
    app_.allow_windows_style_options(false);
    app_.footer(
        "Exit codes: 0 pass, 1 a gate failed, 2 bad usage or input, 3 inconclusive, 4 a trial or a write failed.");
    add_run();
    add_merge_and_report();
    add_history();
    add_compare();
    add("accept", accept_command, "Make a result the baseline", "accept results/runs/city --to baselines/city.json");
    one_result();
    option("--to", "FILE", options_.to, "The baseline to write or update")->required();
    add_tune();
    add_hunt();
    add_selfcheck();
    add("calibrate", calibrate_command, "Measure what a scenario's work takes on this machine",
        "calibrate market.json --to costs.json");
    one_config("CONFIG", "A config, whose variants are timed");
    option("--to", "FILE", options_.to, "The file of costs to write")->required();
    option("--point", "N", flags_.point, "The point of the sweep, counted from 0");
    add_trace();
    add("list", list_command, "List the scenarios", "list");
    add("describe", describe_command, "Show a scenario's parameters, methods and metrics", "describe traffic");
    scenario();
    add("init", init_command, "Print a config to start from", "init traffic --set network=town.osm.pbf > town.json");
    scenario();
    overrides();
    add("validate", validate_command, "Check configs and the files that they name, without simulating",
        "validate configs/gates");
    configs();
    baseline_options();
    current_->add_flag("--allow-commands", options_.allow_commands,
                       "Taken so that the flags of run fit; nothing is run");
    add("schema", schema_command, "Print the JSON Schema of a config", "schema > lodbench.schema.json");
  }

  CLI::App& app() { return app_; }
  [[nodiscard]] const TypedFlags& flags() const { return flags_; }

  /// Null if none was given.
  [[nodiscard]] Command chosen() const {
    const CLI::App* command = &app_;
    while (!command->get_subcommands().empty()) command = command->get_subcommands()[0];
    return commands_.contains(command) ? commands_.at(command) : nullptr;
  }

  [[nodiscard]] Words command_names() const {
    Words names;
    for (const CLI::App* command : app_.get_subcommands({})) names.push_back(command->get_name());
    return names;
  }

 private:
  void add_run() {
    add("run", run_command, "Run configs and gate them", "run city.json --set cars=800 --out results/city");
    configs();
    verdict_options();
    simulation_options();
    no_timing();
    baseline_options();
    keep_options();
    bisect();
    option("--point", "N", flags_.point, "Run only this point of the sweep, counted from 0");
    option("--seeds", "N,N,...", flags_.seeds, "Run only these seeds and show their metrics, without gates");
    option("--shard", "I/N", flags_.shard, "Run part I of N, counted from 0, for \"merge\" to judge");
    current_->add_flag("--resume", options_.resume, "Keep the trials that an interrupted run in --out finished");
    current_->add_flag("--no-replay", options_.no_replay, "Record no replay and no figures for report.html");
  }

  void add_merge_and_report() {
    add("merge", merge_command, "Join the shards of a run, and gate it", "merge shard-0 shard-1 --out results/city");
    current_->add_option("DIR", options_.paths, "The shards' folders, or a folder of them")->required();
    option("--out", "DIR", options_.out, "Where the reports go; results/runs/merged by default");
    inconclusive();
    add("report", report_command, "Write the reports of a saved result again", "report results/runs/city");
    one_result();
    option("--out", "DIR", options_.out, "Where the reports go; beside the result by default");
    inconclusive();
  }

  void add_history() {
    CLI::App* history = app_.add_subcommand("history", "Keep nightly results, and find steps in them");
    history->require_subcommand(1);
    history->footer("Example: lodbench history add results/runs/nightly --to history.jsonl");
    add("add", history_add_command, "Append a result to a history",
        "history add results/runs/nightly --to history.jsonl", history);
    one_result();
    option("--to", "FILE", options_.to, "The history to start or extend")->required();
    add("report", history_report_command, "Find steps, and draw the trends", "history report history.jsonl --out site",
        history);
    current_->add_option("FILE", options_.paths, "A history")->required()->expected(1);
    option("--out", "DIR", options_.out, "Where history.html goes; results/runs/history by default");
    current_->add_flag("--fail-on-step", options_.fail_on_step,
                       "Exit with 1 if the latest run shows a new step in a gated metric, or a slowdown");
  }

  void add_compare() {
    add("compare", compare_command, "Gate two saved results, sample files or sets of captures",
        "compare old.csv new.csv --rel 0.02");
    current_
        ->add_option("OLD_AND_NEW", options_.paths,
                     "Results, tables of runs, benchmark tools' files, captures, or folders of captures")
        ->required()
        ->expected(2);
    verdict_options();
    sample_options();
    bisect();
    repeated("--alias", "OLD=NEW", flags_.aliases, "Match a benchmark or metric that was renamed");
    current_->add_flag("--unpaired", options_.unpaired, "Use Welch's test whatever the seeds are");
    current_->add_flag("--records", options_.records, "Each table is the rows of one run, as a capture is");
    repeated("--where", "COLUMN=VALUE", flags_.where, "Keep only the records that have this value");
    option("--skip", "ROWS", flags_.skip, "Leave out the first records of each run, such as a warm-up");
  }

  void add_tune() {
    add("tune", tune_command, "Find the cheapest settings that pass", "tune city.json --to city.tuned.json");
    one_config("CONFIG", "A config with a \"tune\" key");
    verdict_options();
    simulation_options();
    no_timing();
    option("--to", "FILE", options_.to, "Where the tuned config goes; tuned.json among the reports by default");
  }

  void add_hunt() {
    add("hunt", hunt_command, "Search for a world in which the gates fail", "hunt city.json --trials 3000");
    one_config("CONFIG", "A config with a \"hunt\" key");
    option("--out", "DIR", options_.out, "Where the reports and found.json go; results/runs/NAME-hunt by default");
    revision();
    simulation_options();
    keep_options();
    option("--trials", "N", flags_.trials, "The most runs, of all variants together; 3000 by default");
  }

  void add_selfcheck() {
    add("selfcheck", selfcheck_command, "Measure what the gates can prove", "selfcheck city.json --minutes 10");
    one_config("FILE", "A config, a result or a sample file");
    simulation_options();
    sample_options();
    option("--minutes", "N", flags_.minutes, "The time that CI may spend on the fidelity pass; 5 by default");
    option("--seconds-per-run", "S", flags_.seconds_per_run, "What one run costs, for samples that do not say");
    option("--out", "DIR", options_.out, "Also write selfcheck.json there");
  }

  void add_trace() {
    add("trace", trace_command, "Print one trial as JSON Lines, a frame a line",
        "trace city.json --variant full --every 1");
    one_config("CONFIG", "A config");
    threads();
    option("--variant", "NAME", options_.variant, "The variant; the first by default");
    option("--seed", "N", flags_.seed, "The seed; the config's first by default");
    option("--point", "N", flags_.point, "The point of the sweep, counted from 0");
    option("--every", "SECONDS", flags_.every, "Simulated time between frames; one step by default");
    option("--records", "TABLE", options_.table, "Print this table of records as CSV instead");
  }

  void add(const std::string& name, Command command, const std::string& help, const std::string& example,
           CLI::App* parent = nullptr) {
    current_ = (parent != nullptr ? parent : &app_)->add_subcommand(name, help);
    current_->footer("Example: lodbench " + example);
    commands_[current_] = command;
  }

  CLI::Option* option(const std::string& name, const std::string& type, std::optional<std::string>& target,
                      const std::string& help) {
    // An unset variable in a pipeline gives an empty value. Only the revision can do without one.
    const auto is_given = [name](const std::string& text) -> std::string {
      return text.empty() && name != "--revision" ? "this is empty; give a value, or leave the flag out" : "";
    };
    const auto keep = [&target](const std::string& text) { target = text; };
    return current_->add_option_function<std::string>(name, keep, help)->type_name(type)->check(is_given);
  }

  void one_result() {
    current_->add_option("RESULT", options_.paths, "A result.json, or its folder")->required()->expected(1);
  }
  void inconclusive() {
    option("--inconclusive", "", flags_.inconclusive,
           "Count an inconclusive check, a timing too, as a pass or a failure")
        ->check(CLI::IsMember({"pass", "fail"}));
  }
  void scenario() { current_->add_option("SCENARIO", options_.scenario, "A name from `list`")->required(); }
  void threads() { option("--threads", "N", flags_.threads, "Threads to use; one for each processor by default"); }

  void repeated(const std::string& name, const std::string& type, Words& target, const std::string& help) {
    current_->add_option(name, target, help)->type_name(type)->allow_extra_args(false);
  }

  void overrides() {
    repeated("--set", "PATH=VALUE", options_.overrides,
             "Edit the config first, as in params.cars=800 or just cars=800");
  }
  void no_timing() {
    current_->add_flag("--no-timing", options_.no_timing, "Skip the timing pass, and with it the speedup gates");
  }
  void allow_commands() {
    current_->add_flag("--allow-commands", options_.allow_commands, "Let an \"external\" config run its programs");
  }

  void one_config(const std::string& name, const std::string& help) {
    current_->add_option(name, options_.paths, help)->required()->expected(1);
    overrides();
  }

  void simulation_options() {
    threads();
    allow_commands();
    option("--seed-from", "TEXT", options_.seed_from, "Start from a fresh seed, made from a date or a build number");
    option("--time-limit", "SECONDS", flags_.time_limit, "Stop after this long");
    CLI::Option* cache = option("--cache", "DIR", options_.cache, "Reuse the trials there, and add the new ones");
    option("--cache-limit", "MB", flags_.cache_limit, "The most that the cache may hold; 1000 by default")
        ->needs(cache);
  }

  void keep_options() {
    option("--keep", "", flags_.keep,
           "Whose {out} folders to keep; by default those of failed trials and of the worst seeds")
        ->check(CLI::IsMember({"failed", "all", "none"}));
    option("--keep-limit", "MB", flags_.keep_limit, "The most to keep of them; 1000 by default");
  }

  void bisect() {
    current_->add_flag("--bisect", options_.bisect, "Exit with 0, 1, or 125 where it cannot tell, for git bisect run");
  }

  void revision() { option("--revision", "TEXT", options_.revision, "The revision under test, for the record"); }

  void baseline_options() {
    CLI::Option* file =
        option("--baseline", "FILE", options_.baseline, "Also check for drift from this accepted result");
    current_->add_flag("--no-baseline", options_.no_baseline, "Leave out the config's baseline")->excludes(file);
    current_->add_flag("--allow-changed-world", options_.allow_changed_world,
                       "Compare with the baseline though a map or a parameter has changed");
  }

  void sample_options() {
    option("--rel", "X", flags_.rel, "The margin as a share of the old mean; 0.05 unless --abs is given");
    option("--abs", "X", flags_.abs, "The margin in each metric's own unit, added to --rel");
    option("--gates", "FILE", options_.gates, "Gates for each metric, written as in a config");
    repeated("--ignore", "NAME", options_.ignored, "Leave out a metric or a benchmark");
  }

  void configs() {
    current_->add_option("CONFIG", options_.paths, "Configs, or folders of them")->required();
    overrides();
  }

  void verdict_options() {
    option("--out", "DIR", options_.out, "Where the reports go; results/runs/NAME by default");
    inconclusive();
    revision();
  }

  Options& options_;
  TypedFlags flags_;
  CLI::App app_{"Is the cheap simulation still as good as the full one, and how much cheaper is it?", "lodbench"};
  CLI::App* current_ = nullptr;
  std::map<const CLI::App*, Command> commands_;
};

std::string parse_complaint(Grammar& grammar, const std::string& first_argument, const CLI::ParseError& error) {
  if (grammar.app().get_subcommands().empty() && !first_argument.starts_with('-'))
    return "unknown command \"" + first_argument + "\"; " + suggestion(first_argument, grammar.command_names());
  // The value of an unknown flag is taken for one more path, and the parser would complain of that.
  const Words unknown = grammar.app().remaining(true);
  const auto flag =
      std::ranges::find_if(unknown, [](const std::string& word) { return word.starts_with("--") && word != "--"; });
  return (flag != unknown.end() ? "this command has no flag " + *flag : error.what()) + "; see --help";
}

ExitCode parse_and_run(const Words& arguments, Session& session) {
  const Streams& streams = session.streams;
  session.options.arguments = arguments;
  Grammar grammar(session.options);
  // A mistake in the other arguments must not mark a commit as bad.
  session.options.bisect = std::ranges::count(arguments, "--bisect") > 0;
  try {
    grammar.app().parse(Words(arguments.rbegin(), arguments.rend() - 1));
  } catch (const CLI::Success& request) {
    grammar.app().exit(request, streams.out, streams.err);
    return ExitCode::pass;
  } catch (const CLI::ParseError& error) {
    streams.err << "lodbench: " << printable(parse_complaint(grammar, arguments[1], error)) << '\n';
    return ExitCode::bad_input;
  }
  read_flags(grammar.flags(), session);
  if (const Command command = grammar.chosen()) return command(session);
  streams.err << grammar.app().help();
  return ExitCode::bad_input;
}

}  // namespace

ExitCode run_command_line(const Words& arguments, const Scenarios& scenarios, const Streams& streams,
                          Cluster* cluster) {
  return in_session(scenarios, streams, cluster,
                    [&arguments](Session& session) { return parse_and_run(arguments, session); });
}

}  // namespace lodbench::runner

int lodbench::runner_main(int argc, const char* const* argv, const Scenarios& scenarios) {
  return static_cast<int>(runner::run_command_line({argv, argv + argc}, scenarios, runner::standard_streams()));
}
