// libosmium's own XML parser does not show an editor's `action` or Overpass's remarks, and refuses the coordinates
// that Overpass puts inside a relation. So expat is used directly, and libosmium only unpacks and reads coordinates.
#include <expat.h>
#include <fmt/format.h>

#include <exception>
#include <filesystem>
#include <memory>
#include <osmium/io/bzip2_compression.hpp>
#include <osmium/io/detail/read_write.hpp>
#include <osmium/io/file.hpp>
#include <osmium/io/gzip_compression.hpp>
#include <osmium/osm/location.hpp>
#include <stdexcept>
#include <utility>

#include "scenarios/traffic/formats/osm/objects.hpp"

namespace lodbench::traffic {
namespace {

/// An element's attributes, as expat gives them: names and values in turn, and then null.
class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  /// Empty if it is absent.
  [[nodiscard]] std::string_view operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
      if (pair[0] == name) return pair[1];
    }
    return "";
  }

  template <typename Whole>
  [[nodiscard]] Whole whole_number(std::string_view name) const {
    const std::string_view text = (*this)[name];
    Whole value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
      throw std::runtime_error(fmt::format(R"({} is "{}", not a whole number)", name, shortened(text, 60)));
    return value;
  }

  [[nodiscard]] std::optional<OsmLocation> location() const {
    if ((*this)["lon"].empty() || (*this)["lat"].empty()) return std::nullopt;
    return OsmLocation{coordinate("lon"), coordinate("lat")};
  }

 private:
  [[nodiscard]] std::int32_t coordinate(std::string_view name) const {
    const std::string text((*this)[name]);
    // libosmium overflows on a large exponent, and then reads the coordinate as 0.
    const std::size_t letter = text.find_first_of("eE");
    if (letter != std::string::npos && text[letter + 1] != '-')
      throw std::runtime_error(fmt::format("a {} has an exponent", name));
    return osmium::Location().set_lon(text.c_str()).x();
  }

  const char** pairs_;
};

std::optional<OsmKind> kind_called(std::string_view name) {
  if (name == "node") return OsmKind::node;
  if (name == "way") return OsmKind::way;
  return name == "relation" ? std::optional(OsmKind::relation) : std::nullopt;
}

/// Builds objects from the elements. Those that it does not know, such as <bounds> and <center>, are passed over.
class OsmElements {
 public:
  explicit OsmElements(const OsmVisitor& visit) : visit_(visit) {}

  void open(std::string_view name, const XmlAttributes& attributes) {
    ++depth_;
    const std::optional<OsmKind> kind = kind_called(name);
    if (depth_ == 1) {
      if (name != "osm" || !is_one_of(attributes["version"], {"0.6", ""}))
        throw std::runtime_error(R"(the file does not start with <osm version="0.6">)");
    } else if (depth_ == 2) {
      in_object_ = kind.has_value();
      in_message_ = name == "remark" || name == "error";
      message_.clear();
      if (kind) begin_object(*kind, attributes);
    } else if (kind) {
      throw std::runtime_error(fmt::format("a <{}> is inside another element, as in a file of changes", name));
    } else if (depth_ == 3 && in_object_) {
      add_to_object(name, attributes);
    }
  }

  void add_text(std::string_view text) {
    if (in_message_ && message_.size() < 1000) message_ += text;
  }

  void close(std::string_view name) {
    if (depth_-- != 2) return;
    if (in_object_) visit_(object_);
    // A server that gives up still closes the document properly, after a message.
    if (in_message_ && (name == "error" || lower_case(message_).find("error") != std::string::npos)) {
      throw std::runtime_error(
          fmt::format(R"(the server's reply is incomplete: "{}")", shortened(trimmed(message_), 200)));
    }
    in_object_ = in_message_ = false;
  }

