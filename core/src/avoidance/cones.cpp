#include "core/src/avoidance/cones.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>

#include "core/src/avoidance/orca.hpp"

namespace lodbench::lod {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// In m/s. A velocity on a leg is outside its cone.
constexpr double tolerance = 1e-9;
/// How far a sieve's bound usually falls short at most, as a share of the speeds involved.
constexpr float likely_slack = 1e-3F;

Vec2 wide(Float2 vector) {
  return {vector.x, vector.y};
}

bool holds(const Cone& cone, Vec2 velocity) {
  return cross(cone.legs[0], velocity - cone.apex) > tolerance && cross(velocity - cone.apex, cone.legs[1]) > tolerance;
}

/// An open interval along a line.
struct Stretch {
  double first = -infinity;
  double last = infinity;

  /// Keeps the part where `value + slope t` is positive.
  void clip(double value, double slope) {
    if (slope > tolerance) {
      first = std::max(first, -value / slope);
    } else if (slope < -tolerance) {
      last = std::min(last, -value / slope);
    } else if (value <= tolerance) {
      last = -infinity;
    }
  }
};

/// Slides along a leg from its nearest point, forwards for a `sense` of 1 and backwards for -1, until no cone holds it.
std::optional<double> first_clear(const Leg& leg, double sense, std::span<const Cone> cones) {
  const Vec2 apex = cones[leg.cone].apex;
  double at = leg.nearest;
  for (std::size_t i = 0, passed = 0; passed < cones.size(); i = i + 1 == cones.size() ? 0 : i + 1, ++passed) {
    const Cone& cone = cones[i];
    if (i == leg.cone || !holds(cone, apex + at * leg.direction)) continue;
    Stretch inside;
    inside.clip(cross(cone.legs[0], apex - cone.apex), cross(cone.legs[0], leg.direction));
    inside.clip(cross(apex - cone.apex, cone.legs[1]), cross(leg.direction, cone.legs[1]));
    const double exit = sense > 0 ? inside.last : inside.first;
    if (exit < leg.first || exit > leg.last || sense * (exit - at) <= 0) return {};
    at = exit;
    passed = 0;
  }
  return at;
}

/// Adds nothing if the whole leg is beyond the speed limit.
void add_leg(std::span<const Cone> cones, std::size_t number, Vec2 preferred, double max_speed,
             std::vector<Leg>& legs) {
  const Vec2 apex = cones[number / 2].apex;
  const Vec2 direction = cones[number / 2].legs[number % 2];
  const double room_sq = max_speed * max_speed - cross(apex, direction) * cross(apex, direction);
  if (room_sq < 0) return;
  const double last = std::sqrt(room_sq) - dot(apex, direction);
  if (last < 0) return;
  const double first = std::max(-std::sqrt(room_sq) - dot(apex, direction), 0.0);
  const double nearest = std::clamp(dot(preferred - apex, direction), first, last);
  const Vec2 miss = apex + nearest * direction - preferred;
  legs.push_back({number / 2, direction, first, last, nearest, dot(miss, miss)});
}

void sort_legs(Vec2 preferred, std::vector<Leg>& legs) {
  // The order is total, and so the same with every library. A tie goes to the leg on the right.
  std::ranges::sort(legs, {}, [preferred](const Leg& leg) {
    return std::tuple(leg.distance_sq, leg.cone, cross(preferred, leg.direction), leg.direction.x, leg.direction.y);
  });
}

/// The best velocity on the legs of these cones. `legs` may hold those of later cones too.
std::optional<Vec2> best_on_legs(std::span<const Cone> cones, std::span<const Leg> legs, Vec2 preferred) {
  std::optional<Vec2> best;
  double best_sq = infinity;
  for (const Leg& leg : legs) {
    if (leg.distance_sq >= best_sq) break;
    if (leg.cone >= cones.size()) continue;
    for (const double sense : {1, -1}) {
      const std::optional<double> at = first_clear(leg, sense, cones);
      if (!at) continue;
      const Vec2 velocity = cones[leg.cone].apex + *at * leg.direction;
      const double distance_sq = dot(velocity - preferred, velocity - preferred);
      if (distance_sq < best_sq) {
        best = velocity;
        best_sq = distance_sq;
      }
      if (*at == leg.nearest) break;
    }
  }
  return best;
}

/// `best_on_legs` for the cones that the sieve has taken, or the first of them.
std::optional<Vec2> best_on_sifted_legs(std::span<const Cone> cones, const LegSieve& sieve, Vec2 preferred,
                                        float max_speed, std::vector<Leg>& legs) {
  std::array<float, 2 * LegSieve::most_cones> bounds;
  const float least = sieve.bound_legs(cones.size(), bounds);
  if (least == LegSieve::no_velocity) return {};
  // The best velocity is nearly always just beyond the least bound. If not, all legs that are not covered are searched.
  for (float reach = least + likely_slack * (std::abs(least) + max_speed);; reach = LegSieve::no_velocity) {
    std::uint64_t near = 0;
    for (std::size_t leg = 2 * cones.size(); leg-- > 0;) near += near + static_cast<std::uint64_t>(bounds[leg] < reach);
    legs.clear();
    for (; near != 0; near &= near - 1)
      add_leg(cones, static_cast<std::size_t>(std::countr_zero(near)), preferred, max_speed, legs);
    sort_legs(preferred, legs);
    const std::optional<Vec2> best = best_on_legs(cones, legs, preferred);
    assert(!best || length(*best - preferred) >= least);
    if (reach == LegSieve::no_velocity || (best && length(*best - preferred) < reach)) return best;
  }
}

}  // namespace

