// Avoidance by velocity obstacles without a horizon: plain (Fiorini and Shiller, 1998), reciprocal (van den Berg, Lin
// and Manocha, 2008) and hybrid (Snape, van den Berg, Guy and Manocha, 2011). They differ only in the cone's apex.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/src/avoidance/linear_program.hpp"
#include "core/support/vec2.hpp"
#include "lodbench/crowd.hpp"

namespace lodbench::lod {

/// The velocities strictly between two legs, which are at most half a turn apart.
struct Cone {
  Vec2 apex;
  /// Unit vectors: the right one, then the left.
  std::array<Vec2, 2> legs;
};

/// The cone of what a half-plane excludes.
Cone cone_outside(const HalfPlane& plane);

/// `preferred_closing` is the difference of the preferred velocities, which picks the side to pass on.
Cone cone_of(Avoidance avoidance, const Encounter<Float2>& other, Float2 velocity, Float2 preferred_closing,
             float step_s);

/// A stretch of a leg, within the speed limit.
struct Leg {
  std::size_t cone;
  Vec2 direction;
  double first;
  double last;
  double nearest;
  double distance_sq;
};

/// The velocity nearest `preferred` outside every cone. If there is none, cones are given up from the back, but
/// never the first `kept`; if that is not enough, the result is nothing.
std::optional<Choice<Float2>> choose_outside(std::span<const Cone> cones, std::size_t kept, Float2 preferred,
                                             float max_speed, std::vector<Leg>& scratch);

}  // namespace lodbench::lod
