// Where a proxy held and where it did not. A result may have been read from a file, so nothing here trusts its shape.
#include <algorithm>

#include "runners/model/value_text.hpp"
#include "runners/report/page/run_charts.hpp"

namespace lodbench::runner {
namespace {

constexpr std::size_t most_hunt_axes_drawn = 8;
constexpr std::size_t most_held_worlds_drawn = 800;
/// Larger errors, and crashes, are drawn at this height.
constexpr double highest_error_drawn = 5;

Axis hunted_axis(const Value& range) {
  Axis axis{.label = range["path"].text_or(""), .is_logarithmic = range["scale"] == Value("log")};
  for (const Value& choice : range["choices"].items()) axis.names.push_back(shortened(to_word(choice), 20));
  return axis;
}

/// NaN if the value is not on the axis.
double hunted_position(const Value& ranges, const Value& values, std::size_t axis) {
  if (axis >= values.items().size()) return NAN;
  const List& choices = ranges.items()[axis]["choices"].items();
  if (choices.empty()) return values.items()[axis].optional_number().value_or(NAN);
  const auto choice = std::ranges::find(choices, values.items()[axis]);
  return choice != choices.end() ? static_cast<double>(choice - choices.begin()) : NAN;
}

/// A line of markers for each outcome that occurs.
template <typename PointOf>
std::vector<Line> worlds_by_outcome(const Record& hunt, const PointOf& point_of) {
  std::vector<Line> lines{{"held", 0, Line::Style::markers},
                          {"refused", 5, Line::Style::markers},
                          {"doubtful", 4, Line::Style::markers},
                          {"failed", 1, Line::Style::markers}};
  for (const Value& world : hunt["worlds"].items()) {
    Line* line = find_named(lines, world["outcome"].text_or(""));
    const Line::Point point = point_of(world);
    if (line != nullptr && std::isfinite(point.x + point.y) && line->points.size() < most_held_worlds_drawn)
      line->points.push_back(point);
  }
  std::erase_if(lines, [](const Line& line) { return line.points.empty(); });
  return lines;
}

Chart hunt_plane(const Record& hunt, std::size_t across, std::size_t up) {
  const Value& ranges = hunt["ranges"];
  const auto point_of = [&](const Value& values) {
    return Line::Point{hunted_position(ranges, values, across), hunted_position(ranges, values, up)};
  };
  Plot plot{hunted_axis(ranges.items()[across]), hunted_axis(ranges.items()[up]),
            worlds_by_outcome(hunt, [&](const Value& world) { return point_of(world["values"]); })};
  if (hunt["found"].is_list())
    plot.lines.push_back({"found, after shrinking", 3, Line::Style::markers, {point_of(hunt["found"])}});
  return {"Where it held", "Each marker is a world; any other parameters vary too", std::move(plot)};
}

Chart error_along(const Record& hunt, std::size_t axis) {
  const auto point_of = [&](const Value& world) {
    const double unknown = world["outcome"] == Value("failed") ? HUGE_VAL : NAN;
    return Line::Point{hunted_position(hunt["ranges"], world["values"], axis),
                       std::min(world["error"].optional_number().value_or(unknown), highest_error_drawn)};
  };
  Plot plot{hunted_axis(hunt["ranges"].items()[axis]),
            {.label = "error, in margins, up to 5", .includes_zero = true},
            worlds_by_outcome(hunt, point_of)};
  Line margin{"the margin", 0, Line::Style::guide, {{HUGE_VAL, 1}, {-HUGE_VAL, 1}}};
  for (const Line& line : plot.lines) {
    for (const Line::Point& point : line.points) {
      margin.points[0].x = std::min(margin.points[0].x, point.x);
      margin.points[1].x = std::max(margin.points[1].x, point.x);
    }
  }
  plot.lines.push_back(std::move(margin));
  return {"The error along " + plot.x.label, "That of each world's worst check, on its few seeds", std::move(plot)};
}

}  // namespace

std::vector<Chart> hunt_charts(const Record& hunt) {
  const List& ranges = hunt["ranges"].items();
  const List& found = hunt["found"].items();
  std::vector<std::size_t> axes(ranges.size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) axes[axis] = axis;
  // Those that matter to the find come first.
  std::ranges::stable_partition(
      axes, [&](std::size_t axis) { return axis < found.size() && found[axis] != ranges[axis]["own"]; });
  axes.resize(std::min(axes.size(), most_hunt_axes_drawn));
  std::vector<Chart> charts;
  if (axes.size() > 1) charts.push_back(hunt_plane(hunt, axes[0], axes[1]));
  for (const std::size_t axis : axes) charts.push_back(error_along(hunt, axis));
  return charts;
}

}  // namespace lodbench::runner
