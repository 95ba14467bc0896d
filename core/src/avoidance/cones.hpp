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

/// Tells quickly which legs cannot hold the best velocity, so that the exact search need not follow them.
class LegSieve {
 public:
  static constexpr std::size_t most_cones = 32;
  /// The bound of a leg that is covered all the way to the speed limit.
  static constexpr float no_velocity = 3e38F;

  virtual ~LegSieve() = default;

  /// Starts on a problem. False if it cannot help with this one.
  virtual bool take(std::span<const Cone> cones, Float2 preferred, float max_speed) = 0;
  /// Considers only the first so many `cones`. For leg s of cone c it writes to `bounds[2 c + s]` a distance from the
  /// preferred velocity, in m/s, within which these cones surely cover the leg. Returns the least of them.
  [[nodiscard]] virtual float bound_legs(std::size_t cones, std::span<float, 2 * most_cones> bounds) const = 0;
};

/// The velocity nearest `preferred` outside every cone. If there is none, cones are given up from the back, but
/// never the first `kept`; if that is not enough, the result is nothing. A `sieve` changes no result.
std::optional<Choice<Float2>> choose_outside(std::span<const Cone> cones, std::size_t kept, Float2 preferred,
                                             float max_speed, std::vector<Leg>& scratch, LegSieve* sieve = nullptr);

}  // namespace lodbench::lod
