// The two columns that every capture gets, whatever its tool calls them.
#pragma once

#include <string>

#include "core/support/text/words.hpp"
#include "lodbench/records.hpp"

namespace lodbench::runner::record_files {

/// Where a tool keeps its times. Names are in lower case.
struct FrameSource {
  /// The columns whose sum is the frame time.
  Words parts;
  double units_per_ms = 1;
  /// True if a row's frame time is the time since the row before, and false if it is that until the next.
  bool looks_back = true;
  /// Empty if there is no clock with a known unit.
  std::string clock;
  double clock_units_per_s = 1;
};

/// Appends `frame_ms`, and `time_s` if asked. Where the clock is absent or starts again, `time_s` goes on by the frame
/// time. Throws a Fault if the table lacks one of the parts, or no row has a frame time.
void add_frame_columns(RecordTable& table, const FrameSource& source, bool with_time);

}  // namespace lodbench::runner::record_files
