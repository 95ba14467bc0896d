// Text files as editors and spreadsheets save them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lodbench {

/// UTF-8 without a byte order mark, from UTF-8, UTF-16 in either order, or, failing those, Windows-1252.
std::string to_utf8(std::string bytes);

/// Valid UTF-8 without control characters, which could drive a terminal or break XML. Newlines stay if asked.
std::string printable(std::string_view text, bool keep_newlines = false);

/// The columns that it takes on a terminal: two for a wide character, and none for a combining one.
std::size_t display_width(std::string_view text);

}  // namespace lodbench
