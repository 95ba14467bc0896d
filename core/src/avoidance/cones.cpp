#include "core/src/avoidance/cones.hpp"

#include <algorithm>
#include <limits>

#include "core/src/avoidance/orca.hpp"

namespace lodbench::lod {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// In m/s. A velocity on a leg is outside its cone.
constexpr double tolerance = 1e-9;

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

void find_legs(std::span<const Cone> cones, Vec2 preferred, double max_speed, std::vector<Leg>& legs) {
  legs.clear();
  for (std::size_t i = 0; i < cones.size(); ++i) {
    const Vec2 apex = cones[i].apex;
    for (const Vec2 direction : cones[i].legs) {
      const double room_sq = max_speed * max_speed - cross(apex, direction) * cross(apex, direction);
      if (room_sq < 0) continue;
      const double last = std::sqrt(room_sq) - dot(apex, direction);
      if (last < 0) continue;
      const double first = std::max(-std::sqrt(room_sq) - dot(apex, direction), 0.0);
      const double nearest = std::clamp(dot(preferred - apex, direction), first, last);
      const Vec2 miss = apex + nearest * direction - preferred;
      legs.push_back({i, direction, first, last, nearest, dot(miss, miss)});
    }
  }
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
                                             float max_speed, std::vector<Leg>& scratch) {
  const Float2 wanted = limited(preferred, max_speed);
  const auto holder = std::ranges::find_if(cones, [&](const Cone& cone) { return holds(cone, wide(wanted)); });
  if (holder == cones.end()) return Choice<Float2>{wanted, true};

  find_legs(cones, wide(preferred), max_speed, scratch);
  const auto best_among = [&](std::size_t count) {
    const bool is_held = static_cast<std::size_t>(holder - cones.begin()) < count;
    return is_held ? best_on_legs(cones.first(count), scratch, wide(preferred)) : wide(wanted);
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
