// "Tell me about everything that looks bigger than this": solid-angle queries, after the PIntO design.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// Objects are numbered by the caller, with small numbers.
struct Ball {
  Float3 center;
  float radius = 0;

  /// To set an object to any other ball removes it.
  [[nodiscard]] bool is_valid() const { return dot(center, center) <= 1e20F && radius >= 0 && radius <= 1e10F; }

  friend bool operator==(const Ball&, const Ball&) = default;
};

/// Any balls whose centres are in a box, and whose radii are no larger than this.
struct Bounds {
  Float3 low;
  Float3 high;
  float radius = 0;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

inline Bounds bounds_of(const Ball& ball) {
  return {ball.center, ball.center, ball.radius};
}

inline Bounds joined(const Bounds& a, const Bounds& b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y), std::max(a.high.z, b.high.z)},
          std::max(a.radius, b.radius)};
}

/// Asks for the objects that cover at least some solid angle from a point, or from anywhere in a box.
struct InterestQuery {
  Float3 low;
  Float3 high;
  /// The least (radius / distance)², from 0 to 1.
  float least_ratio_sq = 0;

  /// An angle of 0 asks for everything. One above 2π asks for the objects that contain the point.
  static InterestQuery at(Float3 point, double min_solid_angle_sr);

  [[nodiscard]] float distance_sq(const Bounds& bounds) const {
    const auto gap = [](float before, float after) { return std::max(std::max(before, after), 0.0F); };
    const Float3 offset{gap(bounds.low.x - high.x, low.x - bounds.high.x),
                        gap(bounds.low.y - high.y, low.y - bounds.high.y),
                        gap(bounds.low.z - high.z, low.z - bounds.high.z)};
    return dot(offset, offset);
  }
  /// The one predicate of every index. For a group it tests the largest object at the nearest place, and as rounding
  /// keeps order, it never refuses a group with a member that it accepts.
  [[nodiscard]] bool accepts(const Bounds& bounds) const {
    return least_ratio_sq * distance_sq(bounds) <= bounds.radius * bounds.radius;
  }

  friend bool operator==(const InterestQuery&, const InterestQuery&) = default;
};

/// 4π from inside it.
double solid_angle_sr(const Ball& ball, Float3 point);
/// That of a disc so many pixels across, in the middle of a screen whose focal length is in pixels too.
double solid_angle_of_pixels_sr(double pixels, double focal_length_px);

/// Answers one-off queries. Every kind gives the same objects, in an order of its own.
class InterestIndex {
 public:
  virtual ~InterestIndex() = default;

  /// Adds an object, or moves or resizes it.
  virtual void set(std::uint32_t object, const Ball& ball) = 0;
  /// Does nothing if it is absent.
  virtual void remove(std::uint32_t object) = 0;
  /// Must come between edits and queries. It builds the index in bulk the first time, and again before it has decayed.
  virtual void commit() = 0;
  /// Appends the objects, and returns how many nodes and objects it tested. Threads may query at once.
  virtual std::uint64_t find(const InterestQuery& query, std::vector<std::uint32_t>& found) const = 0;
};

struct TreeOptions {
  /// It is brought within 3 to 64.
  std::uint32_t branching = 10;
  /// BVH++. Without it, a node is tested as one ball round all of its objects, which culls next to nothing.
  bool tracks_largest = true;
  /// Without it the tree only ever changes by insertion, deletion, split and merge.
  bool builds_in_bulk = true;
};

/// A tree can also hold groups, such as the regions of servers, and finds those that may have an accepted object.
class TreeIndex : public InterestIndex {
 public:
  virtual void set_group(std::uint32_t object, const Bounds& bounds) = 0;
};

/// Tests every object, in SIMD lanes.
std::unique_ptr<InterestIndex> make_brute_force_index();
std::unique_ptr<TreeIndex> make_tree_index(const TreeOptions& options = {});
/// The fastest: a packed SIMD tree for each class of sizes, so that no large object spoils the culling of small ones.
std::unique_ptr<InterestIndex> make_size_class_index();

}  // namespace lodbench::lod
