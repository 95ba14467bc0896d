// "Tell me about everything that looks bigger than this": solid-angle queries, after the PIntO design.
//
// An object's *solid angle* is how large it looks from a point, in steradians (sr): all directions together are 4π.
// Lengths may be in any one unit.
//
//     index->set(object, {center, radius});  // For each object that is new or has changed.
//     index->commit();
//     index->find(InterestQuery::at(eye, 1e-3), found);
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// The ball round an object.
struct Ball {
  Float3 center;
  float radius = 0;

  /// Whether the centre is within 1e10 of the origin, and the radius is from 0 to 1e10. Setting an object to a ball
  /// that is not valid removes the object.
  [[nodiscard]] bool is_valid() const { return dot(center, center) <= 1e20F && radius >= 0 && radius <= 1e10F; }

  friend bool operator==(const Ball&, const Ball&) = default;
};

/// Stands for a group of balls: their centres are in the box from `low` to `high`, and none is larger than `radius`.
struct Bounds {
  Float3 low;
  Float3 high;
  float radius = 0;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// The bounds of a group of one.
inline Bounds bounds_of(const Ball& ball) {
  return {ball.center, ball.center, ball.radius};
}

/// The tightest bounds of both groups together.
inline Bounds joined(const Bounds& a, const Bounds& b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y), std::max(a.high.z, b.high.z)},
          std::max(a.radius, b.radius)};
}

/// Asks for the objects that cover at least some solid angle from a point, or from anywhere in a box.
struct InterestQuery {
  /// The corners of the box from which it looks. They are equal for a point.
  Float3 low;
  Float3 high;
  /// An object is accepted if its (radius / distance)² is at least this, which is from 0 to 1.
  float least_ratio_sq = 0;

  /// The query from one point. An angle of 0 asks for everything, and one above 2π for the objects round the point.
  static InterestQuery at(Float3 point, double min_solid_angle_sr);

  /// The square of the shortest distance between the query's box and the box of the centres.
  [[nodiscard]] float distance_sq(const Bounds& bounds) const {
    const auto gap = [](float before, float after) { return std::max(std::max(before, after), 0.0F); };
    const Float3 offset{gap(bounds.low.x - high.x, low.x - bounds.high.x),
                        gap(bounds.low.y - high.y, low.y - bounds.high.y),
                        gap(bounds.low.z - high.z, low.z - bounds.high.z)};
    return dot(offset, offset);
  }
  /// Whether an object looks large enough. Every index gives exactly the objects that pass this test. For a group it
  /// tests the largest radius at the nearest place, so it never refuses a group with a member that it accepts.
  [[nodiscard]] bool accepts(const Bounds& bounds) const {
    return least_ratio_sq * distance_sq(bounds) <= bounds.radius * bounds.radius;
  }

  friend bool operator==(const InterestQuery&, const InterestQuery&) = default;
};

/// How large the ball looks from the point. It is 4π from inside the ball.
double solid_angle_sr(const Ball& ball, Float3 point);
/// The solid angle of a disc that is so many pixels across, in the middle of a screen. The focal length is half of the
/// screen's width in pixels, divided by the tangent of half of its field of view.
double solid_angle_of_pixels_sr(double pixels, double focal_length_px);

/// Answers one-off queries. Every kind of index gives the same objects, in an order of its own. Objects are numbers of
/// the caller's choice. Keep them small, as memory grows with the highest.
///
/// Threads: any number may call `find` at once. Any other call needs the index to itself.
class InterestIndex {
 public:
  virtual ~InterestIndex() = default;

  /// Adds an object, or moves or resizes it. The index keeps a copy of the ball.
  virtual void set(std::uint32_t object, const Ball& ball) = 0;
  /// Does nothing if the object is absent.
  virtual void remove(std::uint32_t object) = 0;
  /// Call it after edits, and before the next query. It builds the whole index the first time, and again once edits
  /// have made it slow.
  virtual void commit() = 0;
  /// Appends the accepted objects to the caller's list, each once. Returns how many nodes and objects it tested.
  virtual std::uint64_t find(const InterestQuery& query, std::vector<std::uint32_t>& found) const = 0;
  /// For tests and debugging, after `commit`: whether every object is held once, within the bounds of the nodes above
  /// it. It visits the whole index. Each of the library's indexes overrides it.
  [[nodiscard]] virtual bool validate() const { return true; }
};

struct TreeOptions {
  /// The most children of a node. It is brought within 3 to 64.
  std::uint32_t branching = 10;
  /// Each node knows its largest object (PIntO's BVH++). Without it, a node is tested as one ball round all of its
  /// objects, which rules out next to nothing.
  bool tracks_largest = true;
  /// `commit` may build the tree anew. Without it the tree only ever changes by insertion, deletion, split and merge.
  bool builds_in_bulk = true;
};

/// A tree can also hold groups, such as the regions of servers, and finds those that may have an accepted object.
class TreeIndex : public InterestIndex {
 public:
  /// Adds or changes an entry that stands for a group. It is found, and removed, as an object with that number is.
  virtual void set_group(std::uint32_t object, const Bounds& bounds) = 0;
};

/// Tests every object, in SIMD lanes.
std::unique_ptr<InterestIndex> make_brute_force_index();
/// A tree of bounding boxes that takes edits one at a time.
std::unique_ptr<TreeIndex> make_tree_index(const TreeOptions& options = {});
/// The fastest: a packed SIMD tree for each class of sizes, so that no large object spoils the culling of small ones.
std::unique_ptr<InterestIndex> make_size_class_index();

}  // namespace lodbench::lod
