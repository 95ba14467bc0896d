// JSON to and from Values. nlohmann/json stays behind this header, because it is slow to compile.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/support/text/file.hpp"
#include "lodbench/problems.hpp"
#include "lodbench/value.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {

/// Accepts comments and trailing commas, and reads a bare NaN or Infinity as itself. A repeated key is a problem, but
/// still gives a value. `file` names the source in problems.
std::optional<Value> parse_json(std::string_view text, const std::string& file, Problems& problems);
std::optional<Value> read_json_file(const std::string& path, Problems& problems,
                                    std::size_t largest_bytes = largest_text_bytes);
/// As `to_json_line`, but indented, with short lists and records on one line, and a final newline.
std::string to_json_text(const Value& value);

}  // namespace lodbench::runner
