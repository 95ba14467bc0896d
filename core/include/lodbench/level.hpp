// A level's triangles: reading them from OBJ text, and looking through them. Part of lodbench::navigation.
//
// As everywhere in lodbench, lengths are in metres, the ground is the plane of x and y, and z is up. OBJ files and
// Detour have y up; `from_y_up` and `to_y_up` convert.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::navigation {

using lod::Float2;
using lod::Float3;

/// Both are rotations, so left stays left, and one undoes the other exactly.
inline Float3 from_y_up(Float3 point) {
  return {point.x, 0 - point.z, point.y};
}
inline Float3 to_y_up(Float3 point) {
  return {point.x, point.z, 0 - point.y};
}

/// No coordinate of a level may be larger than this. Floats are 8 mm apart there.
inline constexpr float farthest_m = 100'000;

/// Floors, walls and all else, as loose triangles. They need not be joined, and may cut through each other.
struct Level {
  std::vector<Float3> vertices;
  /// Indices into `vertices`. A floor's corners run anticlockwise, seen from above.
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// What `read_obj` refuses to go past.
struct ObjLimits {
  std::size_t bytes = std::size_t{512} << 20U;
  std::size_t vertices = 10'000'000;
  std::size_t triangles = 10'000'000;
  std::size_t corners_of_a_face = 1024;
};

/// Holds either a level or the reason why there is none.
struct ObjReading {
  /// Empty if there is an error.
  Level level;
  /// Empty if all is well. It starts with the line where there is one: `line 12: the face names vertex 9, but ...`.
  std::string error;
};

/// Reads the vertices and faces of a Wavefront OBJ file with y up, given as ASCII or UTF-8, and turns them to z up.
/// Faces may be concave. Textures, normals, colours, groups, materials, lines and points are passed over, and no other
/// file is opened. Time and memory grow in line with the text, and the result does not refer to it.
ObjReading read_obj(std::string_view text, const ObjLimits& limits = {});

/// Tells whether a level's triangles hide one point from another. It is made in O(n log n) for n triangles, of which it
/// keeps a copy, and is then read-only, so threads can share it.
class LevelSight {
 public:
  /// Hides nothing.
  LevelSight() = default;
  /// The triangles must name vertices that exist, and those must be finite.
  explicit LevelSight(const Level& level);

  /// Whether a triangle, from either side, lies between the two. Lift both points off the floor, to the eye and the
  /// head.
  [[nodiscard]] bool is_hidden(Float3 eye, Float3 point) const;
  /// The same answer, but sooner if the line is hidden by what hid an earlier one. Keep a `hint` for each line that is
  /// tested again and again as its ends move. It may start with any value.
  [[nodiscard]] bool is_hidden(Float3 eye, Float3 point, std::uint32_t& hint) const;

  /// Checks, for tests, that the search tree holds every triangle once. False means a bug in the library.
  [[nodiscard]] bool validate() const;

 private:
  /// The first child follows its parent. A leaf holds `count` triangles, from `first`.
  struct Node {
    Float3 low;
    Float3 high;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t after_subtree = 0;
  };

  void build_subtree(std::uint32_t first, std::uint32_t count);

  std::vector<std::array<Float3, 3>> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace lodbench::navigation
