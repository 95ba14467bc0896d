// An interval against its margin.
#include <fmt/format.h>

#include <algorithm>

#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {
namespace {

constexpr double bar_height = 22;

void draw_bar(const Gauge& gauge, double left, double right, Canvas& canvas) {
  const double top = canvas.y;
  canvas.y += bar_height;
  if (!std::isfinite(gauge.estimate)) return;
  const Axis axis;
  const Scale scale(axis,
                    {gauge.allowed_low, gauge.allowed_high, gauge.low, gauge.estimate, gauge.high, gauge.neutral});
  const auto x_of = [&](double value) { return left + scale.share(value) * (right - left); };
  const double middle = top + bar_height / 2;
  canvas.line(left, middle, right, middle, "grid");
  canvas.box(x_of(gauge.allowed_low), top + 2, x_of(gauge.allowed_high), canvas.y - 2, "allowed");
  for (const double edge : {gauge.allowed_low, gauge.allowed_high}) {
    if (std::isfinite(edge)) canvas.line(x_of(edge), top, x_of(edge), canvas.y, "axis");
  }
  if (std::isfinite(gauge.neutral))
    canvas.line(x_of(gauge.neutral), top + 2, x_of(gauge.neutral), canvas.y - 2, "guide");
  if (gauge.high > gauge.low) canvas.line(x_of(gauge.low), middle, x_of(gauge.high), middle, "found " + gauge.verdict);
  canvas.path(fmt::format("M{:.1f} {:.1f}h0.01", x_of(gauge.estimate), middle), "found estimate " + gauge.verdict);
}

}  // namespace

std::string verdict_sign(const std::string& verdict) {
  if (verdict == "pass") return "✓ pass";
  if (verdict == "fail" || verdict == "error") return "✗ " + verdict;
  if (verdict == "none") return "no verdict";
  return (verdict == "inconclusive" ? "? " : "– ") + verdict;
}

void draw(const std::vector<Gauge>& gauges, Canvas& canvas) {
  for (const Gauge& gauge : gauges) {
    canvas.y += 6;
    canvas.paragraph(verdict_sign(gauge.verdict) + ": " + gauge.title, "label");
    canvas.paragraph(gauge.text, "soft");
    draw_bar(gauge, Canvas::margin, Canvas::width - Canvas::margin, canvas);
  }
}

std::string gauge_svg(const Gauge& gauge) {
  constexpr double width = 240;
  Canvas canvas{.y = 0};
  draw_bar(gauge, 5, width - 5, canvas);
  return fmt::format(R"(<svg class="lodbench-chart" viewBox="0 0 {} {}" aria-hidden="true">{}</svg>)", width,
                     bar_height, canvas.svg);
}

}  // namespace lodbench::runner
