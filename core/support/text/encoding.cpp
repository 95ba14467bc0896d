#include "core/support/text/encoding.hpp"

#include <utf8proc.h>

#include <array>
#include <optional>

namespace lodbench {
namespace {

constexpr std::string_view replacement_character = "\ufffd";

/// One code point and its bytes, or one byte that starts none.
struct Character {
  std::optional<utf8proc_int32_t> code;
  std::string_view bytes;
};

/// Takes the first character off `text`, which is not empty.
Character take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                   static_cast<utf8proc_ssize_t>(text.size()), &code);
  const Character character = length > 0 ? Character{code, text.substr(0, static_cast<std::size_t>(length))}
                                         : Character{std::nullopt, text.substr(0, 1)};
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_character(text).code) return false;
  }
  return true;
}

// The two encodings are decoded here because iconv is missing on Windows, and in a static program needs the system's
// modules.

void append_code(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

/// Half of a surrogate pair becomes the replacement character. `high_byte` is 0 for big-endian units, and else 1.
std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
  const auto unit_at = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return 256U * static_cast<unsigned char>(bytes[at + high_byte]) +
           static_cast<unsigned char>(bytes[at + 1 - high_byte]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit_at(at);
    if (code / 0x400 == 0xd800 / 0x400 && unit_at(at + 2) / 0x400 == 0xdc00 / 0x400) {
      at += 2;
      code = 0x10000 + 0x400 * (code % 0x400) + unit_at(at) % 0x400;
    }
    append_code(text, code >= 0xd800 && code < 0xe000 ? 0xfffd : code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // The bytes from 0x80 to 0x9f. Every other is its own code point.
  constexpr std::u32string_view specials = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(specials.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_code(text, code >= 0x80 && code < 0xa0 ? specials[code - 0x80] : code);
  }
  return text;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  const bool has_unit = bytes.size() >= 2;
  if (bytes.starts_with("\xfe\xff") || (has_unit && bytes[0] == '\0')) {
    bytes = from_utf16(bytes, 0);
  } else if (bytes.starts_with("\xff\xfe") || (has_unit && bytes[1] == '\0')) {
    bytes = from_utf16(bytes, 1);
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (!is_utf8(bytes)) return from_windows_1252(bytes);
  return bytes;
}

std::string printable(std::string_view text, bool keep_newlines) {
  std::string clean;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    if (bytes == "\t" || bytes == "\r" || bytes == "\n") {
      clean += bytes == "\n" && keep_newlines ? '\n' : ' ';
    } else {
      // XML forbids the last two.
      const bool is_unsafe =
          !code || utf8proc_category(*code) == UTF8PROC_CATEGORY_CC || *code == 0xfffe || *code == 0xffff;
      clean += is_unsafe ? replacement_character : bytes;
    }
  }
  return clean;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const std::optional<utf8proc_int32_t> code = take_character(text).code;
    width += code ? static_cast<std::size_t>(utf8proc_charwidth(*code)) : 1;
  }
  return width;
}

}  // namespace lodbench