 private:
  void begin_object(OsmKind kind, const XmlAttributes& attributes) {
    object_.kind = kind;
    object_.id = attributes.whole_number<OsmId>("id");
    // Some programs write -1 for an object that has no version yet.
    const bool has_version = !is_one_of(attributes["version"], {"", "-1"});
    object_.version = has_version ? attributes.whole_number<std::uint32_t>("version") : 0;
    object_.is_deleted = attributes["visible"] == "false" || attributes["action"] == "delete";
    object_.is_edited = !attributes["action"].empty();
    object_.has_tags = false;
    object_.tag = [this](std::string_view key) {
      const auto found = std::ranges::find(tags_, key, &KeyAndValue::first);
      return found == tags_.end() ? std::string_view() : std::string_view(found->second);
    };
    object_.location = attributes.location();
    object_.parts.clear();
    tags_.clear();
  }

  void add_to_object(std::string_view name, const XmlAttributes& attributes) {
    if (name == "tag") {
      tags_.emplace_back(attributes["k"], attributes["v"]);
      object_.has_tags = true;
    } else if (name == "nd") {
      object_.parts.push_back({.id = attributes.whole_number<OsmId>("ref"), .location = attributes.location()});
    } else if (name == "member") {
      const std::optional<OsmKind> kind = kind_called(attributes["type"]);
      if (!kind) throw std::runtime_error("a member's type is not node, way or relation");
      object_.parts.push_back(
          {.kind = *kind, .id = attributes.whole_number<OsmId>("ref"), .role = std::string(attributes["role"])});
    }
  }

  using KeyAndValue = std::pair<std::string, std::string>;

  const OsmVisitor& visit_;
  std::size_t depth_ = 0;
  bool in_object_ = false;
  bool in_message_ = false;
  OsmObject object_;
  std::vector<KeyAndValue> tags_;
  std::string message_;
};

/// Hands expat's events to OsmElements, and puts the line into every error.
class OsmXmlParser {
 public:
  explicit OsmXmlParser(const OsmVisitor& visit) : elements_(visit) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(
        parser_.get(),
        [](void* self, const char* name, const char** pairs) {
          guarded(self, [&](OsmElements& elements) { elements.open(name, XmlAttributes(pairs)); });
        },
        [](void* self, const char* name) { guarded(self, [&](OsmElements& elements) { elements.close(name); }); });
    XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
      guarded(self, [&](OsmElements& elements) { elements.add_text({text, static_cast<std::size_t>(size)}); });
    });
    // Entities can expand to any size, and no map needs them.
    XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto...) {
      guarded(self, [](OsmElements&) { throw std::runtime_error("it declares an XML entity"); });
    });
  }

  /// Empty `bytes` end the file.
  void parse(const std::string& bytes) {
    const int is_last = bytes.empty() ? 1 : 0;
    if (XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), is_last) == XML_STATUS_OK) return;
    if (!fault_.empty()) throw std::runtime_error(fault_);
    throw std::runtime_error(fmt::format("XML parsing error at line {}: {}{}", XML_GetCurrentLineNumber(parser_.get()),
                                         XML_ErrorString(XML_GetErrorCode(parser_.get())),
                                         bytes.empty() ? ", so the file is cut short" : ""));
  }

 private:
  /// No exception may pass through expat, which is C.
  template <typename Step>
  static void guarded(void* user_data, const Step& step) {
    OsmXmlParser& self = *static_cast<OsmXmlParser*>(user_data);
    if (!self.fault_.empty()) return;
    try {
      step(self.elements_);
    } catch (const std::exception& error) {
      self.fault_ = fmt::format("{}, at line {}", error.what(), XML_GetCurrentLineNumber(self.parser_.get()));
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  OsmElements elements_;
  std::string fault_;
};

}  // namespace

void visit_osm_xml(const std::string& path, const std::string& format, const OsmVisitor& visit) {
  const osmium::io::File file(std::filesystem::absolute(path).string(), format);
  const auto source = osmium::io::CompressionFactory::instance().create_decompressor(
      file.compression(), osmium::io::detail::open_for_reading(file.filename()));
  OsmXmlParser parser(visit);
  for (std::string bytes = source->read(); !bytes.empty(); bytes = source->read()) parser.parse(bytes);
  source->close();
  parser.parse({});
}

}  // namespace lodbench::traffic
