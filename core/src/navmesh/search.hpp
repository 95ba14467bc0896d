// The search for a corridor between two places.
#pragma once

#include "core/src/navmesh/corridor.hpp"

namespace lodbench::navigation {

class Search {
 public:
  struct Outcome {
    PathStatus status = PathStatus::unreachable;
    /// Whether a closed door stood in a way that might be shorter.
    bool met_closed_door = false;
  };

  explicit Search(const NavMesh& mesh);

  /// Replaces `corridor`.
  Outcome find(const Surface& surface, const Place& start, const Place& goal, Corridor& corridor);
  [[nodiscard]] std::uint64_t portals_searched() const { return portals_searched_; }

 private:
  /// A string that is taut up to `apex`, and from there can go straight to anywhere between `right` and `left`.
  struct Funnel {
    Float2 apex;
    Float2 left;
    Float2 right;
    float apex_cost = 0;
    /// The nodes of whose portals `left` and `right` are ends.
    std::uint32_t left_node = 0;
    std::uint32_t right_node = 0;

    /// Narrows it to the next portal. If all of that lies past one side, the apex moves there, and it returns false.
    bool narrow_to(const Side& portal, std::uint32_t node);
    /// Exact for a point between the sides, and never too much for another.
    [[nodiscard]] float cost_to(Float2 point) const;
  };
  /// One way through one portal.
  struct Node {
    Funnel funnel;
    /// `none` at the start and at the goal.
    std::uint32_t portal = none;
    /// Its place in `nodes_`.
    std::uint32_t previous = none;
    std::uint32_t closed_doors = 0;
  };
  /// The least costs of the ways through one portal: to its two ends, and on to the goal.
  struct Best {
    std::array<float, 3> costs{};
    std::uint32_t closed_doors = 0;
    /// The rest holds only if this is the number of the present search.
    std::uint32_t search = 0;
  };
  struct Open {
    std::uint32_t closed_doors;
    float estimate;
    std::uint32_t node;

    friend auto operator<=>(const Open&, const Open&) = default;
  };

  Funnel pulled_through(const Surface& surface, std::uint32_t from, const Side& portal);
  void expand(const Surface& surface, std::uint32_t from, std::uint32_t polygon, Float2 goal);
  void open(const Node& node, float estimate);
  void offer(const Side& portal, const Node& node, Float2 goal);

  std::vector<Node> nodes_;
  /// By side.
  std::vector<Best> bests_;
  std::vector<Open> open_;
  /// The nodes after an apex, the last first.
  std::vector<std::uint32_t> behind_;
  std::uint32_t number_ = 0;
  bool met_closed_door_ = false;
  std::uint64_t portals_searched_ = 0;
};

}  // namespace lodbench::navigation
