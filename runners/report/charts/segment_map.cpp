// A map whose lines are both brighter and wider where their value is higher.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/support/text/numbers.hpp"
#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t shades = 5;
constexpr double tallest = 360;

}  // namespace

void draw(const SegmentMap& map, Canvas& canvas) {
  const std::size_t count = std::min(map.values.size(), map.segments.size() / 4);
  std::array<double, 2> low{HUGE_VAL, HUGE_VAL};
  std::array<double, 2> high{-HUGE_VAL, -HUGE_VAL};
  for (std::size_t i = 0; i < 4 * count; ++i) {
    low[i % 2] = std::min(low[i % 2], map.segments[i]);
    high[i % 2] = std::max(high[i % 2], map.segments[i]);
  }
  if (count == 0) return;
  canvas.y += Canvas::line_height;
  for (std::size_t shade = 0; shade < shades; ++shade) {
    const double x = Canvas::margin + 84 * static_cast<double>(shade);
    canvas.line(x + 2, canvas.y - 8, x + 16, canvas.y - 8, fmt::format("heat h{}", shade));
    canvas.text(x + 22, canvas.y - 4, "≤ " + rounded_text(map.highest * static_cast<double>(shade + 1) / shades, 2),
                "label");
  }
  const double inner = Canvas::width - 2 * Canvas::margin;
  const double scale = std::min(inner / std::max(high[0] - low[0], 1e-9), tallest / std::max(high[1] - low[1], 1e-9));
  const auto x_of = [&](std::size_t i) {
    return Canvas::width / 2 + (map.segments[i] - (low[0] + high[0]) / 2) * scale;
  };
  const auto y_of = [&](std::size_t i) { return canvas.y + 10 + (high[1] - map.segments[i]) * scale; };
  std::array<std::string, shades> steps;
  for (std::size_t i = 0; i < count; ++i) {
    const double share = map.values[i] / map.highest;
    steps[share > 0 ? static_cast<std::size_t>(std::ceil(std::min(share, 1.0) * shades)) - 1 : 0] +=
        fmt::format("M{:.0f} {:.0f}L{:.0f} {:.0f}", x_of(4 * i), y_of(4 * i + 1), x_of(4 * i + 2), y_of(4 * i + 3));
  }
  for (std::size_t shade = 0; shade < shades; ++shade) canvas.path(steps[shade], fmt::format("heat h{}", shade));
  canvas.y += 16 + (high[1] - low[1]) * scale;
  canvas.paragraph(fmt::format("{}; the map is {} m wide", map.unit, rounded_text(high[0] - low[0], 2)), "soft");
}

}  // namespace lodbench::runner
