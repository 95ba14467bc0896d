// The kinds of data that a report can draw. A scenario says what it has, and never how it looks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lodbench {

/// On the ground, in metres.
struct Segment {
  double from_x = 0;
  double from_y = 0;
  double to_x = 0;
  double to_y = 0;
};

/// What stands still behind a replay.
struct Scenery {
  /// Drawn as streets.
  std::vector<Segment> roads;
  /// Drawn as lines that nothing may cross.
  std::vector<Segment> walls;
  /// The names of the levels of detail, from the highest. An entity's `detail` in a frame is an index into these.
  std::vector<std::string> detail_names;
};

/// Something that one run has to show.
struct Figure {
  /// A curve over the measured time, or segments that are coloured by their values.
  enum class Kind : std::uint8_t { over_time, map };

  Kind kind = Kind::over_time;
  /// The figures of all variants that share a title are drawn together.
  std::string title;
  /// Of the values, such as "m/s". May be empty.
  std::string unit;
  /// Spread evenly over the measured time, or one for each segment.
  std::vector<double> values;
  /// Over time, if there is one: what each value should stay within.
  std::vector<double> limits;
  /// For a map only.
  std::vector<Segment> segments;
  /// For a map whose segments also appear in tables of records: the column that names them there, such as "road", and
  /// its value for each segment. A failed check on such a table is then drawn on this map.
  std::string key_column{};
  std::vector<double> keys{};
};

}  // namespace lodbench
