// JSON Lines: an object on a line for each record.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/json/lines.hpp"
#include "runners/formats/records/common/named_row.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

/// A whole document on one line is not a table, unless it is as flat as a row.
bool is_plain_json_lines(const TextStream& text) {
  std::optional<Value> first;
  std::size_t lines = 0;
  each_json_line(text.start(), [&](const JsonLine& line) {
    Problems unheard;
    if (++lines == 1 && line.text.starts_with('{')) first = parse_json(to_utf8(std::string(line.text)), "", unheard);
    return first && lines < 2;
  });
  if (!first || !first->is_record()) return false;
  const auto is_nested = [](const Field& field) { return field.value.is_list() || field.value.is_record(); };
  return lines > 1 || std::ranges::none_of(first->record(), is_nested);
}

Value object_on_line(std::string_view line, const TextStream& text) {
  Problems found;
  std::optional<Value> object = parse_json(to_utf8(std::string(line)), "", found);
  if (found.empty() && object->is_record()) return std::move(*object);
  const std::string place = fmt::format("line {}", text.line_number());
  if (found.empty()) throw Fault(place, "expected an object, as on the other lines");
  if (object || !text.is_line_open()) throw Fault(place, found.listed()[0].message);
  throw Fault(place, "the file ends within this line, so it is cut short; record the run again, or remove the line");
}

std::string cell_of_json(const Value& value) {
  if (value.is_number()) return exact_text(value.number());
  if (value.is_boolean()) return value.boolean() ? "1" : "0";
  return value.is_text() ? value.text() : "";
}

void read_plain_json_lines(TextStream& text, TableBuilder& table) {
  table.set_row_noun("line");
  NamedRow row(table);
  std::set<std::string> nested;
  while (const std::optional<std::string_view> untrimmed = text.next_line()) {
    const std::string_view line = trimmed(*untrimmed);
    if (line.empty() || line.starts_with("//") || line.starts_with('#')) continue;
    const Value object = object_on_line(line, text);
    for (const auto& [key, value] : object.record()) {
      if (!value.is_list() && !value.is_record()) {
        row.set(key, cell_of_json(value));
      } else if (nested.size() < 10) {
        nested.insert(shortened(key, 60));
      }
    }
    row.end(text.line_number());
  }
  if (!nested.empty())
    table.add_note("lists and objects are not columns, and were left out: " +
                   joined({nested.begin(), nested.end()}, ", "));
}

}  // namespace

RecordFormat plain_json_lines_format() {
  return {"JSON Lines", RecordsKind::plain, is_plain_json_lines, read_plain_json_lines};
}

}  // namespace lodbench::runner::record_files