Cone cone_outside(const HalfPlane& plane) {
  const Vec2 along = wide(left_of(plane.normal));
  return {wide(plane.offset * plane.normal), {along, -1 * along}};
}

Cone cone_of(Avoidance avoidance, const Encounter<Float2>& other, Float2 velocity, Float2 preferred_closing,
             float step_s) {
  const float share = avoidance == Avoidance::vo ? 1 : other.share;
  const Vec2 offset = wide(other.offset);
  const double distance_sq = dot(offset, offset);
  const double radius = other.radius;
  if (distance_sq <= radius * radius) {
    const Float2 away = straight_away(other);
    const float correction = (other.radius - length(other.offset)) / step_s - dot(away, other.closing);
    return cone_outside({away, dot(away, velocity) + share * correction});
  }

  const Vec2 ahead = (std::sqrt(distance_sq - radius * radius) / distance_sq) * offset;
  const Vec2 aside = (radius / distance_sq) * Vec2{-offset.y, offset.x};
  Cone cone{wide(velocity - share * other.closing), {ahead - aside, ahead + aside}};
  if (avoidance != Avoidance::hrvo) return cone;

  // The reciprocal cone's leg on the passing side meets the plain cone's other leg.
  const std::size_t passing = cross(other.offset, preferred_closing) > 0 ? 1 : 0;
  const Vec2 plain_apex = wide(velocity - other.closing);
  const double sine = cross(cone.legs[passing], cone.legs[1 - passing]);
  if (std::abs(sine) > 1e-6)
    cone.apex = plain_apex + (cross(cone.legs[passing], cone.apex - plain_apex) / sine) * cone.legs[1 - passing];
  return cone;
}

std::optional<Choice<Float2>> choose_outside(std::span<const Cone> cones, std::size_t kept, Float2 preferred,
                                             float max_speed, std::vector<Leg>& scratch, LegSieve* sieve) {
  assert(kept <= cones.size() && max_speed >= 0);
  const Float2 wanted = limited(preferred, max_speed);
  const auto holder = std::ranges::find_if(cones, [&](const Cone& cone) { return holds(cone, wide(wanted)); });
  if (holder == cones.end()) return Choice<Float2>{wanted, true};

  scratch.clear();
  scratch.reserve(2 * cones.size());
  const bool sifts = sieve != nullptr && sieve->take(cones, preferred, max_speed);
  if (!sifts) {
    for (std::size_t leg = 0; leg < 2 * cones.size(); ++leg) add_leg(cones, leg, wide(preferred), max_speed, scratch);
    sort_legs(wide(preferred), scratch);
  }
  const auto best_among = [&](std::size_t count) -> std::optional<Vec2> {
    if (static_cast<std::size_t>(holder - cones.begin()) >= count) return wide(wanted);
    return sifts ? best_on_sifted_legs(cones.first(count), *sieve, wide(preferred), max_speed, scratch)
                 : best_on_legs(cones.first(count), scratch, wide(preferred));
  };
  std::optional<Vec2> best = best_among(cones.size());
  const bool is_feasible = best.has_value();
  // Bisect for the most cones that leave a velocity.
  for (std::size_t low = kept, high = is_feasible ? 0 : cones.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (const std::optional<Vec2> found = best_among(middle)) {
      best = found;
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (!best) return {};
  return Choice<Float2>{{static_cast<float>(best->x), static_cast<float>(best->y)}, is_feasible};
}

}  // namespace lodbench::lod
