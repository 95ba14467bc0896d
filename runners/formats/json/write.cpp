#include <algorithm>
#include <utility>

#include "runners/formats/json/json.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t line_width = 120;

void write_indented(std::string& out, const Value& value, std::size_t indent) {
  const bool is_series =
      std::ranges::all_of(value.items(), [](const Value& item) { return item.is_number() || item.is_null(); });
  if (is_series && value.fields().empty()) {
    append_json_line(out, value);
    return;
  }
  const std::size_t start = out.size();
  const std::size_t limit = out.rfind('\n') + line_width;
  if (indent > 0) {
    append_json_line(out, value, limit);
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
    append_json_line(out, field.key);
    out += ": ";
    write_indented(out, field.value, indent + 2);
  }
  out.append("\n").append(indent, ' ') += value.is_list() ? ']' : '}';
}

}  // namespace

std::string to_json_text(const Value& value) {
  std::string out;
  write_indented(out, value, 0);
  return out + '\n';
}

}  // namespace lodbench::runner
