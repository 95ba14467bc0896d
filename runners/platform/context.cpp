#include "runners/platform/context.hpp"

#include <hwy/targets.h>

#include "runners/platform/process.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {

std::string lodbench_version() {
  return LODBENCH_VERSION;
}

std::string commit_around(const std::string& path) {
  std::error_code error;
  std::filesystem::path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  while (folder.has_relative_path() && !std::filesystem::exists(folder / ".git", error)) folder = folder.parent_path();
  if (!folder.has_relative_path()) return {};
  const Ending git = run_process(
      {.arguments = {"git", "rev-parse", "--short=12", "HEAD"}, .folder = folder, .timeout_s = 5, .kept_bytes = 100});
  return git.succeeded() ? git.out.substr(0, git.out.find('\n')) : "";
}

Record describe_context(std::string revision, std::size_t threads) {
  if (revision.empty()) revision = environment("GITHUB_SHA");
  if (revision.empty()) revision = environment("CI_COMMIT_SHA");
  Record context{{"version", lodbench_version()},
                 {"revision", revision.empty() ? Value() : Value(revision)},
                 {"time", utc_now()},
                 {"compiler", LODBENCH_COMPILER},
                 {"build_type", LODBENCH_BUILD_TYPE},
                 {"cpu", cpu_name()},
                 {"simd", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())},
                 {"threads", threads}};
  if (!cpu_clock_caveat().empty()) context.append("cpu_clock", std::string(cpu_clock_caveat()));
  return context;
}

}  // namespace lodbench::runner
