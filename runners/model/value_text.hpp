// A value as one line of JSON, for messages, labels and keys.
#pragma once

#include <cstddef>
#include <string>

#include "lodbench/value.hpp"

namespace lodbench::runner {

/// Numbers read back exactly. NaN and infinities are written as null.
std::string to_json_line(const Value& value);
/// Adds the same to `out`, but may stop early once `out` is longer than `limit`.
void append_json_line(std::string& out, const Value& value, std::size_t limit = std::string::npos);

/// A text as it is, and a number in its shortest form, so that whole numbers stay whole.
std::string to_word(const Value& value);

/// A ratio of speeds, such as "2.5x".
std::string times_text(double ratio);

}  // namespace lodbench::runner
