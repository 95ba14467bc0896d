// Points and directions, in metres. The ground is the plane of x and y.
#pragma once

#include <cmath>

namespace lodbench::lod {

/// A point or a direction on the ground.
struct Float2 {
  float x = 0;
  float y = 0;

  friend bool operator==(Float2, Float2) = default;
  friend Float2 operator+(Float2 a, Float2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Float2 operator-(Float2 a, Float2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Float2 operator*(float factor, Float2 a) { return {factor * a.x, factor * a.y}; }
  friend float dot(Float2 a, Float2 b) { return a.x * b.x + a.y * b.y; }
  /// Positive when `b` points to the left of `a`.
  friend float cross(Float2 a, Float2 b) { return a.x * b.y - a.y * b.x; }
  friend float length(Float2 a) { return std::sqrt(dot(a, a)); }
  /// A quarter turn anticlockwise.
  friend Float2 left_of(Float2 a) { return {-a.y, a.x}; }
  friend bool is_finite(Float2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }
};

/// A point or a direction in space, with z pointing up.
struct Float3 {
  float x = 0;
  float y = 0;
  float z = 0;

  /// As seen from above.
  [[nodiscard]] Float2 xy() const { return {x, y}; }

  friend bool operator==(Float3, Float3) = default;
  friend Float3 operator+(Float3 a, Float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Float3 operator-(Float3 a, Float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Float3 operator*(float factor, Float3 a) { return {factor * a.x, factor * a.y, factor * a.z}; }
  friend float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Float3 cross(Float3 a, Float3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend float length(Float3 a) { return std::sqrt(dot(a, a)); }
  friend bool is_finite(Float3 a) { return is_finite(a.xy()) && std::isfinite(a.z); }
};

/// The same point, at a height of 0.
inline Float3 on_ground(Float2 point) {
  return {point.x, point.y, 0};
}

}  // namespace lodbench::lod
