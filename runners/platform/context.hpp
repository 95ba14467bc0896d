// What a result says about where it came from.
#pragma once

#include <cstddef>
#include <string>

#include "lodbench/value.hpp"

namespace lodbench::runner {

std::string lodbench_version();

/// If `revision` is empty, that of GitHub Actions or GitLab CI is used, if there is one.
Record describe_context(std::string revision, std::size_t threads);

/// The commit that is checked out in the git repository that holds `path`. Empty if there is none, or no git.
std::string commit_around(const std::string& path);

}  // namespace lodbench::runner
