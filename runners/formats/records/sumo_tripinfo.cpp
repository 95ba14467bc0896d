// SUMO's --tripinfo-output: a row for each vehicle.
#include <fmt/format.h>

#include "core/support/text/numbers.hpp"
#include "runners/formats/records/common/sumo_cells.hpp"
#include "runners/formats/records/common/xml_elements.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

void set_trip_cells(NamedRow& row, const XmlElement& trip) {
  for (const auto& [name, value] : trip.attributes) set_sumo_cell(row, name, value);
  // SUMO's duration leaves out the wait to enter, so a model that keeps cars out of the network would look fast.
  const std::optional<double> duration_s = sumo_seconds(trip["duration"]);
  const std::optional<double> delay_s = sumo_seconds(trip["departDelay"]);
  row.set("journey_s", duration_s && delay_s ? exact_text(*duration_s + *delay_s) : "");
}

void read_sumo_tripinfo(TextStream& text, TableBuilder& table) {
  table.set_row_noun("line");
  NamedRow row(table);
  // 0 outside a trip.
  std::size_t trip_line = 0;
  std::size_t unfinished = 0;
  std::size_t others = 0;
  const auto opens = [&](const XmlElement& element) {
    if (element.depth == 1 && element.name == "tripinfo") {
      trip_line = element.line;
      set_trip_cells(row, element);
      if (element["arrival"].starts_with('-')) ++unfinished;
    } else if (element.depth == 2 && trip_line != 0) {
      for (const auto& [name, value] : element.attributes)
        set_sumo_cell(row, fmt::format("{}_{}", element.name, name), value);
    } else if (element.name == "personinfo" || element.name == "containerinfo") {
      ++others;
    }
  };
  const auto closes = [&](const XmlElement& element) {
    if (element.depth == 1 && trip_line != 0) row.end(std::exchange(trip_line, 0));
  };
  each_xml_element(text, opens, closes);
  if (unfinished > 0) {
    table.add_note(fmt::format("{} had not arrived, and the duration of each is that until the end of the run",
                               counted(unfinished, "vehicle")));
  }
  if (others > 0) table.add_note(fmt::format("left out {} of persons or containers", counted(others, "trip")));
}

}  // namespace

RecordFormat sumo_tripinfo_format() {
  return {"SUMO tripinfo", RecordsKind::tool, [](const TextStream& text) { return xml_root(text) == "tripinfos"; },
          read_sumo_tripinfo};
}

}  // namespace lodbench::runner::record_files
