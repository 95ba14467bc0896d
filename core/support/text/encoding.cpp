#include "core/support/text/encoding.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace lodbench {
namespace {

constexpr std::uint32_t replacement = 0xfffd;

std::uint32_t byte_at(std::string_view text, std::size_t at) {
  return static_cast<unsigned char>(text[at]);
}

bool is_surrogate(std::uint32_t code) {
  return code >= 0xd800 && code < 0xe000;
}

void append_utf8(std::string& text, std::uint32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const std::uint32_t trailing = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
  for (std::uint32_t left = trailing; left > 0; --left)
    text += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3fU));
}

/// Reads one code point and moves `at` past it. A bad sequence gives nothing, and is passed a byte at a time.
std::optional<std::uint32_t> next_code(std::string_view text, std::size_t& at) {
  const std::uint32_t first = byte_at(text, at++);
  if (first < 0x80) return first;
  const std::uint32_t trailing = 1U + (first >= 0xe0 ? 1U : 0U) + (first >= 0xf0 ? 1U : 0U);
  if (first < 0xc2 || first > 0xf4 || at + trailing > text.size()) return std::nullopt;
  std::uint32_t code = first & (0x3fU >> trailing);
  for (std::size_t i = at; i < at + trailing; ++i) {
    if (byte_at(text, i) >> 6U != 2) return std::nullopt;
    code = (code << 6U) | (byte_at(text, i) & 0x3fU);
  }
  const bool overlong = (trailing == 2 && code < 0x800) || (trailing == 3 && code < 0x10000);
  if (overlong || is_surrogate(code) || code > 0x10ffff) return std::nullopt;
  at += trailing;
  return code;
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    return (byte_at(bytes, big_endian ? at : at + 1) << 8U) | byte_at(bytes, big_endian ? at + 1 : at);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t code = unit(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
    }
    append_utf8(text, is_surrogate(code) ? replacement : code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_0x80 = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::uint32_t byte = byte_at(bytes, at);
    append_utf8(text, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
  }
  return text;
}

bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (!next_code(text, at)) return false;
  }
  return true;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  const bool has_unit = bytes.size() >= 2;
  if (bytes.starts_with("\xfe\xff") || (has_unit && bytes[0] == '\0')) {
    bytes = from_utf16(bytes, true);
  } else if (bytes.starts_with("\xff\xfe") || (has_unit && bytes[1] == '\0')) {
    bytes = from_utf16(bytes, false);
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (!is_utf8(bytes)) return from_windows_1252(bytes);
  return bytes;
}

std::string printable(std::string_view text, bool keep_newlines) {
  std::string clean;
  for (std::size_t at = 0; at < text.size();) {
    std::uint32_t code = next_code(text, at).value_or(replacement);
    if (code == '\t' || code == '\r' || (code == '\n' && !keep_newlines)) code = ' ';
    const bool is_control =
        (code < 0x20 && code != '\n') || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
    append_utf8(clean, is_control ? replacement : code);
  }
  return clean;
}

std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return static_cast<unsigned char>(byte) >> 6U != 2; }));
}

}  // namespace lodbench
