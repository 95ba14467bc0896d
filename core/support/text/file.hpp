// Whole files.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "lodbench/problems.hpp"

namespace lodbench {

inline constexpr std::size_t largest_text_bytes = std::size_t{1} << 30U;

/// A pipe will do too. Throws std::runtime_error, which gives the cause but not the path.
std::string read_file(const std::string& path, std::size_t largest_bytes = largest_text_bytes);

/// As UTF-8, however it was saved; or nothing and a problem.
std::optional<std::string> read_text_file(const std::string& path, Problems& problems,
                                          std::size_t largest_bytes = largest_text_bytes);

}  // namespace lodbench
