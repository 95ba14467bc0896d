// NVIDIA's FrameView: the columns of PresentMon 1.x among those of many sensors.
#include "runners/formats/records/common/presents.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {

RecordFormat frameview_format() {
  const auto recognises = [](const TextStream& text) {
    return header_with(text, {"resolution", "gpu", "cpu", "msbetweenpresents"}).has_value();
  };
  return {"FrameView", RecordsKind::capture, recognises, read_presents};
}

}  // namespace lodbench::runner::record_files
