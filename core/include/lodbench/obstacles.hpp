// Polygons and walls that stand still, indexed for avoidance, routing and lines of sight. Lengths are in metres.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// A solid polygon, a wall, or an enclosure, seen from above.
struct Obstacle {
  /// In either winding. Two points make a wall. A point that repeats the one before it is dropped.
  std::vector<Float2> points;
  /// Keeps agents in, not out.
  bool is_enclosure = false;
  /// For a wall: it holds only the agents on its right, as seen from its first point.
  bool is_one_sided = false;
  /// A crowd avoids it only with the agents whose z is from the one to the other. Routes and sight ignore these.
  float low_z = -std::numeric_limits<float>::infinity();
  float high_z = std::numeric_limits<float>::infinity();
};

/// Why an obstacle was left out of a map.
struct ObstacleFault {
  enum class Kind : std::uint8_t { not_finite, too_few_points, crosses_itself };

  Kind kind;
  /// Its place in the list that the map was made from. The same number names an obstacle everywhere below.
  std::size_t obstacle;
  /// Near the crossing, if there is one.
  Float2 place;
};

/// Made in O(n log n) for n edges, and then read-only, so threads can share it. Obstacles may overlap each other.
class ObstacleMap {
 public:
  /// Open space is on its right. A wall has an edge each way, unless it is one-sided.
  struct Edge {
    Float2 from;
    Float2 to;
    std::uint32_t obstacle;
  };

  /// An obstacle's `low_z` and `high_z`.
  struct Heights {
    float low;
    float high;

    /// Whether the obstacle is in the way of an agent at this height.
    [[nodiscard]] bool hold(float z) const { return low <= z && z <= high; }
  };

  /// Open ground.
  ObstacleMap() = default;
  /// Copies the obstacles. Those with a fault are left out, and listed in `faults()`. Spans and pointers that a map
  /// hands out are valid for as long as it is.
  explicit ObstacleMap(std::span<const Obstacle> obstacles);

  /// At most one for each obstacle, in their order.
  [[nodiscard]] std::span<const ObstacleFault> faults() const { return faults_; }
  /// Whether it has no edges.
  [[nodiscard]] bool empty() const { return edges_.empty(); }
  /// All that it was given, with those that were left out.
  [[nodiscard]] std::size_t obstacle_count() const { return is_enclosure_.size(); }
  /// The edges looked at while the map was made.
  [[nodiscard]] std::uint64_t setup_work() const { return setup_work_; }
  /// `obstacle` is below `obstacle_count()`.
  [[nodiscard]] Heights heights_of(std::size_t obstacle) const { return heights_[obstacle]; }
  /// Whether any obstacle has a `low_z` or a `high_z`.
  [[nodiscard]] bool has_heights() const { return has_heights_; }
  /// In order round the obstacle. Empty for one that was left out.
  [[nodiscard]] std::span<const Edge> edges_of(std::size_t obstacle) const;

  /// Replaces `found` with the edges whose bounds touch the box between the two corners.
  void edges_near(Float2 low, Float2 high, std::vector<const Edge*>& found) const;
  /// The first obstacle that the line crosses, or whose corner it passes within `clearance`. Nothing if the way
  /// is clear. The clearance is not negative.
  [[nodiscard]] std::optional<std::uint32_t> first_in_the_way(Float2 from, Float2 to, float clearance = 0) const;
  /// The distance to the nearest edge, or `limit` if that is less.
  [[nodiscard]] float distance_to_edge(Float2 point, float limit) const;
  /// A solid that holds the point, or the first enclosure if there are some and none holds it. Nothing if an
  /// agent's centre may be there. Unlike the other queries, it may allocate.
  [[nodiscard]] std::optional<std::uint32_t> obstacle_at(Float2 point) const;

  /// Checks the map's own invariants, for tests: each outline is closed, and the search tree holds every edge once.
  /// False means a bug in the library.
  [[nodiscard]] bool validate() const;

 private:
  /// The first child follows its parent. A leaf holds `count` of `order_`, from `first`.
  struct Node {
    Float2 low;
    Float2 high;
    std::uint32_t first;
    std::uint32_t count;
    std::uint32_t after_subtree;
  };

  void add_edges(const Obstacle& obstacle);
  void build_tree();
  void build_subtree(std::uint32_t first, std::uint32_t count);
  void drop_crossed_polygons();
  template <typename Enters, typename Visit>
  void walk(const Enters& enters, const Visit& visit) const;

  std::vector<Edge> edges_;
  std::vector<bool> is_enclosure_;
  std::vector<Heights> heights_;
  bool has_heights_ = false;
  std::optional<std::uint32_t> first_enclosure_;
  std::vector<std::uint32_t> order_;
  std::vector<Node> nodes_;
  std::vector<ObstacleFault> faults_;
  std::uint64_t setup_work_ = 0;
};

/// The edges round one eye, sorted by direction, for when many points are looked at from there. Threads may call
/// `is_hidden` at the same time.
class SightLines {
 public:
  /// Collects the edges within `range` of the eye, in place of the last ones. It copies them, so the map may then go.
  void stand_at(const ObstacleMap& obstacles, Float2 eye, float range);
  /// Whether an edge lies between the eye and a point within the range. False before the first `stand_at`.
  [[nodiscard]] bool is_hidden(Float2 point) const;

 private:
  /// An edge's ends, from the eye.
  struct Screen {
    Float2 right;
    Float2 left;
  };
  struct Span {
    Screen screen;
    std::uint32_t first;
    std::uint32_t count;
  };

  Float2 eye_;
  std::vector<const ObstacleMap::Edge*> near_;
  std::vector<Span> spans_;
  /// Those of a sector of directions go from its start to the next one's.
  std::vector<Screen> screens_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace lodbench::lod
