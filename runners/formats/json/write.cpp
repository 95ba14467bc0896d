#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t line_width = 120;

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

/// Stops early once `out` is longer than `limit`.
void write_line(std::string& out, const Value& value, std::size_t limit = std::string::npos) {
  if (value.is_list() || value.is_record()) {
    out += value.is_list() ? '[' : '{';
    const char* separator = "";
    for (const Value& item : value.items()) {
      if (out.size() > limit) return;
      out += std::exchange(separator, ", ");
      write_line(out, item, limit);
    }
    for (const Field& field : value.fields()) {
      if (out.size() > limit) return;
      out += std::exchange(separator, ", ");
      write_text(out, field.key);
      out += ": ";
      write_line(out, field.value, limit);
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

void write_indented(std::string& out, const Value& value, std::size_t indent) {
  const bool is_series =
      std::ranges::all_of(value.items(), [](const Value& item) { return item.is_number() || item.is_null(); });
  if (is_series && value.fields().empty()) {
    write_line(out, value);
    return;
  }
  const std::size_t start = out.size();
  const std::size_t limit = out.rfind('\n') + line_width;
  if (indent > 0) {
    write_line(out, value, limit);
    if (out.size() <= limit) return;
    out.resize(start);
  }

  out += value.is_list() ? '[' : '{';
  const char* separator = "\n";
  for (const Value& item : value.items()) {
    out.append(std::exchange(separator, ",\n")).append(indent + 2, ' ');
    write_indented(out, item, indent + 2);
  }
  for (const Field& field : value.fields()) {
    out.append(std::exchange(separator, ",\n")).append(indent + 2, ' ');
    write_text(out, field.key);
    out += ": ";
    write_indented(out, field.value, indent + 2);
  }
  out.append("\n").append(indent, ' ') += value.is_list() ? ']' : '}';
}

}  // namespace

std::string to_json_line(const Value& value) {
  std::string out;
  write_line(out, value);
  return out;
}

std::string to_json_text(const Value& value) {
  std::string out;
  write_indented(out, value, 0);
  return out + '\n';
}

std::string to_word(const Value& value) {
  return value.is_text() ? value.text() : to_json_line(value);
}

}  // namespace lodbench::runner
