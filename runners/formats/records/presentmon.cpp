// Intel's PresentMon, in the column sets of 1.x and 2.x: a header, and a row for each present.
#include "runners/formats/records/common/presents.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {

RecordFormat presentmon_format() {
  return {"PresentMon", RecordsKind::capture, [](const TextStream& text) { return presents_header(text).has_value(); },
          read_presents};
}

}  // namespace lodbench::runner::record_files
