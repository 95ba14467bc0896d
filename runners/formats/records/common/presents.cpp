#include "runners/formats/records/common/presents.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace lodbench::runner::record_files {
namespace {

/// Empty if the header has no frame time.
Words frame_time_parts(const CsvHeader& header) {
  const std::array<Words, 5> sets{{{"msbetweenpresents"},
                                   {"frametime"},
                                   {"msbetweenappstart"},
                                   {"cpubusy", "cpuwait"},
                                   {"mscpubusy", "mscpuwait"}}};
  for (const Words& parts : sets) {
    if (std::ranges::all_of(parts, [&header](const std::string& name) { return header.has(name); })) return parts;
  }
  return {};
}

}  // namespace

std::optional<CsvHeader> presents_header(const TextStream& text) {
  // Anybody may call a column "FrameTime", so the later sets need a second sign.
  for (const Words& names :
       {Words{"msbetweenpresents"}, Words{"swapchainaddress"}, Words{"processid", "application"}}) {
    std::optional<CsvHeader> header = header_with(text, names);
    if (header && !frame_time_parts(*header).empty()) return header;
  }
  return std::nullopt;
}

FrameSource frames_of_presents(const CsvHeader& header) {
  FrameSource frames{.parts = frame_time_parts(header), .looks_back = header.has("msbetweenpresents")};
  // Clocks that count ticks do not state their rate, and are of no use.
  constexpr std::array<std::pair<std::string_view, double>, 6> clocks{{{"timeinseconds", 1},
                                                                       {"timeinms", 1000},
                                                                       {"cpustarttime", 1000},
                                                                       {"cpustarttimeinms", 1000},
                                                                       {"cpustartqpctime", 1000},
                                                                       {"cpustartqpctimeinms", 1000}}};
  for (const auto& [name, units_per_s] : clocks) {
    if (!header.has(name)) continue;
    frames.clock = name;
    frames.clock_units_per_s = units_per_s;
    break;
  }
  return frames;
}

void read_presents(TextStream& text, TableBuilder& table) {
  const CsvHeader header = presents_header(text).value();
  table.set_frames(frames_of_presents(header));
  read_csv_body(text, header, {.least_cells = header.usual_cells}, table);
}

}  // namespace lodbench::runner::record_files
