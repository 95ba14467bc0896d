// The grammar of the command line. CLI11 stays in this file, because it is slow to compile.
#include <CLI/CLI.hpp>
#include <iostream>
#include <map>

#include "lodbench/runner.hpp"
#include "runners/cli/commands.hpp"
#include "runners/execute/context.hpp"
#include "runners/text/encoding.hpp"

namespace lodbench::runner {
namespace {

using Command = ExitCode (*)(Session&);

class Grammar {
 public:
  explicit Grammar(Options& options) : options_(options) {
    app_.set_version_flag("--version", "lodbench " + lodbench_version());
    app_.require_subcommand(0, 1);
    app_.footer(
        "Exit codes: 0 pass, 1 a gate failed, 2 bad usage or input, 3 inconclusive, 4 a trial or a write failed.");
    add_run();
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
    add("schema", schema_command, "Print the JSON Schema of a config", "schema > lodbench.schema.json");
  }

  CLI::App& app() { return app_; }

  /// Null if none was given.
  [[nodiscard]] Command chosen() const {
    return app_.get_subcommands().empty() ? nullptr : commands_.at(app_.get_subcommands()[0]->get_name());
  }

  [[nodiscard]] Words command_names() const {
    Words names;
    for (const auto& [name, command] : commands_) names.push_back(name);
    return names;
  }

 private:
  void add_run() {
    add("run", run_command, "Run configs and gate them", "run city.json --set cars=800 --out results/city");
    configs();
    verdict_options();
    threads();
    current_->add_flag("--no-timing", options_.no_timing, "Skip the timing pass, and with it the speedup gates");
    option("--seed-from", "TEXT", options_.seed_from, "Start from a fresh seed, made from a date or a build number");
    option("--revision", "TEXT", options_.revision, "The revision under test, for the record");
    option("--point", "N", options_.point, "Run only this point of the sweep, counted from 0");
    option("--seeds", "N,N,...", options_.seeds, "Run only these seeds and show their metrics, without gates");
  }

  void add_trace() {
    add("trace", trace_command, "Print one trial as JSON Lines, a frame a line",
        "trace city.json --variant full --every 1");
    current_->add_option("CONFIG", options_.paths, "A config")->required()->expected(1);
    overrides();
    threads();
    option("--variant", "NAME", options_.variant, "The variant; the first by default");
    option("--seed", "N", options_.seed, "The seed; the config's first by default");
    option("--point", "N", options_.point, "The point of the sweep, counted from 0");
    option("--every", "SECONDS", options_.every, "Simulated time between frames; one step by default");
  }

  void add(const std::string& name, Command command, const std::string& help, const std::string& example) {
    current_ = app_.add_subcommand(name, help);
    current_->footer("Example: lodbench " + example);
    commands_[name] = command;
  }

  CLI::Option* option(const std::string& name, const std::string& type, std::optional<std::string>& target,
                      const std::string& help) {
    return current_->add_option_function<std::string>(
                       name, [&target](const std::string& text) { target = text; }, help)
        ->type_name(type);
  }

  void scenario() { current_->add_option("SCENARIO", options_.scenario, "A name from `list`")->required(); }
  void threads() { option("--threads", "N", options_.threads, "Threads to use; one for each processor by default"); }

  void overrides() {
    current_
        ->add_option_function<Words>(
            "--set", [this](const Words& given) { options_.overrides = given; },
            "Edit the config first, as in params.cars=800 or just cars=800")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
  }

  void configs() {
    current_->add_option("CONFIG", options_.paths, "Configs, or folders of them")->required();
    overrides();
  }

  void verdict_options() {
    option("--out", "DIR", options_.out, "Where the reports go; results/runs/NAME by default");
    option("--inconclusive", "", options_.inconclusive, "Exit with 0 or 1 instead of 3")
        ->check(CLI::IsMember({"pass", "fail"}));
  }

  Options& options_;
  CLI::App app_{"Is the cheap simulation still as good as the full one, and how much cheaper is it?", "lodbench"};
  CLI::App* current_ = nullptr;
  std::map<std::string, Command> commands_;
};

ExitCode parse_and_run(const Words& arguments, Session& session) {
  const Streams& streams = session.streams;
  Grammar grammar(session.options);
  try {
    grammar.app().parse(Words(arguments.rbegin(), arguments.rend() - 1));
  } catch (const CLI::Success& request) {
    grammar.app().exit(request, streams.out, streams.err);
    return ExitCode::pass;
  } catch (const CLI::ParseError& error) {
    const bool lacks_command = grammar.chosen() == nullptr && !arguments[1].starts_with('-');
    const std::string message =
        lacks_command ? "unknown command \"" + arguments[1] + "\"; " + suggestion(arguments[1], grammar.command_names())
                      : std::string(error.what()) + "; see --help";
    streams.err << "lodbench: " << printable(message) << '\n';
    return ExitCode::bad_input;
  }
  if (const Command command = grammar.chosen()) return command(session);
  streams.err << grammar.app().help();
  return ExitCode::bad_input;
}

}  // namespace

ExitCode run_command_line(const Words& arguments, const Scenarios& scenarios, const Streams& streams) {
  try {
    Session session{.options = {.program = arguments.at(0)}, .streams = streams, .catalogue = Catalogue(scenarios)};
    const ExitCode code = parse_and_run(arguments, session);
    if (streams.out.flush()) return code;
    streams.err << "lodbench: could not write to stdout\n";
  } catch (const std::bad_alloc&) {
    streams.err << "lodbench: out of memory; use a smaller world or fewer points\n";
  } catch (const std::exception& error) {
    streams.err << "lodbench: " << printable(error.what()) << '\n';
  }
  return ExitCode::broken;
}

}  // namespace lodbench::runner

int lodbench::runner_main(int argc, const char* const* argv, const Scenarios& scenarios) {
  const runner::Streams streams{std::cout, std::cerr, runner::stdout_terminal(), runner::stderr_terminal()};
  return static_cast<int>(runner::run_command_line({argv, argv + argc}, scenarios, streams));
}
