// SUMO's edgeData: a row for each edge in each interval. laneData has the same form, with a row for each lane.
#include "runners/formats/records/common/sumo_cells.hpp"
#include "runners/formats/records/common/xml_elements.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

void read_sumo_edge_data(TextStream& text, TableBuilder& table) {
  table.set_row_noun("line");
  NamedRow row(table);
  std::string begin;
  std::string end;
  std::string interval;
  std::string edge;
  const auto opens = [&](const XmlElement& element) {
    if (element.name == "interval") {
      begin = element["begin"];
      end = element["end"];
      interval = element["id"];
    } else if (element.name == "edge" && element.attributes.size() == 1) {
      // An edge with nothing but its id holds lanes.
      edge = element["id"];
    } else if (element.name == "edge" || element.name == "lane") {
      set_sumo_cell(row, "begin", begin);
      set_sumo_cell(row, "end", end);
      set_sumo_cell(row, "interval", interval);
      if (element.name == "lane") set_sumo_cell(row, "edge", edge);
      for (const auto& [name, value] : element.attributes) set_sumo_cell(row, name, value);
      row.end(element.line);
    }
  };
  each_xml_element(text, opens, [](const XmlElement&) {});
}

}  // namespace

RecordFormat sumo_edge_data_format() {
  return {"SUMO edgeData", RecordsKind::tool, [](const TextStream& text) { return xml_root(text) == "meandata"; },
          read_sumo_edge_data};
}

}  // namespace lodbench::runner::record_files
