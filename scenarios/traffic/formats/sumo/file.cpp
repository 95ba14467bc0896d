#include "scenarios/traffic/formats/sumo/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/text/numbers.hpp"
#include "core/support/text/words.hpp"
#include "scenarios/traffic/formats/packed_file.hpp"

namespace lodbench::traffic {
namespace {

constexpr std::size_t most_complaints = 100;

/// pugixml gives offsets into the text as it would be in UTF-8. This is a stand-in for that text, in which ASCII
/// stands at those offsets, and other letters are spaces. Empty for UTF-32.
std::string ascii_at_utf8_offsets(std::string_view xml, pugi::xml_encoding encoding) {
  const bool is_utf16 = encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be;
  if (!is_utf16 && encoding != pugi::encoding_latin1) return {};
  const auto byte = [xml](std::size_t at) { return static_cast<unsigned>(static_cast<unsigned char>(xml[at])); };
  const std::size_t width = is_utf16 ? 2 : 1;
  const std::size_t low = encoding == pugi::encoding_utf16_be ? 1 : 0;
  std::string text;
  for (std::size_t at = 0; at + width <= xml.size(); at += width) {
    const unsigned unit = byte(at + low) + (is_utf16 ? 256 * byte(at + 1 - low) : 0);
    const bool is_half_a_pair = unit >= 0xd800 && unit < 0xe000;
    if (unit < 0x80) {
      text += static_cast<char>(unit);
    } else {
      text.append(unit < 0x800 || is_half_a_pair ? 2 : 3, ' ');
    }
  }
  return text;
}

/// Seconds, or [days:]hours:minutes:seconds.
std::optional<double> to_seconds(std::string_view text) {
  const Words parts = split(text, ':');
  if (parts.size() <= 1) return to_number(text);
  if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
  double total = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<double> part = to_number(parts[i]);
    if (!part) return std::nullopt;
    total = total * (parts.size() - i == 3 ? 24 : 60) + *part;
  }
  return total;
}

}  // namespace

std::vector<std::string_view> words_in(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    parts.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::optional<double> to_number(std::string_view text) {
  const std::optional<double> value = parse_number(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

SumoFile::SumoFile(std::string path, std::string xml, std::string_view remedy, Problems& problems)
    : path_(std::move(path)), xml_(std::move(xml)), remedy_(remedy), problems_(problems) {
  const pugi::xml_parse_result parsed = document_.load_buffer(xml_.data(), xml_.size());
  if (parsed.encoding != pugi::encoding_utf8) xml_ = ascii_at_utf8_offsets(xml_, parsed.encoding);
  is_parsed_ = parsed;
  if (is_parsed_) return;
  const bool is_cut_short =
      !xml_.empty() && !root().empty() && xml_.rfind(fmt::format("</{}>", root().name())) == std::string::npos;
  problems_.add({path_, line_at(parsed.offset),
                 fmt::format("not valid XML ({}); {}", parsed.description(),
                             is_cut_short ? "the file is cut short, so fetch or build it again" : remedy_)});
}

std::unique_ptr<SumoFile> SumoFile::open(const std::string& path, std::string_view remedy, Problems& problems) {
  try {
    auto file = std::make_unique<SumoFile>(path, read_sumo_bytes(path), remedy, problems);
    if (file->is_parsed()) return file;
  } catch (const std::runtime_error& error) {
    problems.add({.file = path, .message = error.what()});
  }
  return nullptr;
}

// Problems come in the order of the file, so counting on from the last one keeps this linear.
std::string SumoFile::line_at(std::ptrdiff_t offset) {
  if (xml_.empty()) return {};
  const std::size_t end = std::min(static_cast<std::size_t>(offset), xml_.size());
  if (end < counted_bytes_) counted_bytes_ = counted_lines_ = 0;
  counted_lines_ += static_cast<std::size_t>(std::count(xml_.data() + counted_bytes_, xml_.data() + end, '\n'));
  counted_bytes_ = end;
  return fmt::format("line {}", counted_lines_ + 1);
}

void SumoFile::complain(const pugi::xml_node& node, const std::string& fault, std::string_view remedy) {
  if (++complaints_ > most_complaints) {
    problems_.add({.file = path_, .message = fmt::format("only its first {} problems are listed", most_complaints)});
    return;
  }
  std::string place = line_at(node.offset_debug());
  place += fmt::format("{}{}", place.empty() ? "" : ", ", node.name());
  if (!node.attribute("id").empty()) place += fmt::format(" \"{}\"", shortened(node.attribute("id").value(), 100));
  problems_.add({path_, place, fmt::format("{}; {}", fault, remedy.empty() ? remedy_ : remedy)});
}

double SumoFile::within(const pugi::xml_node& node, const char* name, std::optional<double> value, double lowest,
                        double highest) {
  if (value && *value >= lowest && *value <= highest) return *value;
  complain(node, fmt::format("{} is \"{}\", not a number from {} to {}", name,
                             shortened(node.attribute(name).value(), 60), lowest, highest));
  return highest;
}

double SumoFile::number(const pugi::xml_node& node, const char* name, double lowest, double highest,
                        std::optional<double> usual) {
  if (usual && node.attribute(name).empty()) return *usual;
  return within(node, name, to_number(node.attribute(name).value()), lowest, highest);
}

double SumoFile::seconds(const pugi::xml_node& node, const char* name, double lowest, double highest,
                         std::optional<double> usual) {
  if (usual && node.attribute(name).empty()) return *usual;
  return within(node, name, to_seconds(node.attribute(name).value()), lowest, highest);
}

bool SumoFile::is_set(const pugi::xml_node& node, const char* name, bool usual) {
  if (node.attribute(name).empty()) return usual;
  const std::string value = lower_case(node.attribute(name).value());
  if (is_among(value, "true 1 yes on x t")) return true;
  if (!is_among(value, "false 0 no off - f"))
    complain(node, fmt::format("{} is \"{}\", not true or false", name, shortened(value, 60)));
  return false;
}

std::vector<Vec2> SumoFile::shape(const pugi::xml_node& lane) {
  std::vector<Vec2> points;
  for (const std::string_view point : words_in(lane.attribute("shape").value())) {
    const std::vector<std::string_view> axes = words_in(point, ",");
    const auto x = axes.size() >= 2 ? to_number(axes[0]) : std::nullopt;
    const auto y = axes.size() >= 2 ? to_number(axes[1]) : std::nullopt;
    if (!x || !y || std::abs(*x) + std::abs(*y) > 1e9) {
      complain(lane, fmt::format("its shape has the point \"{}\", not x,y in metres", point));
      return {{}, {}};
    }
    points.push_back({*x, *y});
  }
  if (points.empty()) complain(lane, "it has no shape");
  if (points.size() < 2) points.resize(2, points.empty() ? Vec2() : points.front());
  return points;
}

bool is_among(std::string_view word, std::string_view list) {
  for (std::size_t at = list.find(word); at != std::string_view::npos && !word.empty(); at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

}  // namespace lodbench::traffic
