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
  /// The best way so far through one portal. Its string is taut up to `apex`, and from there can go anywhere between
  /// `right` and `left`.
  struct Node {
    Float2 apex;
    Float2 left;
    Float2 right;
    float apex_cost = 0;
    /// Of the whole way to the goal.
    float estimate = 0;
    std::uint32_t previous = none;
    /// The rest holds only if this is the number of the present search.
    std::uint32_t search = 0;
    bool is_closed = false;
  };
  struct Open {
    float estimate;
    std::uint32_t portal;
  };

  void expand(const Surface& surface, const Node& node, std::uint32_t portal, std::uint32_t polygon, Float2 goal);

  /// By side.
  std::vector<Node> nodes_;
  std::vector<Open> open_;
  std::uint32_t number_ = 0;
  bool met_closed_door_ = false;
  std::uint64_t portals_searched_ = 0;
};

}  // namespace lodbench::navigation
