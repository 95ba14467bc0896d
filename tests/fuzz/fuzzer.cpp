// Feeds one of the readers through the command line, and on to the reports. LODBENCH_FUZZ_FILE names the file that the
// input becomes, and LODBENCH_FUZZ_COMMAND the arguments that read it, in the current folder.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "runners/cli/commands.hpp"
#include "scenarios/built_in.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lodbench::runner;
  static const lodbench::Words arguments = lodbench::split("lodbench " + environment("LODBENCH_FUZZ_COMMAND"), ' ');
  static const lodbench::Scenarios scenarios = lodbench::built_in_scenarios();
  std::ofstream(environment("LODBENCH_FUZZ_FILE"), std::ios::binary) << std::string(data, data + size);
  std::filesystem::remove_all("out");
  std::ostringstream said;
  run_command_line(arguments, scenarios, {said, said, {}, {}});
  // Only an exception that no reader expected is reported under the program's name.
  if (("\n" + said.str()).find("\nlodbench: ") != std::string::npos) {
    std::fputs(said.str().c_str(), stderr);
    std::abort();
  }
  return 0;
}
