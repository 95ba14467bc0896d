// Keeping right. Opposed streams both want the inside of each bend and the middle of each door, and there they lock. So
// a portal that agents approach from both sides is shared out between the two directions.
#pragma once

#include "core/src/navmesh/corridor.hpp"

namespace lodbench::navigation {

class Lanes {
 public:
  explicit Lanes(const NavMesh& mesh) : mesh_(mesh), demands_m_(mesh.sides().size()), insets_(mesh.sides().size()) {
    wanted_.reserve(mesh.sides().size());
  }

  /// To renew the lanes, call `clear`, then `count` for each agent that walks, and then `share_out`.
  void clear();
  void count(Float2 position, float radius, const Corridor& corridor);
  void share_out();

  /// By side: the share of its width, from its left end, that is left to those who come the other way. Empty while
  /// nobody does.
  [[nodiscard]] std::span<const float> insets() const { return has_counterflow_ ? insets_ : std::span<const float>(); }

 private:
  const NavMesh& mesh_;
  /// By side: the summed radii of the agents who are about to pass it.
  std::vector<float> demands_m_;
  std::vector<float> insets_;
  /// The sides that have a demand.
  std::vector<std::uint32_t> wanted_;
  bool has_counterflow_ = false;
};

}  // namespace lodbench::navigation
