// What the charts are drawn with: a sheet that is filled from the top, and scales with round ticks.
#pragma once

#include <span>

#include "runners/report/charts/charts.hpp"

namespace lodbench::runner {

class Scale {
 public:
  struct Tick {
    double value;
    std::string label;
  };

  /// Values that are not finite are passed over.
  Scale(const Axis& axis, std::vector<double> values);

  /// From 0 to 1.
  [[nodiscard]] double share(double value) const;
  /// So few that their labels fit side by side in this width, or above each other if it is 0.
  [[nodiscard]] std::vector<Tick> ticks(double width = 0) const;

 private:
  [[nodiscard]] std::vector<Tick> all_ticks() const;
  [[nodiscard]] std::vector<Tick> logarithmic_ticks() const;
  [[nodiscard]] std::string label_of(double value, double step) const;

  const Axis& axis_;
  bool is_logarithmic_ = false;
  double low_ = 0;
  double high_ = 1;
};

class Canvas {
 public:
  static constexpr double width = 440;
  static constexpr double margin = 10;
  static constexpr double line_height = 17;

  /// A generous guess, as the font is the reader's.
  static double width_of(std::string_view text);

  /// Takes the next lines.
  void paragraph(const std::string& text, std::string_view style);
  void text(double x, double y, std::string_view text, std::string_view style);
  void line(double from_x, double from_y, double to_x, double to_y, std::string_view style);
  void box(double left, double top, double right, double bottom, std::string_view style);
  void path(const std::string& steps, std::string_view style);
  void marker(double x, double y, std::size_t series, double size = 3.4);
  /// Grid lines between `top` and `y`, and then the ticks and the label, which take the next lines.
  void x_axis(const Axis& axis, const Scale& scale, double left, double right, double top);

  std::string svg;
  /// Where the next line starts.
  double y = margin;
};

std::string series_style(std::size_t series);

void draw(const Plot& plot, Canvas& canvas);
void draw(const Strips& strips, Canvas& canvas);
void draw(const SegmentMap& map, Canvas& canvas);
void draw(const DifferenceMap& map, Canvas& canvas);
void draw(const Ranking& ranking, Canvas& canvas);
void draw(const std::vector<Gauge>& gauges, Canvas& canvas);

}  // namespace lodbench::runner
