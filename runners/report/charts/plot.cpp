// Lines over two axes.
#include <fmt/format.h>

#include <algorithm>

#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {
namespace {

constexpr double plot_height = 210;
constexpr double key_width = 28;

std::string style_of(const Line& line) {
  if (line.style == Line::Style::guide) return "guide";
  return (line.style == Line::Style::plain ? "line thin " : "line ") + series_style(line.series);
}

bool has_markers(const Line& line) {
  return line.style == Line::Style::marked || line.style == Line::Style::markers;
}

void draw_legend(const Plot& plot, Canvas& canvas) {
  double x = Canvas::width;
  for (const Line& line : plot.lines) {
    if (line.name.empty()) continue;
    const std::string name = shortened(line.name, 50);
    if (x + key_width + Canvas::width_of(name) > Canvas::width - Canvas::margin) {
      x = Canvas::margin;
      canvas.y += Canvas::line_height;
    }
    if (line.style != Line::Style::markers)
      canvas.line(x, canvas.y - 8, x + key_width - 5, canvas.y - 8, style_of(line));
    if (has_markers(line)) canvas.marker(x + (key_width - 5) / 2, canvas.y - 8, line.series);
    canvas.text(x + key_width, canvas.y - 4, name, "label");
    x += key_width + Canvas::width_of(name) + 14;
  }
}

struct Frame {
  [[nodiscard]] double x_of(double value) const { return left + x.share(value) * (right - left); }
  [[nodiscard]] double y_of(double value) const { return top + (1 - y.share(value)) * plot_height; }

  Scale x;
  Scale y;
  double left = 0;
  double right = Canvas::width - Canvas::margin - 6;
  double top = 0;
};

void draw_line(const Line& line, const Frame& frame, Canvas& canvas) {
  std::string steps;
  std::string bars;
  bool is_joined = false;
  for (const Line::Point& point : line.points) {
    const bool is_there = std::isfinite(point.x) && std::isfinite(point.y);
    if (is_there)
      steps += fmt::format("{}{:.1f} {:.1f}", is_joined ? 'L' : 'M', frame.x_of(point.x), frame.y_of(point.y));
    if (is_there && point.high > point.low)
      bars += fmt::format("M{:.1f} {:.1f}h6m-3 0V{:.1f}m-3 0h6", frame.x_of(point.x) - 3, frame.y_of(point.low),
                          frame.y_of(point.high));
    is_joined = is_there;
  }
  canvas.path(bars, "whisker " + series_style(line.series));
  if (line.style != Line::Style::markers) canvas.path(steps, style_of(line));
  for (const Line::Point& point : line.points) {
    if (has_markers(line) && std::isfinite(point.x) && std::isfinite(point.y))
      canvas.marker(frame.x_of(point.x), frame.y_of(point.y), line.series, line.points.size() > 24 ? 2 : 3.4);
  }
}

}  // namespace

void draw(const Plot& plot, Canvas& canvas) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Line& line : plot.lines) {
    for (const Line::Point& point : line.points) {
      xs.push_back(point.x);
      ys.insert(ys.end(), {point.y, plot.y.is_logarithmic && point.low <= 0 ? point.y : point.low, point.high});
    }
  }
  draw_legend(plot, canvas);
  canvas.y += 4;
  canvas.paragraph(plot.y.label, "soft");
  Frame frame{.x = Scale(plot.x, xs), .y = Scale(plot.y, ys), .top = canvas.y + 8};
  const std::vector<Scale::Tick> ticks = frame.y.ticks();
  for (const Scale::Tick& tick : ticks) frame.left = std::max(frame.left, Canvas::width_of(tick.label));
  frame.left += Canvas::margin + 6;
  for (const auto& [value, label] : ticks) {
    canvas.line(frame.left, frame.y_of(value), frame.right, frame.y_of(value), "grid");
    canvas.text(frame.left - 6, frame.y_of(value) + 4, label, "soft end");
  }
  canvas.y = frame.top + plot_height;
  canvas.x_axis(plot.x, frame.x, frame.left, frame.right, frame.top);
  for (const Line& line : plot.lines) draw_line(line, frame, canvas);
}

}  // namespace lodbench::runner
