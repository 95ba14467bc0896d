// A concave face is cut by clipping ears: corners whose triangle holds no other corner.
#include "core/src/navmesh/faces.hpp"

#include <algorithm>
#include <cassert>

namespace lodbench::navigation {
namespace {

class Face {
 public:
  Face(std::span<const std::uint32_t> corners, const std::vector<Float3>& vertices) : vertices_(vertices) {
    const Float3 first = vertices[corners[0]];
    for (std::size_t i = 2; i < corners.size(); ++i)
      normal_ = normal_ + cross(vertices[corners[i - 1]] - first, vertices[corners[i]] - first);
  }

  /// Positive if the three run round as the face does.
  [[nodiscard]] float turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return dot(normal_, cross(vertices_[b] - vertices_[a], vertices_[c] - vertices_[a]));
  }

  /// A face with a hole visits some points twice, and those do not count.
  [[nodiscard]] bool holds(const std::array<std::uint32_t, 3>& triangle, std::uint32_t corner) const {
    const auto [a, b, c] = triangle;
    return turn(a, b, corner) >= 0 && turn(b, c, corner) >= 0 && turn(c, a, corner) >= 0 &&
           std::ranges::none_of(triangle, [&](std::uint32_t own) { return vertices_[own] == vertices_[corner]; });
  }

 private:
  const std::vector<Float3>& vertices_;
  Float3 normal_;
};

std::array<std::uint32_t, 3> triangle_at(std::span<const std::uint32_t> corners, std::size_t i) {
  return {corners[(i + corners.size() - 1) % corners.size()], corners[i], corners[(i + 1) % corners.size()]};
}

void add_fan(std::span<const std::uint32_t> corners, Level& level) {
  for (std::size_t i = 2; i < corners.size(); ++i) level.triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

}  // namespace

std::uint64_t add_face(std::span<const std::uint32_t> corners, Level& level) {
  assert(corners.size() >= 3);
  const Face face(corners, level.vertices);
  bool is_fan = true;
  for (std::size_t i = 2; i < corners.size(); ++i) is_fan &= face.turn(corners[0], corners[i - 1], corners[i]) >= 0;
  if (is_fan) {
    add_fan(corners, level);
    return 0;
  }

  std::vector<std::uint32_t> left(corners.begin(), corners.end());
  std::uint64_t tests = 0;
  // A face that crosses itself may run out of ears. Its rest becomes a fan.
  for (std::size_t i = 0, misses = 0; left.size() > 3 && misses < left.size(); i %= left.size()) {
    const auto ear = triangle_at(left, i);
    const auto is_inside = [&](std::uint32_t corner) {
      ++tests;
      return face.holds(ear, corner);
    };
    const float turn = face.turn(ear[0], ear[1], ear[2]);
    ++tests;
    if (turn < 0 || (turn > 0 && std::ranges::any_of(left, is_inside))) {
      ++i;
      ++misses;
      continue;
    }
    level.triangles.push_back(ear);
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    misses = 0;
  }
  add_fan(left, level);
  return tests;
}

}  // namespace lodbench::navigation
