#include "runners/formats/records/read_records.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "core/support/text/encoding.hpp"
#include "runners/formats/records/common/xml_elements.hpp"
#include "runners/formats/records/formats.hpp"
#include "runners/model/records/context_rows.hpp"

namespace lodbench::runner {
namespace record_files {
namespace {

std::optional<RecordFormat> format_of(const TextStream& text) {
#define LODBENCH_LIST_RECORD_FORMAT(name) name##_format(),
  const std::array formats{LODBENCH_RECORD_FORMATS(LODBENCH_LIST_RECORD_FORMAT)};
#undef LODBENCH_LIST_RECORD_FORMAT
  for (const RecordFormat& format : formats) {
    if (format.recognises(text)) return format;
  }
  return std::nullopt;
}

Fault why_it_has_no_format(TextStream& text) {
  // Reading up to the damage throws it, with its place.
  while (text.is_damaged()) text.next_block();
  const std::string_view start = trimmed(text.start());
  if (start.empty()) return {"", "it is empty; check that the run recorded something"};
  if (const std::string root = xml_root(text); !root.empty()) {
    return {"", fmt::format("it is XML whose root is <{}>; of XML, SUMO's tripinfo, edgeData and summary are read",
                            shortened(root, 60))};
  }
  if (start.starts_with('<')) return {"", "it starts like XML, but is damaged or cut short before its first element"};
  if (start.starts_with('{') || start.starts_with('['))
    return {"", "it is JSON, but no capture of CapFrameX; give JSON Lines, with one object on a line for each record"};
  // An overlong line is the better explanation, and reading it throws that.
  text.next_line();
  return {"", "there is no header above the data; start with a row that names every column in words"};
}

RecordsFile read_in_its_format(const std::string& file, TableBuilder table) {
  TextStream text(file);
  const std::optional<RecordFormat> format = format_of(text);
  if (!format) throw why_it_has_no_format(text);
  format->read(text, table);
  RecordsFile records = std::move(table).finish();
  records.kind = format->kind;
  records.format = format->name;
  for (std::string& note : records.notes) note = printable(note);
  return records;
}

}  // namespace
}  // namespace record_files

RecordsKind kind_of_records(const std::string& file) {
  // What was read from a pipe would be lost to its real reader.
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return RecordsKind::unknown;
  try {
    const auto format = record_files::format_of(record_files::TextStream(file));
    return format ? format->kind : RecordsKind::unknown;
  } catch (const std::runtime_error&) {
    return RecordsKind::unknown;
  }
}

std::optional<RecordsFile> read_records(const std::string& file, const std::optional<std::set<std::string>>& wanted,
                                        const RowSelection& rows, Problems& problems) {
  try {
    return record_files::read_in_its_format(file, {wanted, rows});
  } catch (const record_files::Fault& fault) {
    problems.add({file, printable(fault.place), printable(fault.what())});
  } catch (const std::runtime_error& error) {
    problems.add({file, "", fmt::format("cannot read it ({})", error.what())});
  }
  return std::nullopt;
}

std::optional<RecordsFile> read_needed_records(const std::string& file, const RecordNeeds& needs,
                                               const std::string& table, const RowSelection& rows, Problems& problems) {
  constexpr std::uintmax_t largest_read_whole_bytes = 16'000'000;
  if (needs.empty()) return read_records(file, std::nullopt, rows, problems);
  const std::set<std::string> needed = needs.columns_of(table);
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(file, error);
  if (!needs.takes_other_columns() || error) return read_records(file, needed, rows, problems);
  std::optional<std::set<std::string>> more;
  // Gzip makes a table about eight times smaller.
  if (bytes * (file.ends_with(".gz") ? 8 : 1) > largest_read_whole_bytes) {
    more = needed;
    more->insert(clock_columns.begin(), clock_columns.end());
    more->insert(across_columns.begin(), across_columns.end());
    more->insert(along_columns.begin(), along_columns.end());
    more->emplace(road_column);
  }
  // A fault in a column that no gate needs must not fail the trial.
  Problems of_others;
  std::optional<RecordsFile> read = read_records(file, more, rows, of_others);
  return read ? std::move(read) : read_records(file, needed, rows, problems);
}

}  // namespace lodbench::runner
