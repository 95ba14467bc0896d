#include "runners/model/value_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"

namespace lodbench::runner {
namespace {

void write_text(std::string& out, std::string_view text) {
  const auto is_plain = [](char c) { return c >= 0x20 && c != 0x7f && c != '"' && c != '\\'; };
  out += '"';
  while (!text.empty()) {
    const char first = text.front();
    std::size_t length = 1;
    if (is_plain(first)) {
      out += first;
    } else if (first == '"' || first == '\\' || first == '\n') {
      out += {'\\', first == '\n' ? 'n' : first};
    } else if (static_cast<unsigned char>(first) < 0x80) {
      out += fmt::format("\\u{:04x}", static_cast<int>(first));
    } else {
      // Bytes that are not UTF-8, from a path or a child's output, must not make the whole file unreadable.
      while (length < text.size() && static_cast<unsigned char>(text[length]) >= 0x80) ++length;
      out += printable(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  out += '"';
}

}  // namespace

void append_json_line(std::string& out, const Value& value, std::size_t limit) {
  if (value.is_list() || value.is_record()) {
    out += value.is_list() ? '[' : '{';
    const char* separator = "";
    for (const Value& item : value.items()) {
      if (out.size() > limit) return;
      out += std::exchange(separator, ", ");
      append_json_line(out, item, limit);
    }
    for (const Field& field : value.fields()) {
      if (out.size() > limit) return;
      out += std::exchange(separator, ", ");
      write_text(out, field.key);
      out += ": ";
      append_json_line(out, field.value, limit);
    }
    out += value.is_list() ? ']' : '}';
  } else if (value.is_text()) {
    write_text(out, value.text());
  } else if (value.is_boolean()) {
    out += value.boolean() ? "true" : "false";
  } else {
    out += value.is_number() && std::isfinite(value.number()) ? exact_text(value.number()) : "null";
  }
}

std::string to_json_line(const Value& value) {
  std::string out;
  append_json_line(out, value);
  return out;
}

std::string to_word(const Value& value) {
  return value.is_text() ? value.text() : to_json_line(value);
}

std::string times_text(double ratio) {
  return std::isfinite(ratio) ? rounded_text(ratio, 3) + "x" : "undefined (a time is 0)";
}

}  // namespace lodbench::runner
