#include "core/support/text/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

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

/// `encoding` is a name that iconv knows, whose code units have `unit_bytes` each. A unit that means nothing in it
/// becomes the replacement character.
std::string decoded(std::string bytes, const char* encoding, std::size_t unit_bytes) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw std::runtime_error(fmt::format("it is in {}, which this system cannot convert; save it as UTF-8", encoding));
  const auto close = [](iconv_t converter) { iconv_close(converter); };
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(close)> converter(opened, close);

  std::string text;
  std::array<char, 4096> buffer{};
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left >= unit_bytes;) {
    char* out = buffer.data();
    std::size_t room = buffer.size();
    const bool is_stuck =
        iconv(converter.get(), &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    text.append(buffer.data(), out);
    if (is_stuck && left >= unit_bytes) {
      text += replacement_character;
      in += unit_bytes;
      left -= unit_bytes;
    }
  }
  return text;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  const bool has_unit = bytes.size() >= 2;
  if (bytes.starts_with("\xfe\xff") || (has_unit && bytes[0] == '\0')) {
    bytes = decoded(std::move(bytes), "UTF-16BE", 2);
  } else if (bytes.starts_with("\xff\xfe") || (has_unit && bytes[1] == '\0')) {
    bytes = decoded(std::move(bytes), "UTF-16LE", 2);
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (!is_utf8(bytes)) return decoded(std::move(bytes), "CP1252", 1);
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
