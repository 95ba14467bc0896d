// Counts what a SUMO scenario says and the model does not follow, so that nothing is dropped in silence.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenarios/traffic/formats/sumo/file.hpp"

namespace lodbench::traffic::town {

class Omissions {
 public:
  /// One more of `what`, such as "person", for the note that starts with `heading`.
  void count(std::string_view heading, const std::string& what) { ++counts_[std::string(heading)][what]; }
  /// An element that is not read.
  void element(const pugi::xml_node& node);
  /// Each attribute of the element that is not in the list `read`. Those that only say how it is drawn are passed over.
  void other_attributes(const pugi::xml_node& node, std::string_view read);
  /// The same for its children.
  void other_children(const pugi::xml_node& node, std::string_view read);

  /// Such as "elements that are not modelled: 12 e1Detector, 3 person".
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  std::map<std::string, std::map<std::string, std::size_t>> counts_;
};

}  // namespace lodbench::traffic::town
