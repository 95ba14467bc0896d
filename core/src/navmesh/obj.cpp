// The reader of Wavefront OBJ text.
#include <algorithm>
#include <optional>

#include "core/src/navmesh/faces.hpp"
#include "core/support/from_chars.hpp"

namespace lodbench::navigation {
namespace {

using namespace std::string_view_literals;

/// The format's other statements, and common extensions. None of them adds a surface.
constexpr std::array passed_over{
    "vt"sv,   "vn"sv,    "vp"sv,       "vc"sv,       "g"sv,          "o"sv,         "s"sv,     "mg"sv,   "usemtl"sv,
    "l"sv,    "p"sv,     "mtllib"sv,   "maplib"sv,   "usemap"sv,     "cstype"sv,    "deg"sv,   "bmat"sv, "step"sv,
    "curv"sv, "curv2"sv, "parm"sv,     "trim"sv,     "hole"sv,       "scrv"sv,      "sp"sv,    "end"sv,  "con"sv,
    "lod"sv,  "bevel"sv, "c_interp"sv, "d_interp"sv, "shadow_obj"sv, "trace_obj"sv, "ctech"sv, "stech"sv};
/// About a second's work.
constexpr std::uint64_t most_ear_tests = 100'000'000;

std::string in_quotes(std::string_view word) {
  std::string shown(word.substr(0, 30));
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return '"' + shown + (word.size() > shown.size() ? "...\"" : "\"");
}

/// Hands out the words of one statement after another. A backslash at the end of a line joins the next line to it.
class Statements {
 public:
  explicit Statements(std::string_view text) : text_(text) {}

  [[nodiscard]] bool is_done() const { return at_ == text_.size(); }
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Empty at the end of the statement.
  std::string_view word() {
    while (!is_done() && (is_blank(text_[at_]) || joins_lines())) {
      if (is_blank(text_[at_]))
        ++at_;
      else
        next_line();
    }
    const std::size_t start = at_;
    while (!is_done() && !is_blank(text_[at_]) && !ends_line(text_[at_]) && text_[at_] != '#' && !joins_lines()) ++at_;
    return text_.substr(start, at_ - start);
  }

  void next_line() {
    while (!is_done() && !ends_line(text_[at_])) ++at_;
    if (text_.substr(at_).starts_with("\r\n")) ++at_;
    if (!is_done()) ++at_;
    ++line_;
  }

 private:
  /// Old tools end a file with Ctrl-Z.
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\x1a'; }
  static bool ends_line(char c) { return c == '\n' || c == '\r'; }

