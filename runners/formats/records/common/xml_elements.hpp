// Walks the elements of an XML file as it is read.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runners/formats/records/common/text_stream.hpp"

namespace lodbench::runner::record_files {

struct XmlElement {
  std::string_view name;
  /// 0 for the root.
  std::size_t depth = 0;
  std::size_t line = 0;
  /// Names and values. None where an element closes.
  std::vector<std::pair<std::string_view, std::string_view>> attributes;

  /// Empty if it has none of this name.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
};

/// Its views last only for the call.
using XmlVisitor = std::function<void(const XmlElement&)>;

/// The name of the outermost element. Empty if the text does not start as XML.
std::string xml_root(const TextStream& text);

/// Throws what the visitors throw, and a Fault if the XML is damaged or cut short.
void each_xml_element(TextStream& text, const XmlVisitor& opens, const XmlVisitor& closes);

}  // namespace lodbench::runner::record_files
