// The constraints of a whole group: orca.hpp and decide.cpp, with both sides of each branch computed.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

HWY_INLINE Pair right_of(Pair direction) {
  return {direction.y, hn::Neg(direction.x)};
}

HWY_INLINE Triple right_of(Triple direction) {
  const auto [x, y, z] = direction;
  return pick(x * x + y * y < all(1e-4F) * z * z, Triple{all(0), z, hn::Neg(y)}, Triple{y, hn::Neg(x), all(0)});
}

/// Where a group's agents are, how they move, and their goals or wanted velocities.
template <typename Vector>
struct Movers {
  Vector position;
  Vector velocity;
  Vector target;
};

template <typename Vector>
HWY_INLINE Movers<Vector> movers_of(const Step& step, const Group& group) {
  const Quad aim = load_quads(step.agents.aims, group.first);
  if constexpr (std::is_same_v<Vector, Pair>) {
    return {group.position, group.velocity, {aim.a, aim.b}};
  } else {
    const auto [z, climb] = load_pairs(&step.agents.heights[group.first]);
    const Floats target_z = load_pairs(&step.agents.destinations[group.first]).x;
    return {with_z(group.position, z), with_z(group.velocity, climb), {aim.a, aim.b, target_z}};
  }
}

template <typename Vector>
HWY_INLINE Vector preferred_velocities(const Step& step, const Group& group, const Movers<Vector>& own) {
  const Quad aim = load_quads(step.agents.aims, group.first);
  const Vector way = own.target - own.position;
  const Floats distance = hn::Sqrt(hn::Max(dot(way, way), all(least_length_sq)));
  const Floats scale = hn::Min(aim.c / distance, all(1) / hn::Max(all(approach_s), group.hold_s));
  const Vector preferred = pick(as_mask(bits_of(aim.d) == all_ints(0)), own.target, scale * way);
  const Floats veer = hn::Max(group.stalled_s - all(patience_s), all(0)) * all(veer_per_s);
  return (all(1) - veer) * preferred + veer * right_of(preferred);
}

template <typename Vector>
struct Encounters {
  Vector offset;
  Vector closing;
  Floats radius;
  Floats share;
};

template <typename Vector>
HWY_INLINE Encounters<Vector> encounters(const Step& step, const Group& group, const Movers<Vector>& own,
                                         const Neighborhood& found, std::uint32_t row) {
  const Motion* motions = step.agents.motions.data();
  const Quad motion = load_quads([&](std::uint32_t lane) { return motions + found.slot(row, lane); });
  Encounters<Vector> others{own.position, own.velocity, group.radius + group.radius, all(0.5F)};
  if constexpr (std::is_same_v<Vector, Pair>) {
    others.offset = Pair{motion.a, motion.b} - own.position;
    others.closing = own.velocity - Pair{motion.c, motion.d};
  } else {
    Stored<Height> heights;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) heights[lane] = step.agents.heights[found.slot(row, lane)];
    const auto [z, climb] = load_pairs(heights.data());
    others.offset = Triple{motion.a, motion.b, z} - own.position;
    others.closing = own.velocity - Triple{motion.c, motion.d, climb};
  }
  if (!step.traits_differ) return others;

  const Traits* all_traits = step.agents.traits.data();
  const Quad traits = load_quads([&](std::uint32_t lane) { return all_traits + found.slot(row, lane); });
  const Ints met = hn::ShiftRight<16>(bits_of(traits.c)) & group.layers & all_ints(0xffff);
  Floats yielding = pick(as_mask(met == all_ints(0)), all(0), traits.b);
  if (!step.all_decide) yielding = pick(as_mask(bits_of(traits.d) == all_ints(step.number)), yielding, all(0));
  others.radius = group.radius + traits.a;
  others.share = group.yielding / (group.yielding + yielding);
  return others;
}

/// `leg` times the `sideways` of orca.hpp.
HWY_INLINE Pair sideways(Floats leg, Pair offset, Pair closing) {
  return pick(cross(offset, closing) > all(0), leg, hn::Neg(leg)) * left_of(offset);
}

HWY_INLINE Triple sideways(Floats leg, Triple offset, Triple closing) {
  const Floats offset_sq = dot(offset, offset);
  Triple side = cross(cross(offset, closing), offset);
  const Floats least_sq = all(1e-12F) * offset_sq * offset_sq * dot(closing, closing) + all(least_length_sq);
  side = pick(dot(side, side) <= least_sq, right_of(offset), side);
  return leg * (hn::Sqrt(offset_sq / dot(side, side)) * side);
}

struct NeighborSummary {
  Ints count;
  Floats farthest_sq;
  /// Lanes with a neighbour that gives no direction to flee in.
  Mask is_degenerate;
};

template <typename Vector>
HWY_INLINE NeighborSummary add_neighbors(const Step& step, const Group& group, const Movers<Vector>& own,
                                         const Neighborhood& found, Programs<Vector>& programs) {
  assert(found.rows <= most_neighbors);
  const Floats per_horizon = all(1) / hn::Max(group.horizon_s, group.hold_s);
  const Floats per_step = all(1) / group.hold_s;
  const Floats range_sq = group.neighbor_distance * group.neighbor_distance;
  NeighborSummary summary{all_ints(0), all(0), mask_of(0)};
  for (std::uint32_t row = 0; row < found.rows; ++row) {
    const Encounters<Vector> other = encounters(step, group, own, found, row);
    const Floats distance_sq = dot(other.offset, other.offset);
    const Mask is_real = hn::And(as_mask(all_ints(row) < load(found.counts.data())), distance_sq < range_sq);
    const Floats radius_sq = other.radius * other.radius;
    const Mask overlaps = distance_sq <= radius_sq;
    const Floats per_time = pick(overlaps, per_step, per_horizon);
    const Vector from_tip = other.closing - per_time * other.offset;
    const Floats from_tip_sq = dot(from_tip, from_tip);
    const Floats ahead = dot(from_tip, other.offset);
    const Mask at_tip = hn::Or(overlaps, hn::And(ahead<all(0), ahead * ahead> radius_sq * from_tip_sq));

    // The two sides share one square root and one division.
    const Floats root = hn::Sqrt(pick(at_tip, from_tip_sq, distance_sq - radius_sq));
    const Vector along_leg = sideways(root, other.offset, other.closing) - other.radius * other.offset;
    const Vector direction = pick(at_tip, from_tip, along_leg);
    const Vector normal = (all(1) / pick(at_tip, root, distance_sq)) * direction;
    const Floats correction = pick(at_tip, other.radius * per_time - root, hn::Neg(dot(normal, other.closing)));
    programs.rows[most_walls + row].set(
        or_nothing<Vector>(is_real, {normal, dot(normal, own.velocity) + other.share * correction}));

    summary.count = pick(is_real, all_ints(row + 1), summary.count);
    summary.farthest_sq = pick(is_real, distance_sq, summary.farthest_sq);
    summary.is_degenerate = hn::Or(summary.is_degenerate, hn::And(is_real, from_tip_sq <= all(least_length_sq)));
  }
  programs.last = most_walls + found.rows;
  return summary;
}

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
