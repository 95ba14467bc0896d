#include "runners/report/charts/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/support/text/encoding.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t series_styles = 6;
constexpr std::size_t letters_per_line = 56;
constexpr std::size_t most_lines = 3;

/// Breaks at spaces where it can, and never within a letter.
Words lines_of(std::string text) {
  Words lines;
  while (display_width(text) > letters_per_line && lines.size() + 1 < most_lines) {
    std::size_t end = text.rfind(' ', letters_per_line);
    if (end == std::string::npos || end < letters_per_line / 2) end = letters_per_line;
    while ((static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) --end;
    lines.push_back(text.substr(0, end));
    text = std::string(trimmed(text.substr(end)));
  }
  lines.push_back(display_width(text) > letters_per_line ? shortened(text, letters_per_line - 3) : text);
  return lines;
}

}  // namespace

std::string markup_escaped(std::string_view text) {
  std::string out;
  for (const char letter : printable(text, true)) {
    const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    out += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return out;
}

std::string series_style(std::size_t series) {
  return fmt::format("s{}", series % series_styles);
}

double Canvas::width_of(std::string_view text) {
  return 7.3 * static_cast<double>(display_width(text));
}

void Canvas::paragraph(const std::string& text, std::string_view style) {
  if (text.empty()) return;
  for (const std::string& line : lines_of(printable(text))) {
    y += line_height;
    this->text(margin, y - 4, line, style);
  }
}

void Canvas::text(double x, double at_y, std::string_view text, std::string_view style) {
  svg += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", x, at_y, style, markup_escaped(text));
}

void Canvas::line(double from_x, double from_y, double to_x, double to_y, std::string_view style) {
  path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", from_x, from_y, to_x, to_y), style);
}

void Canvas::box(double left, double top, double right, double bottom, std::string_view style) {
  path(fmt::format("M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}Z", left, top, right, bottom, left), style);
}

void Canvas::path(const std::string& steps, std::string_view style) {
  if (!steps.empty()) svg += fmt::format(R"(<path d="{}" class="{}"/>)", steps, style);
}

void Canvas::marker(double x, double at_y, std::size_t series, double size) {
  // A circle, a square, a triangle and a diamond, which are hollow the second time round.
  constexpr std::array shapes{"m-{0:.1f} 0a{0:.1f} {0:.1f} 0 1 0 {1:.1f} 0a{0:.1f} {0:.1f} 0 1 0 -{1:.1f} 0",
                              "m-{0:.1f} -{0:.1f}h{1:.1f}v{1:.1f}h-{1:.1f}z", "m0 -{2:.1f}l{2:.1f} {1:.1f}h-{3:.1f}z",
                              "m0 -{2:.1f}l{2:.1f} {2:.1f}l-{2:.1f} {2:.1f}l-{2:.1f} -{2:.1f}z"};
  path(fmt::format("M{:.1f} {:.1f}", x, at_y) +
           fmt::format(fmt::runtime(shapes[series % shapes.size()]), size, 2 * size, 1.25 * size, 2.5 * size),
       (series / shapes.size() % 2 == 0 ? "dot " : "dot hollow ") + series_style(series));
}

void Canvas::x_axis(const Axis& axis, const Scale& scale, double left, double right, double top) {
  for (const auto& [value, label] : scale.ticks(right - left)) {
    const double x = left + scale.share(value) * (right - left);
    line(x, top, x, y + 4, "grid");
    if (x + width_of(label) / 2 < width && x > width_of(label) / 2) text(x, y + line_height, label, "soft middle");
  }
  line(left, y, right, y, "axis");
  y += 2 * line_height + 2;
  text((left + right) / 2, y, shortened(axis.label, 48), "soft middle");
}

std::string to_svg(const Chart& chart, std::string_view styles) {
  Canvas canvas;
  canvas.paragraph(chart.title, "title");
  canvas.paragraph(chart.subtitle, "soft");
  canvas.y += 4;
  std::visit([&canvas](const auto& content) { draw(content, canvas); }, chart.content);
  const double height = canvas.y + Canvas::margin;
  const std::string start =
      styles.empty()
          ? ""
          : fmt::format(R"( xmlns="http://www.w3.org/2000/svg" width="{}" height="{:.0f}")", Canvas::width, height);
  return fmt::format(R"(<svg class="lodbench-chart"{} viewBox="0 0 {} {:.0f}" role="img"><title>{}</title>{})"
                     R"(<rect class="paper" width="100%" height="100%"/>{}</svg>)"
                     "\n",
                     start, Canvas::width, height, markup_escaped(chart.title),
                     styles.empty() ? "" : fmt::format("<style>{}</style>", styles), canvas.svg);
}

}  // namespace lodbench::runner
