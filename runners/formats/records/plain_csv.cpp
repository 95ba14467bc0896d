// Any table with a header, as people and spreadsheets save it.
#include <fmt/format.h>

#include <algorithm>

#include "core/support/text/quantity.hpp"
#include "runners/formats/records/common/csv_body.hpp"
#include "runners/formats/records/common/xml_elements.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

bool is_plain_csv(const TextStream& text) {
  const std::string_view start = trimmed(text.start());
  const bool is_json_list = start.starts_with('[') && trimmed(start.substr(1)).starts_with('{');
  if (start.starts_with('{') || is_json_list || start.starts_with("<?xml") || !xml_root(text).empty()) return false;
  const std::optional<CsvHeader> header = header_of_any_table(text);
  if (!header || header->sample.header.empty()) return false;
  // A document would pass for a table: by one in Markdown, or as a single column of text.
  const CsvTable& sample = header->sample;
  if (sample.separator == '|' && sample.header[0].empty()) return false;
  if (sample.header.size() == 1 && text.is_damaged()) return false;
  const auto has_space = [](const std::string& cell) { return cell.find(' ') != std::string::npos; };
  return sample.header.size() > 1 || std::ranges::any_of(sample.cells, looks_numeric) ||
         std::ranges::none_of(sample.headings, has_space);
}

void read_plain_csv(TextStream& text, TableBuilder& table) {
  const CsvHeader header = header_of_any_table(text).value();
  if (const Words& titles = header.sample.titles; !titles.empty()) {
    table.add_note(fmt::format("{} above the header, taken for a title: {}", counted(titles.size(), "row"),
                               shortened(joined(titles, " / "), 80)));
  }
  read_csv_body(text, header, {.is_edited_by_hand = true}, table);
}

}  // namespace

RecordFormat plain_csv_format() {
  return {"CSV", RecordsKind::plain, is_plain_csv, read_plain_csv};
}

}  // namespace lodbench::runner::record_files
