// Maps. Their lines are both brighter and wider where their value is larger.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/support/text/numbers.hpp"
#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t shades = 5;
constexpr double tallest = 360;

/// Fits pairs of numbers, x and y, into the canvas below its next line.
class MapFrame {
 public:
  MapFrame(std::span<const double> numbers, const Canvas& canvas) : numbers_(numbers), top_(canvas.y + 10) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      low_[i % 2] = std::min(low_[i % 2], numbers[i]);
      high_[i % 2] = std::max(high_[i % 2], numbers[i]);
    }
    scale_ =
        std::min((Canvas::width - 2 * Canvas::margin) / std::max(extent(0), 1e-9), tallest / std::max(extent(1), 1e-9));
  }

  /// In the units of the numbers.
  [[nodiscard]] double extent(std::size_t axis) const { return high_[axis] - low_[axis]; }
  [[nodiscard]] double bottom() const { return top_ + 6 + extent(1) * scale_; }

  /// The steps of a path for the shape at this place, which has four numbers.
  [[nodiscard]] std::string steps(std::size_t shape, bool is_square) const {
    const auto x = [&](std::size_t i) {
      return Canvas::width / 2 + (numbers_[4 * shape + i] - (low_[0] + high_[0]) / 2) * scale_;
    };
    const auto y = [&](std::size_t i) { return top_ + (high_[1] - numbers_[4 * shape + i]) * scale_; };
    if (is_square) return fmt::format("M{0:.0f} {1:.0f}H{2:.0f}V{3:.0f}H{0:.0f}Z", x(0), y(1), x(2), y(3));
    return fmt::format("M{:.0f} {:.0f}L{:.0f} {:.0f}", x(0), y(1), x(2), y(3));
  }

 private:
  std::span<const double> numbers_;
  double top_;
  std::array<double, 2> low_{HUGE_VAL, HUGE_VAL};
  std::array<double, 2> high_{-HUGE_VAL, -HUGE_VAL};
  double scale_ = 1;
};

void draw_map_key(const std::array<std::string, shades>& labels, char palette, Canvas& canvas) {
  canvas.y += Canvas::line_height;
  for (std::size_t shade = 0; shade < shades; ++shade) {
    const double x = Canvas::margin + 84 * static_cast<double>(shade);
    canvas.line(x + 2, canvas.y - 8, x + 16, canvas.y - 8, fmt::format("heat {}{}", palette, shade));
    canvas.text(x + 22, canvas.y - 4, labels[shade], "label");
  }
}

}  // namespace

void draw(const SegmentMap& map, Canvas& canvas) {
  const std::size_t count = std::min(map.values.size(), map.segments.size() / 4);
  if (count == 0) return;
  std::array<std::string, shades> labels;
  for (std::size_t shade = 0; shade < shades; ++shade)
    labels[shade] = "≤ " + rounded_text(map.highest * static_cast<double>(shade + 1) / shades, 2);
  draw_map_key(labels, 'h', canvas);
  const MapFrame frame(std::span(map.segments).first(4 * count), canvas);
  std::array<std::string, shades> steps;
  for (std::size_t i = 0; i < count; ++i) {
    const double share = map.values[i] / map.highest;
    steps[share > 0 ? static_cast<std::size_t>(std::ceil(std::min(share, 1.0) * shades)) - 1 : 0] +=
        frame.steps(i, false);
  }
  for (std::size_t shade = 0; shade < shades; ++shade) canvas.path(steps[shade], fmt::format("heat h{}", shade));
  canvas.y = frame.bottom();
  canvas.paragraph(fmt::format("{}; the map is {} m wide", map.unit, rounded_text(frame.extent(0), 2)), "soft");
}

void draw(const DifferenceMap& map, Canvas& canvas) {
  const std::size_t count = std::min(map.values.size(), map.shapes.size() / 4);
  if (count == 0) return;
  double large = 0;
  for (const double value : map.values) large = std::max(large, std::abs(value) / 3);
  const std::string bound = rounded_text(large, 2);
  draw_map_key({"< -" + bound, "lower", "alike", "higher", "> +" + bound}, 'd', canvas);
  const MapFrame frame(std::span(map.shapes).first(4 * count), canvas);
  std::array<std::string, shades> steps;
  for (std::size_t i = 0; i < count; ++i) {
    const std::array passed{map.values[i] >= -large, map.values[i] >= 0, map.values[i] > 0, map.values[i] > large};
    steps[static_cast<std::size_t>(std::ranges::count(passed, true))] += frame.steps(i, map.are_squares);
  }
  // The two directions of a road lie on each other, and the one that differs more goes on top.
  for (const std::size_t shade : {2U, 1U, 3U, 0U, 4U})
    canvas.path(steps[shade], fmt::format("{} d{}", map.are_squares ? "square" : "heat", shade));
  canvas.y = frame.bottom();
}

}  // namespace lodbench::runner