  [[nodiscard]] bool joins_lines() const {
    if (text_[at_] != '\\') return false;
    std::size_t next = at_ + 1;
    while (next < text_.size() && is_blank(text_[next])) ++next;
    return next == text_.size() || ends_line(text_[next]);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

template <typename Number>
std::optional<Number> number_in(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  Number number{};
  const auto [end, error] = number_from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

/// Each function returns what is wrong, or nothing.
class ObjReader {
 public:
  ObjReader(std::string_view text, const ObjLimits& limits) : statements_(text), limits_(limits) {}

  std::string read(Level& level) {
    for (; !statements_.is_done(); statements_.next_line()) {
      if (const std::string fault = read_statement(level); !fault.empty()) return at_line(statements_.line(), fault);
    }
    if (faces_.empty()) return "the file has no faces (lines that start with \"f\"), so there is nothing to walk on";
    return cut_faces(level);
  }

 private:
  struct FaceLine {
    std::size_t line;
    std::size_t corners;
  };

  static std::string at_line(std::size_t line, const std::string& fault) {
    return "line " + std::to_string(line) + ": " + fault;
  }

  std::string read_statement(Level& level) {
    std::string_view keyword = statements_.word();
    // Files that were joined have a byte order mark in the middle too.
    if (keyword.starts_with("\xEF\xBB\xBF")) keyword = keyword.size() == 3 ? statements_.word() : keyword.substr(3);
    if (keyword == "v") return read_vertex(level);
    if (keyword == "f" || keyword == "fo") return read_face(level.vertices.size());
    if (keyword == "surf") return "free-form surfaces are not read; export the level as polygons";
    if (!keyword.empty() && std::ranges::find(passed_over, keyword) == passed_over.end())
      return in_quotes(keyword) + R"( is not a statement of an OBJ file, such as "v" or "f")";
    while (!statements_.word().empty()) continue;
    return {};
  }

  std::string read_vertex(Level& level) {
    if (level.vertices.size() >= std::min<std::size_t>(limits_.vertices, 0x7fffffff))
      return "there are more than " + std::to_string(limits_.vertices) + " vertices, which is the limit";
    std::array<float, 3> point{};
    for (float& coordinate : point) {
      const std::string_view word = statements_.word();
      if (word.empty()) return R"(a vertex needs three numbers, as in "v 1.5 0 -2")";
      const std::optional<double> number = number_in<double>(word);
      if (!number || !std::isfinite(*number)) {
        return in_quotes(word) + " is not a finite number" +
               (word.find(',') == std::string_view::npos ? "" : "; write decimals with a point, and no commas");
      }
      if (std::abs(*number) > farthest_m)
        return "the coordinate " + in_quotes(word) + " is beyond the limit of 100000; a level is measured in metres";
      coordinate = static_cast<float>(*number);
    }
    level.vertices.push_back(from_y_up({point[0], point[1], point[2]}));
    // A weight or a colour may follow.
    for (std::string_view word = statements_.word(); !word.empty(); word = statements_.word()) {
      if (!number_in<double>(word)) return in_quotes(word) + " follows a vertex, and is not a number";
    }
    return {};
  }

  std::string read_face(std::size_t vertices_so_far) {
    FaceLine face{statements_.line(), 0};
    for (std::string_view word = statements_.word(); !word.empty(); word = statements_.word()) {
      const std::optional<std::int32_t> number = number_in<std::int32_t>(word.substr(0, word.find('/')));
      if (!number) return in_quotes(word) + R"( is not a corner of a face, such as "7" or "7/2/5")";
      if (*number == 0) return "the face names vertex 0, but vertices count from 1";
      const std::int64_t index = *number > 0 ? *number - 1 : static_cast<std::int64_t>(vertices_so_far) + *number;
      if (index < 0) {
        return "the face names vertex " + std::to_string(*number) + ", but only " + std::to_string(vertices_so_far) +
               " come before it";
      }
      if (++face.corners > limits_.corners_of_a_face)
        return "the face has more than " + std::to_string(limits_.corners_of_a_face) + " corners, which is the limit";
      corners_.push_back(static_cast<std::uint32_t>(index));
    }
    if (face.corners < 3) return "a face needs three corners, and this has " + std::to_string(face.corners);
    faces_.push_back(face);
    if (corners_.size() - 2 * faces_.size() > limits_.triangles)
      return "there are more than " + std::to_string(limits_.triangles) + " triangles, which is the limit";
    return {};
  }

  /// This waits for the end, as a face may come before its vertices.
  std::string cut_faces(Level& level) const {
    level.triangles.reserve(corners_.size() - 2 * faces_.size());
    std::span<const std::uint32_t> rest = corners_;
    std::uint64_t ear_tests = 0;
    for (const FaceLine& face : faces_) {
      const std::span<const std::uint32_t> corners = rest.first(face.corners);
      rest = rest.subspan(face.corners);
      if (const std::uint32_t last = std::ranges::max(corners); last >= level.vertices.size()) {
        return at_line(face.line, "the face names vertex " + std::to_string(last + 1) + ", but the file has only " +
                                      std::to_string(level.vertices.size()));
      }
      ear_tests += add_face(corners, level);
      if (ear_tests > most_ear_tests)
        return at_line(face.line, "there are too many large concave faces; export the level as triangles");
    }
    return {};
  }

  Statements statements_;
  ObjLimits limits_;
  std::vector<std::uint32_t> corners_;
  std::vector<FaceLine> faces_;
};

}  // namespace

ObjReading read_obj(std::string_view text, const ObjLimits& limits) {
  if (text.size() > limits.bytes)
    return {{}, "the file has more than " + std::to_string(limits.bytes) + " bytes, which is the limit"};
  if (text.substr(0, 4).find('\0') != std::string_view::npos)
    return {{}, "line 1: the file is binary or UTF-16, and must be OBJ text in ASCII or UTF-8"};
  ObjReading reading;
  reading.error = ObjReader(text, limits).read(reading.level);
  if (!reading.error.empty()) reading.level = {};
  return reading;
}

}  // namespace lodbench::navigation
