// SUMO's --summary-output: a row for each step.
#include "runners/formats/records/common/sumo_cells.hpp"
#include "runners/formats/records/common/xml_elements.hpp"
#include "runners/formats/records/formats.hpp"

namespace lodbench::runner::record_files {
namespace {

void read_sumo_summary(TextStream& text, TableBuilder& table) {
  table.set_row_noun("line");
  NamedRow row(table);
  const auto opens = [&row](const XmlElement& element) {
    if (element.name != "step") return;
    for (const auto& [name, value] : element.attributes) set_sumo_cell(row, name, value);
    row.end(element.line);
  };
  each_xml_element(text, opens, [](const XmlElement&) {});
}

}  // namespace

RecordFormat sumo_summary_format() {
  return {"SUMO summary", RecordsKind::tool, [](const TextStream& text) { return xml_root(text) == "summary"; },
          read_sumo_summary};
}

}  // namespace lodbench::runner::record_files
