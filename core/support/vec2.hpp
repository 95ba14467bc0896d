// Points and directions in the plane.
#pragma once

#include <cmath>

namespace lodbench {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec2, Vec2) = default;
  friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec2 operator*(double factor, Vec2 a) { return {factor * a.x, factor * a.y}; }
};

inline double dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
inline double cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}

inline double length(Vec2 a) {
  return std::sqrt(dot(a, a));
}

/// The direction of `a`, or `fallback` if it has none.
inline Vec2 unit_or(Vec2 a, Vec2 fallback) {
  const double size = length(a);
  return size > 1e-9 ? (1 / size) * a : fallback;
}

}  // namespace lodbench
