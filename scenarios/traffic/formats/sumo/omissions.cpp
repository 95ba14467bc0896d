#include "scenarios/traffic/formats/sumo/omissions.hpp"

#include <fmt/format.h>

#include "core/support/text/words.hpp"

namespace lodbench::traffic::town {

void Omissions::element(const pugi::xml_node& node) {
  if (node.type() != pugi::node_element) return;
  const std::string_view name = node.name();
  count("elements that are not modelled",
        name == "param" ? fmt::format("param {}", node.attribute("key").value()) : std::string(name));
}

void Omissions::other_attributes(const pugi::xml_node& node, std::string_view read) {
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    if (!is_among(attribute.name(), read) && !is_among(attribute.name(), "id name color guiShape imgFile osgFile"))
      count("attributes that are not modelled", fmt::format("{} {}", node.name(), attribute.name()));
  }
}

void Omissions::other_children(const pugi::xml_node& node, std::string_view read) {
  for (const pugi::xml_node& child : node.children()) {
    if (!is_among(child.name(), read)) element(child);
  }
}

std::vector<std::string> Omissions::notes() const {
  std::vector<std::string> notes;
  for (const auto& [heading, counts] : counts_) {
    Words items;
    for (const auto& [what, count] : counts) items.push_back(fmt::format("{} {}", count, shortened(what, 80)));
    notes.push_back(fmt::format("{}: {}", heading, shortened(joined(items, ", "), 2000)));
  }
  return notes;
}

}  // namespace lodbench::traffic::town
