#include "runners/formats/records/common/frame_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "runners/formats/records/common/fault.hpp"
#include "runners/formats/records/read_records.hpp"

namespace lodbench::runner::record_files {
namespace {

const RecordColumn* numbers_called(const RecordTable& table, const std::string& name) {
  const auto found =
      std::ranges::find(table.columns, name, [](const RecordColumn& column) { return lower_case(column.name); });
  return found == table.columns.end() || found->is_text() ? nullptr : &*found;
}

std::vector<double> seconds_since_first(const std::vector<double>& frame_ms, const RecordColumn* clock,
                                        const FrameSource& source) {
  std::vector<double> seconds(frame_ms.size());
  const auto reading = [clock](std::size_t row) {
    return clock != nullptr ? clock->values[row] : std::numeric_limits<double>::quiet_NaN();
  };
  // Times are measured from the last row at which the clock broke off, so rounding errors do not add up.
  std::size_t anchor = 0;
  for (std::size_t row = 1; row < seconds.size(); ++row) {
    if (reading(row) >= reading(row - 1)) {
      seconds[row] = seconds[anchor] + (reading(row) - reading(anchor)) / source.clock_units_per_s;
    } else {
      const double step_ms = frame_ms[source.looks_back ? row : row - 1];
      seconds[row] = seconds[row - 1] + (step_ms > 0 ? step_ms / 1000 : 0);
      anchor = row;
    }
  }
  return seconds;
}

}  // namespace

void add_frame_columns(RecordTable& table, const FrameSource& source, bool with_time) {
  std::vector<double> frame_ms(table.rows());
  for (const std::string& name : source.parts) {
    const RecordColumn* part = numbers_called(table, name);
    if (part == nullptr || std::ranges::all_of(part->values, [](double value) { return std::isnan(value); })) {
      throw Fault(
          "", fmt::format("no frame has a time in \"{}\"; capture the run again", part != nullptr ? part->name : name));
    }
    for (std::size_t row = 0; row < frame_ms.size(); ++row) frame_ms[row] += part->values[row] / source.units_per_ms;
  }
  std::vector<double> seconds;
  if (with_time) seconds = seconds_since_first(frame_ms, numbers_called(table, source.clock), source);
  table.columns.push_back({std::string(frame_time_column), std::move(frame_ms)});
  if (with_time) table.columns.push_back({std::string(frame_clock_column), std::move(seconds)});
}

}  // namespace lodbench::runner::record_files
