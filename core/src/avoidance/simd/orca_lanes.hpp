// The constraints of a whole group: orca.hpp and decide.cpp, with both sides of each branch computed.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

HWY_INLINE Pair preferred_velocities(const Step& step, const Group& group) {
  const Quad aim = load_quads(step.agents.aims, group.first);
  const Pair way = Pair{aim.a, aim.b} - group.position;
  const Floats distance = hn::Sqrt(hn::Max(dot(way, way), all(least_length_sq)));
  const Floats scale = hn::Min(aim.c / distance, all(1) / hn::Max(all(approach_s), group.hold_s));
  const Pair preferred = pick(as_mask(bits_of(aim.d) == all_ints(0)), {aim.a, aim.b}, scale * way);
  const Floats veer = hn::Max(group.stalled_s - all(patience_s), all(0)) * all(veer_per_s);
  return (all(1) - veer) * preferred - veer * left_of(preferred);
}

struct Encounters {
  Pair offset;
  Pair closing;
  Floats radius;
  Floats share;
};

HWY_INLINE Encounters encounters(const Step& step, const Group& group, const Neighborhood& found, std::uint32_t row) {
  const Motion* motions = step.agents.motions.data();
  const Quad motion = load_quads([&](std::uint32_t lane) { return motions + found.slot(row, lane); });
  Encounters others{Pair{motion.a, motion.b} - group.position, group.velocity - Pair{motion.c, motion.d},
                    group.radius + group.radius, all(0.5F)};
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

struct NeighborSummary {
  Ints count;
  Floats farthest_sq;
  /// Lanes with a neighbour that gives no direction to flee in.
  Mask is_degenerate;
};

HWY_INLINE NeighborSummary add_neighbors(const Step& step, const Group& group, const Neighborhood& found,
                                         Programs& programs) {
  const Floats per_horizon = all(1) / hn::Max(group.horizon_s, group.hold_s);
  const Floats per_step = all(1) / group.hold_s;
  const Floats range_sq = group.neighbor_distance * group.neighbor_distance;
  NeighborSummary summary{all_ints(0), all(0), mask_of(0)};
  for (std::uint32_t row = 0; row < found.rows; ++row) {
    const Encounters other = encounters(step, group, found, row);
    const Floats distance_sq = dot(other.offset, other.offset);
    const Mask is_real = hn::And(as_mask(all_ints(row) < load(found.counts.data())), distance_sq < range_sq);
    const Floats radius_sq = other.radius * other.radius;
    const Mask overlaps = distance_sq <= radius_sq;
    const Floats per_time = pick(overlaps, per_step, per_horizon);
    const Pair from_tip = other.closing - per_time * other.offset;
    const Floats from_tip_sq = dot(from_tip, from_tip);
    const Floats ahead = dot(from_tip, other.offset);
    const Mask at_tip = hn::Or(overlaps, hn::And(ahead<all(0), ahead * ahead> radius_sq * from_tip_sq));

    // The two sides share one square root and one division.
    const Floats root = hn::Sqrt(pick(at_tip, from_tip_sq, distance_sq - radius_sq));
    const Floats leg = pick(cross(other.offset, other.closing) > all(0), root, hn::Neg(root));
    const Pair direction = pick(at_tip, from_tip, leg * left_of(other.offset) - other.radius * other.offset);
    const Pair normal = (all(1) / pick(at_tip, root, distance_sq)) * direction;
    const Floats correction = pick(at_tip, other.radius * per_time - root, hn::Neg(dot(normal, other.closing)));
    programs.rows[most_walls + row].set(
        or_nothing(is_real, {normal, dot(normal, group.velocity) + other.share * correction}));

    summary.count = pick(is_real, all_ints(row + 1), summary.count);
    summary.farthest_sq = pick(is_real, distance_sq, summary.farthest_sq);
    summary.is_degenerate = hn::Or(summary.is_degenerate, hn::And(is_real, from_tip_sq <= all(least_length_sq)));
  }
  programs.last = most_walls + found.rows;
  return summary;
}

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
