#include "runners/platform/context.hpp"

#include <hwy/targets.h>

#include "runners/platform/system.hpp"

namespace lodbench::runner {

std::string lodbench_version() {
  return LODBENCH_VERSION;
}

Record describe_context(std::string revision, std::size_t threads) {
  if (revision.empty()) revision = environment("GITHUB_SHA");
  if (revision.empty()) revision = environment("CI_COMMIT_SHA");
  return {{"version", lodbench_version()},
          {"revision", revision.empty() ? Value() : Value(revision)},
          {"time", utc_now()},
          {"compiler", LODBENCH_COMPILER},
          {"build_type", LODBENCH_BUILD_TYPE},
          {"cpu", cpu_name()},
          {"simd", hwy::TargetName(hwy::SupportedAndGeneratedTargets().front())},
          {"threads", threads}};
}

}  // namespace lodbench::runner
