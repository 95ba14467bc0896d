// NVIDIA's FrameView: the columns of PresentMon 1.x among those of many sensors.
#include "core/support/text/numbers.hpp"
#include "runners/formats/records/common/presents.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

std::optional<CsvHeader> frameview_header(const TextStream& text) {
  return header_with(text, {"resolution", "gpu", "cpu", "msbetweenpresents"});
}

bool has_generated_frames(const CsvTable& sample) {
  const std::optional<std::size_t> column = sample.column("frame gen multiplier");
  for (std::size_t row = 0; column && row < sample.rows(); ++row) {
    if (parse_number(sample.at(row, *column)) > 1) return true;
  }
  return false;
}

void read_frameview(TextStream& text, TableBuilder& table) {
  if (has_generated_frames(frameview_header(text).value().sample)) {
    table.add_note(
        "frame generation was on, so presents come in bursts; MsBetweenDisplayChange, not frame_ms, is the "
        "pace that the player saw");
  }
  read_presents(text, table);
}

}  // namespace

RecordFormat frameview_format() {
  return {"FrameView", RecordsKind::capture, [](const TextStream& text) { return frameview_header(text).has_value(); },
          read_frameview};
}

}  // namespace lodbench::runner::record_files
