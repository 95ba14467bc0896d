// Samples side by side.
#include <algorithm>

#include "core/src/stats/describe.hpp"
#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {
namespace {

constexpr double row_height = 30;
constexpr std::size_t most_dots = 64;
constexpr std::size_t longest_name = 20;

/// In order. Of many, evenly spaced ones, with the lowest and the highest among them.
std::vector<double> dots_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  std::ranges::sort(values);
  if (values.size() <= most_dots) return values;
  std::vector<double> dots(most_dots);
  for (std::size_t i = 0; i < most_dots; ++i) dots[i] = values[i * (values.size() - 1) / (most_dots - 1)];
  return dots;
}

}  // namespace

void draw(const Strips& strips, Canvas& canvas) {
  std::vector<std::vector<double>> dots;
  std::vector<double> all;
  double left = 0;
  for (const Strips::Row& row : strips.rows) {
    std::ranges::copy(dots.emplace_back(dots_of(row.values)), std::back_inserter(all));
    left = std::max(left, Canvas::width_of(shortened(row.name, longest_name)));
  }
  left += Canvas::margin + 8;
  const double right = Canvas::width - Canvas::margin - 6;
  const Scale scale(strips.x, all);
  const auto x_of = [&](double value) { return left + scale.share(value) * (right - left); };
  const double top = canvas.y + 4;
  canvas.y = top + row_height * static_cast<double>(dots.size());
  canvas.x_axis(strips.x, scale, left, right, top);

  for (std::size_t row = 0; row < dots.size(); ++row) {
    const double y = top + row_height * (static_cast<double>(row) + 0.5);
    canvas.text(left - 8, y + 4, shortened(strips.rows[row].name, longest_name), "label end");
    if (dots[row].empty()) continue;
    canvas.box(x_of(stats::quantile(dots[row], 0.25)), y - 11, x_of(stats::quantile(dots[row], 0.75)), y + 11, "band");
    for (std::size_t i = 0; i < dots[row].size(); ++i)
      canvas.marker(x_of(dots[row][i]), y + (dots[row].size() > 3 ? 2.4 * static_cast<double>(i * 3 % 7) - 7.2 : 0),
                    strips.rows[row].series, 2.2);
    const double median = x_of(stats::quantile(dots[row], 0.5));
    canvas.line(median, y - 12, median, y + 12, "axis");
  }
}

}  // namespace lodbench::runner
