// Unreal Engine's CSV profiler. Counters that appear during a capture lengthen its rows, and are named only by a second
// header at the end. After that comes a row on the machine, which can identify a person and is never read into
// anything.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "runners/formats/records/common/csv_body.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

std::optional<CsvHeader> unreal_header(const TextStream& text) {
  std::optional<CsvHeader> header = header_with(text, {"events", "frametime"});
  // In capitals, unlike a column that a person would name so.
  return header && std::ranges::count(header->sample.headings, "EVENTS") > 0 ? header : std::nullopt;
}

bool is_unreal_metadata(std::string_view line) {
  if (!line.starts_with('[')) return false;
  const std::string key = lower_case(line.substr(0, line.find(']')));
  return key == "[hasheaderrowatend" || key == "[platform" || key == "[config" || key == "[commandline" ||
         key == "[loginid";
}

struct UnrealTrailer {
  std::size_t first_line = 0;
  /// Empty in older versions, whose first header is complete.
  std::string header;
};

UnrealTrailer find_unreal_trailer(TextStream& text, const CsvHeader& header) {
  const std::string first_header = joined(header.sample.headings, std::string(1, header.sample.separator));
  UnrealTrailer trailer;
  while (const std::optional<std::string_view> line = text.next_line()) {
    if (text.line_number() <= header.line) continue;
    if (is_unreal_metadata(*line)) return trailer.first_line != 0 ? trailer : UnrealTrailer{text.line_number()};
    if (line->starts_with(first_header)) trailer = {text.line_number(), std::string(*line)};
  }
  throw Fault(fmt::format("row {}", text.line_number()),
              "the file ends here, without the row [HasHeaderRowAtEnd] that closes a capture of Unreal's, so it is cut "
              "short; stop the capture with \"csvprofile stop\" before the game exits");
}

void read_unreal(TextStream& text, TableBuilder& table) {
  CsvHeader header = unreal_header(text).value();
  const UnrealTrailer trailer = find_unreal_trailer(text, header);
  const std::size_t least_cells = header.sample.header.size();
  // Without rows in the sample, no message can quote the trailer. The engine always writes decimal points.
  CsvTable names{.separator = header.sample.separator};
  names.headings = trailer.header.empty() ? header.sample.headings : split(trailer.header, names.separator);
  std::ranges::transform(names.headings, std::back_inserter(names.header), lower_case);
  header.sample = std::move(names);

  text.rewind();
  table.set_frames({.parts = {"frametime"}, .looks_back = false});
  read_csv_body(text, header,
                {.least_cells = least_cells, .lacking_cell = "0", .has_quoting = false, .end_line = trailer.first_line},
                table);
}

}  // namespace

RecordFormat unreal_format() {
  return {"Unreal CSV profiler", RecordsKind::capture,
          [](const TextStream& text) { return unreal_header(text).has_value(); }, read_unreal};
}

}  // namespace lodbench::runner::record_files
