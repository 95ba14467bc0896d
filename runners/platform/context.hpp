// What a result says about where it came from.
#pragma once

#include <cstddef>
#include <string>

#include "lodbench/value.hpp"

namespace lodbench::runner {

std::string lodbench_version();

/// If `revision` is empty, that of GitHub Actions or GitLab CI is used, if there is one.
Record describe_context(std::string revision, std::size_t threads);

}  // namespace lodbench::runner
