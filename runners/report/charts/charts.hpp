// The kinds of chart. Each is plain data, and is drawn as SVG that takes its colours from chart.css.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/support/text/words.hpp"

namespace lodbench::runner {

struct Axis {
  enum class Format : std::uint8_t { plain, seconds, bytes, times };

  /// With the unit, unless the ticks have it.
  std::string label;
  Format format = Format::plain;
  /// It is linear all the same if a value is not above 0.
  bool is_logarithmic = false;
  bool includes_zero = false;
  /// If there are any, the values are indices into these.
  Words names;
};

struct Line {
  enum class Style : std::uint8_t { marked, plain, markers, guide };
  /// A `y` that is NaN leaves a gap.
  struct Point {
    double x = 0;
    double y = 0;
    double low = NAN;
    double high = NAN;
  };

  /// Without one it is left out of the legend.
  std::string name;
  /// Picks the colour, the dashes and the marker.
  std::size_t series = 0;
  Style style = Style::marked;
  std::vector<Point> points;
};

struct Plot {
  Axis x;
  Axis y;
  std::vector<Line> lines;
};

/// A row of dots for each sample, over the box of its quartiles.
struct Strips {
  struct Row {
    std::string name;
    std::size_t series = 0;
    std::vector<double> values;
  };

  Axis x;
  std::vector<Row> rows;
};

struct SegmentMap {
  std::string unit;
  /// Four numbers and one value for each.
  std::vector<double> segments;
  std::vector<double> values;
  double highest = 0;
};

/// Places that are coloured by the size and the sign of a difference.
struct DifferenceMap {
  /// If not, the shapes are lines.
  bool are_squares = false;
  /// Four numbers and one value for each: the ends of a line, or two opposite corners.
  std::vector<double> shapes;
  std::vector<double> values;
};

/// What was found beside what is allowed. The allowed range can be open at either end.
struct Gauge {
  std::string verdict;
  std::string title;
  std::string text;
  double allowed_low = -HUGE_VAL;
  double allowed_high = HUGE_VAL;
  double low = NAN;
  double estimate = NAN;
  double high = NAN;
  /// Where there would be no difference.
  double neutral = NAN;
};

/// A row for each value, from the top down. The allowed range can be open at either end, and is not drawn if empty.
struct Ranking {
  struct Row {
    std::string name;
    std::string verdict;
    double value = NAN;
    /// Stands in place of a value that is NaN.
    std::string text;
  };

  Axis x;
  double allowed_low = 0;
  double allowed_high = 0;
  std::vector<Row> rows;
};

struct Chart {
  std::string title;
  std::string subtitle;
  std::variant<Plot, Strips, SegmentMap, DifferenceMap, Ranking, std::vector<Gauge>> content;
};

/// With `styles`, it is a file of its own.
std::string to_svg(const Chart& chart, std::string_view styles = {});
/// Only the bar, for a page that has the words beside it.
std::string gauge_svg(const Gauge& gauge);
/// Such as "✓ pass", so that no verdict hangs on colour.
std::string verdict_sign(const std::string& verdict);

/// For HTML and XML, in text and in quoted attributes.
std::string markup_escaped(std::string_view text);

/// Whether the values lie so far apart that a linear axis would hide the small ones.
inline bool spans_decades(const std::vector<double>& values, double factor) {
  return !values.empty() && std::ranges::min(values) > 0 &&
         std::ranges::max(values) > factor * std::ranges::min(values);
}

}  // namespace lodbench::runner
