// Feeds one of the readers through its command, and on to the reports. LODBENCH_FUZZ_FILE names the file that the input
// becomes, in the current folder, and LODBENCH_FUZZ_COMMAND the command with its paths and its KEY=VALUE settings. An
// exception that gets out of a command is a fault.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "runners/workflows/workflows.hpp"
#include "scenarios/built_in.hpp"

namespace lodbench::runner {
namespace {

struct Target {
  ExitCode (*command)(Session&) = nullptr;
  Options options{.arguments = {"lodbench"}, .out = "out", .threads = 1, .no_timing = true, .no_replay = true};
  Scenarios scenarios;
};

/// The grammar of the command line, and scenarios that are not used, would take most of the time.
Target target_of(const Words& words) {
  const std::map<std::string, ExitCode (*)(Session&)> commands{
      {"validate", validate_command},     {"compare", compare_command},
      {"report", report_command},         {"run", run_command},
      {"merge", merge_command},           {"trace", trace_command},
      {"history", history_report_command}};
  Target target{.command = commands.at(words[0])};
  for (const std::string& word : std::span(words).subspan(1))
    (word.find('=') != std::string::npos ? target.options.overrides : target.options.paths).push_back(word);
  target.options.records = std::erase(target.options.paths, "--records") > 0;
  // A config may ask for a world that takes minutes to build. With a point that it lacks, none is built.
  if (words[0] == "validate") target.options.point = 99999;
  if (words[0] == "run") target.options.baseline = "in.json";
  for (const auto& scenario : built_in_scenarios()) {
    const std::string config = scenario->info().name + ".json";
    if (words[0] == "validate" || words[1] == config || (words[0] == "run" && config == "traffic.json"))
      target.scenarios.push_back(scenario);
  }
  return target;
}

}  // namespace
}  // namespace lodbench::runner

// libFuzzer calls this, and has no header for it.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lodbench::runner;
  static const Target target = target_of(lodbench::split(environment("LODBENCH_FUZZ_COMMAND"), ' '));
  std::ofstream(environment("LODBENCH_FUZZ_FILE"), std::ios::binary) << std::string(data, data + size);
  std::filesystem::remove_all("out");
  std::ostringstream said;
  Session session{.options = target.options, .streams = {said, said, {}, {}}, .catalogue = Catalogue(target.scenarios)};
  target.command(session);
  return 0;
}
