// The lines of a JSON Lines file, however an editor or git has left their ends.
#pragma once

#include <algorithm>
#include <string_view>

#include "core/support/text/words.hpp"

namespace lodbench::runner {

struct JsonLine {
  std::string_view text;
  std::size_t number = 0;
  /// False for a last line that may have been cut off.
  bool has_end = true;
};

/// Passes over blank lines and comments, and stops when `visit` returns false.
template <typename Visit>
void each_json_line(std::string_view text, const Visit& visit) {
  const char end = text.find('\n') != std::string_view::npos ? '\n' : '\r';
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find(end), text.size());
    const JsonLine line{trimmed(text.substr(0, length)), number, length < text.size()};
    text.remove_prefix(std::min(length + 1, text.size()));
    if (!line.text.empty() && !line.text.starts_with("//") && !line.text.starts_with('#') && !visit(line)) return;
  }
}

}  // namespace lodbench::runner
