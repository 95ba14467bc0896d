// Cell-and-portal visibility (Luebke and Georges, 1995): a view is narrowed by each portal that it passes through.
#pragma once

#include "scenarios/traffic/view/streets.hpp"

namespace lodbench::traffic {

struct Eye {
  Vec2 position;
  /// Of length 1.
  Vec2 facing;
  /// It came into this street by `end`, and has passed this many of its portals. After the last it is in the junction.
  std::uint32_t street = 0;
  std::uint32_t end = 0;
  std::uint32_t portals_passed = 1;
};

/// Multiplying by it, as a complex number, turns a direction to the left.
Vec2 rotation_by(double radians);
inline Vec2 rotated(Vec2 direction, Vec2 rotation) {
  return {direction.x * rotation.x - direction.y * rotation.y, direction.x * rotation.y + direction.y * rotation.x};
}

class Sight {
 public:
  Sight(const Streets& streets, double angle_rad, double range_m);

  void clear();
  /// Adds the cells of which the eye sees any part.
  void look(const Eye& eye);

  [[nodiscard]] std::span<const std::uint32_t> roads() const { return roads_; }
  [[nodiscard]] std::span<const std::uint32_t> junctions() const { return junctions_; }

 private:
  /// The directions from `right` anticlockwise to `left`, less than half a turn.
  struct Wedge {
    Vec2 right;
    Vec2 left;
  };

  [[nodiscard]] bool narrow(Wedge& wedge, const Portal& portal, bool is_own_cell) const;
  void look_along(Mouth from, std::uint32_t first_portal, Wedge wedge, bool is_own_cell);
  void look_across(Mouth entrance, Wedge wedge, bool is_own_cell);
  void see_street(std::uint32_t street);

  const Streets& streets_;
  double range_sq_;
  /// The view cone, as wedges side by side.
  Vec2 to_right_edge_;
  Vec2 across_wedge_;
  int wedges_;
  Vec2 eye_;
  int junctions_left_ = 0;
  std::uint32_t frame_ = 1;
  /// The last frame in which each was seen.
  std::vector<std::uint32_t> street_frames_;
  std::vector<std::uint32_t> junction_frames_;
  std::vector<std::uint32_t> roads_;
  std::vector<std::uint32_t> junctions_;
};

}  // namespace lodbench::traffic
