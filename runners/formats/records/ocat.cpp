// AMD's OCAT: the columns of PresentMon 1.x, and then some on the hardware, which only the first row fills.
#include <algorithm>

#include "runners/formats/records/common/presents.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

std::optional<CsvHeader> ocat_header(const TextStream& text) {
  return header_with(text, {"motherboard", "msbetweenpresents"});
}

void read_ocat(TextStream& text, TableBuilder& table) {
  const CsvHeader header = ocat_header(text).value();
  table.set_frames(frames_of_presents(header));
  const std::size_t least_cells = std::min(header.usual_cells, header.sample.column("motherboard").value());
  // Names of hardware may hold commas, and not all are quoted.
  read_csv_body(text, header, {.least_cells = least_cells, .has_wide_first_row = true}, table);
}

}  // namespace

RecordFormat ocat_format() {
  return {"OCAT", RecordsKind::capture, [](const TextStream& text) { return ocat_header(text).has_value(); },
          read_ocat};
}

}  // namespace lodbench::runner::record_files
