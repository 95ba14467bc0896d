// Named values in order, each as a bar from 0, over the range that is allowed.
#include <algorithm>

#include "runners/report/charts/canvas.hpp"

namespace lodbench::runner {

void draw(const Ranking& ranking, Canvas& canvas) {
  constexpr double rank_height = 18;
  constexpr std::size_t longest_label = 22;
  const auto label_of = [](const Ranking::Row& row) {
    // The sign that starts a verdict, so that none hangs on colour.
    return shortened(row.name, longest_label) + " " + split(verdict_sign(row.verdict), ' ')[0];
  };
  std::vector<double> values{0, ranking.allowed_low, ranking.allowed_high};
  double left = 0;
  for (const Ranking::Row& row : ranking.rows) {
    values.push_back(row.value);
    left = std::max(left, Canvas::width_of(label_of(row)));
  }
  left += Canvas::margin + 8;
  const double right = Canvas::width - Canvas::margin - 6;
  const Scale scale(ranking.x, values);
  const auto x_of = [&](double value) { return left + scale.share(value) * (right - left); };
  const double top = canvas.y + 4;
  const double bottom = top + rank_height * static_cast<double>(ranking.rows.size());
  canvas.y = bottom;
  canvas.x_axis(ranking.x, scale, left, right, top);
  if (ranking.allowed_low < ranking.allowed_high)
    canvas.box(x_of(ranking.allowed_low), top, x_of(ranking.allowed_high), bottom, "allowed");
  canvas.line(x_of(0), top, x_of(0), bottom, "guide");

  double y = top + rank_height / 2;
  for (const Ranking::Row& row : ranking.rows) {
    canvas.text(left - 8, y + 4, label_of(row), "label end");
    if (std::isnan(row.value)) {
      canvas.text(left + 4, y + 4, row.text, "soft");
    } else {
      canvas.line(x_of(0), y, x_of(row.value), y, "found " + row.verdict);
      canvas.line(x_of(row.value), y, x_of(row.value) + 0.1, y, "found estimate " + row.verdict);
    }
    y += rank_height;
  }
}

}  // namespace lodbench::runner
