// One of SUMO's XML files, parsed, with the notations that they share. A value that cannot be read is reported with its
// line and element, and a harmless one is returned, so that reading can go on and find the other mistakes.
#pragma once

#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/vec2.hpp"
#include "lodbench/problems.hpp"

namespace lodbench::traffic {

inline constexpr std::string_view network_remedy = "correct it, or build the network again with netconvert";

std::vector<std::string_view> words_in(std::string_view text, std::string_view separators = " \t\r\n");
/// Whether `word` is one of those in `list`, which has a space between each two.
bool is_among(std::string_view word, std::string_view list);
/// Nothing unless all of `text` is a finite number.
std::optional<double> to_number(std::string_view text);

class SumoFile {
 public:
  /// `remedy` ends each complaint that has none of its own. It and `problems` must outlive the file.
  SumoFile(std::string path, std::string xml, std::string_view remedy, Problems& problems);
  /// Null, with a problem, if the file cannot be read or parsed. It may be gzipped.
  static std::unique_ptr<SumoFile> open(const std::string& path, std::string_view remedy, Problems& problems);

  [[nodiscard]] bool is_parsed() const { return is_parsed_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] std::size_t complaints() const { return complaints_; }

  void complain(const pugi::xml_node& node, const std::string& fault, std::string_view remedy = {});

  /// The attribute `name`. It must be there, unless a `usual` value is given.
  double number(const pugi::xml_node& node, const char* name, double lowest, double highest,
                std::optional<double> usual = {});
  /// The same for a time, which may also be written as 7:30:00, or with days before that.
  double seconds(const pugi::xml_node& node, const char* name, double lowest, double highest,
                 std::optional<double> usual = {});
  /// With the words that SUMO takes for true and false.
  bool is_set(const pugi::xml_node& node, const char* name, bool usual = false);
  /// Two points or more.
  std::vector<Vec2> shape(const pugi::xml_node& lane);

 private:
  std::string line_at(std::ptrdiff_t offset);
  double within(const pugi::xml_node& node, const char* name, std::optional<double> value, double lowest,
                double highest);

  std::string path_;
  /// For counting lines. If the file is not in UTF-8, this is a stand-in.
  std::string xml_;
  std::string_view remedy_;
  Problems& problems_;
  pugi::xml_document document_;
  bool is_parsed_ = false;
  std::size_t complaints_ = 0;
  std::size_t counted_bytes_ = 0;
  std::size_t counted_lines_ = 0;
};

}  // namespace lodbench::traffic
