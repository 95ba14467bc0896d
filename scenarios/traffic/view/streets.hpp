// The city as cells and portals. A street is a corridor that holds a road and its way back, with walls along both
// sides. It has a portal at each end and at each bend, and a junction is the cell between the ends.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

/// As seen by someone who is about to pass through it.
struct Portal {
  Vec2 left;
  Vec2 right;

  [[nodiscard]] Vec2 middle() const { return 0.5 * (left + right); }
};

struct Street {
  /// By the end that they start from. The second may be `none`.
  std::array<std::uint32_t, 2> roads;
  std::array<std::uint32_t, 2> junctions;
  std::uint32_t first_portal;
  std::uint32_t portal_count;
};

/// An end of a street, and so a direction along it.
struct Mouth {
  std::uint32_t street = 0;
  std::uint32_t end = 0;

  [[nodiscard]] Mouth opposite() const { return {street, 1 - end}; }
  friend bool operator==(Mouth, Mouth) = default;
};

struct Streets {
  struct RoadLanes {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t a_turn_onto = 0;
  };

  explicit Streets(const City& city);

  [[nodiscard]] std::span<const Mouth> mouths_of(std::uint32_t junction) const {
    return std::span(mouths).subspan(first_mouths[junction], first_mouths[junction + 1] - first_mouths[junction]);
  }
  [[nodiscard]] std::uint32_t road_from(Mouth mouth) const { return streets[mouth.street].roads[mouth.end]; }
  [[nodiscard]] std::uint32_t junction_at(Mouth mouth) const { return streets[mouth.street].junctions[mouth.end]; }
  /// Counted from that mouth.
  [[nodiscard]] Portal portal(Mouth from, std::uint32_t index) const {
    const Street& street = streets[from.street];
    if (from.end == 0) return portals[street.first_portal + index];
    const Portal& reversed = portals[street.first_portal + street.portal_count - 1 - index];
    return {reversed.right, reversed.left};
  }
  template <typename Visit>
  void each_lane(std::uint32_t road, const Visit& visit) const {
    for (std::uint32_t i = 0; i < roads[road].count; ++i) visit(roads[road].first + i);
  }

  std::vector<RoadLanes> roads;
  std::vector<Street> streets;
  std::vector<Portal> portals;
  std::vector<Mouth> mouths;
  /// By junction, with one more entry to end the last range.
  std::vector<std::uint32_t> first_mouths;
  std::vector<Vec2> junction_centers;
};

}  // namespace lodbench::traffic
