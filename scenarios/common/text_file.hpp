#pragma once

#include <optional>
#include <string>

#include "lodbench/problems.hpp"

namespace lodbench {

/// The whole file as UTF-8, however it was saved. Nothing, with a problem, if it cannot be read.
std::optional<std::string> read_text_file(const std::string& path, Problems& problems);

}  // namespace lodbench
