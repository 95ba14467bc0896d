// The CSV of older versions of CapFrameX: PresentMon's columns, after lines such as "//GameName=...".
#include "runners/formats/records/common/presents.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {

RecordFormat capframex_csv_format() {
  const auto recognises = [](const TextStream& text) {
    return text.start().starts_with("//") && presents_header(text);
  };
  return {"CapFrameX", RecordsKind::capture, recognises, read_presents};
}

}  // namespace lodbench::runner::record_files
