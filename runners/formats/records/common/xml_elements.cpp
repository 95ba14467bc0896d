#include "runners/formats/records/common/xml_elements.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <exception>
#include <new>

#include "core/support/text/words.hpp"
#include "runners/formats/records/common/fault.hpp"

namespace lodbench::runner::record_files {
namespace {

constexpr std::size_t deepest_element = 64;

class XmlWalk {
 public:
  // TextStream has already turned UTF-16 into UTF-8, whatever the declaration says.
  XmlWalk(XmlVisitor opens, XmlVisitor closes)
      : parser_(XML_ParserCreate("UTF-8")), opens_(std::move(opens)), closes_(std::move(closes)) {
    if (parser_ == nullptr) throw std::bad_alloc();
    XML_SetUserData(parser_, this);
    XML_SetElementHandler(parser_, on_open, on_close);
  }
  ~XmlWalk() { XML_ParserFree(parser_); }
  XmlWalk(const XmlWalk&) = delete;
  XmlWalk& operator=(const XmlWalk&) = delete;

  /// An empty block ends the text.
  void feed(std::string_view block) {
    const bool is_end = block.empty();
    // expat holds an unfinished tag in memory, however long it grows.
    if (bytes_without_tag_ > 2 * longest_line_bytes)
      throw Fault(place(), "a tag or the text before it is too long to be read; give each record an element");
    bytes_without_tag_ += block.size();
    const XML_Status status = XML_Parse(parser_, block.data(), static_cast<int>(block.size()), is_end ? 1 : 0);
    if (thrown_) std::rethrow_exception(thrown_);
    if (status == XML_STATUS_OK) return;
    if (is_end) throw Fault(place(), "the XML stops here, so the file is cut short; let the run finish");
    throw Fault(place(), fmt::format("not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser_))));
  }

 private:
  static void on_open(void* self, const char* name, const char** attributes) {
    static_cast<XmlWalk*>(self)->visit(name, attributes);
  }
  static void on_close(void* self, const char* name) { static_cast<XmlWalk*>(self)->visit(name, nullptr); }

  /// No exception may pass through expat, which is C.
  void visit(const char* name, const char** attributes) {
    if (thrown_) return;
    try {
      if (depth_ > deepest_element)
        throw Fault(place(), fmt::format("nested more than {} deep; check its tags", deepest_element));
      const bool is_opening = attributes != nullptr;
      bytes_without_tag_ = 0;
      element_.name = name;
      element_.depth = is_opening ? depth_++ : --depth_;
      element_.line = XML_GetCurrentLineNumber(parser_);
      element_.attributes.clear();
      for (; is_opening && *attributes != nullptr; attributes += 2)
        element_.attributes.emplace_back(attributes[0], attributes[1]);
      (is_opening ? opens_ : closes_)(element_);
    } catch (...) {
      thrown_ = std::current_exception();
      XML_StopParser(parser_, XML_FALSE);
    }
  }

  [[nodiscard]] std::string place() const { return fmt::format("line {}", XML_GetCurrentLineNumber(parser_)); }

  XML_Parser parser_;
  XmlVisitor opens_;
  XmlVisitor closes_;
  XmlElement element_;
  std::size_t depth_ = 0;
  std::size_t bytes_without_tag_ = 0;
  std::exception_ptr thrown_;
};

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const auto& [key, value] : attributes) {
    if (key == attribute) return value;
  }
  return {};
}

std::string xml_root(const TextStream& text) {
  constexpr std::size_t piece_bytes = 4096;
  std::string root;
  if (!trimmed(text.start()).starts_with('<')) return root;
  const auto opens = [&root](const XmlElement& element) {
    if (element.depth == 0) root = element.name;
  };
  XmlWalk walk(opens, [](const XmlElement&) {});
  try {
    for (std::size_t at = 0; root.empty() && at < text.start().size(); at += piece_bytes)
      walk.feed(text.start().substr(at, piece_bytes));
  } catch (const Fault&) {
    // Damage after the root's tag is for the reader to report.
    return root;
  }
  return root;
}

void each_xml_element(TextStream& text, const XmlVisitor& opens, const XmlVisitor& closes) {
  XmlWalk walk(opens, closes);
  for (std::string_view block = text.next_block(); !block.empty(); block = text.next_block()) walk.feed(block);
  walk.feed({});
}

}  // namespace lodbench::runner::record_files
