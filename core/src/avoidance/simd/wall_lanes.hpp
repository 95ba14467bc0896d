// walls.cpp for a whole group. In each round every lane takes its nearest edge that is not yet covered.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

/// With more in its box, a group's agents decide alone.
inline constexpr std::size_t most_edges = 256;
inline constexpr float out_of_play = 3e38F;

struct Capsules {
  Pair from;
  Pair to;
  Floats radius;

  [[nodiscard]] HWY_INLINE Floats extent(Pair normal) const {
    return hn::Max(dot(normal, from), dot(normal, to)) + radius;
  }

  /// Also gives the lanes in which that point is an end.
  [[nodiscard]] HWY_INLINE Pair nearest(Mask& is_at_end) const {
    const Pair along = to - from;
    const Floats reach = hn::Neg(dot(from, along));
    const Floats length_sq = dot(along, along);
    is_at_end = hn::Or(reach <= all(0), reach >= length_sq);
    return pick(reach <= all(0), from, pick(reach >= length_sq, to, from + (reach / length_sq) * along));
  }

  [[nodiscard]] HWY_INLINE Pair tangent_round(Pair end, float side) const {
    const Floats distance_sq = dot(end, end);
    const Floats leg = all(side) * hn::Sqrt(hn::Max(distance_sq - radius * radius, all(0)));
    return (all(1) / distance_sq) * (leg * left_of(end) - radius * end);
  }

  [[nodiscard]] HWY_INLINE Pair leg_normal(float side) const {
    const Pair round_from = tangent_round(from, side);
    const Pair round_to = tangent_round(to, side);
    return pick(dot(round_from, to) <= dot(round_to, from), round_from, round_to);
  }
};

HWY_INLINE Capsules capsules_of(const ObstacleMap::Edge& edge, const Group& group) {
  return {all(edge.from) - group.position, all(edge.to) - group.position, group.wall_radius};
}

HWY_INLINE Planes<Pair> nearest_tangents(const Capsules& capsules, Pair flat_normal, Pair velocity, Floats horizon_s) {
  const Pair travel = horizon_s * velocity;
  Planes<Pair> best{capsules.leg_normal(1), all(0)};
  Floats most_room = dot(best.normal, travel);
  const auto offer = [&](Mask is_valid, Pair normal, Floats extent) HWY_ATTR {
    const Floats room = dot(normal, travel) - extent;
    const Mask is_better = hn::And(is_valid, hn::And(extent <= all(0), room > most_room));
    best = {pick(is_better, normal, best.normal), pick(is_better, extent, best.offset)};
    most_room = pick(is_better, room, most_room);
  };
  const Mask every = hn::FirstN(FloatTag(), lanes);
  offer(every, capsules.leg_normal(-1), all(0));
  offer(every, flat_normal, capsules.extent(flat_normal));
  for (const Pair* end : {&capsules.from, &capsules.to}) {
    const Floats distance = hn::Sqrt(dot(travel - *end, travel - *end));
    const Pair normal = (all(1) / distance) * (travel - *end);
    offer(distance >= all(cover_tolerance), normal, capsules.extent(normal));
  }
  return {best.normal, best.offset / horizon_s};
}

/// The edges that some lane has yet to take, with each lane's squared distance.
class EdgesInPlay {
 public:
  HWY_INLINE void add(const ObstacleMap::Edge* edge, Floats distances_sq) {
    edges_[count_] = edge;
    store(distances_sq, distances_sq_[count_].data());
    count_ += none(distances_sq < all(out_of_play)) ? 0U : 1U;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// Each lane's nearest: the first of them, if several are as near.
  HWY_INLINE Floats nearest(Ints& numbers, Pair& from, Pair& to) const {
    Floats least_sq = all(out_of_play);
    numbers = all_ints(0);
    from = all(edges_[0]->from);
    to = all(edges_[0]->to);
    for (std::uint32_t i = 0; i < count_; ++i) {
      const Mask is_nearer = load(distances_sq_[i].data()) < least_sq;
      least_sq = hn::Min(least_sq, load(distances_sq_[i].data()));
      numbers = pick(is_nearer, all_ints(i), numbers);
      from = pick(is_nearer, all(edges_[i]->from), from);
      to = pick(is_nearer, all(edges_[i]->to), to);
    }
    return least_sq;
  }

  HWY_INLINE void drop(const Group& group, Ints taken, Pair normal, Floats covered_extent) {
    const std::uint32_t count = std::exchange(count_, 0);
    for (std::uint32_t i = 0; i < count; ++i) {
      const Mask is_done =
          hn::Or(as_mask(taken == all_ints(i)), capsules_of(*edges_[i], group).extent(normal) <= covered_extent);
      add(edges_[i], pick(is_done, all(out_of_play), load(distances_sq_[i].data())));
    }
  }

 private:
  std::uint32_t count_ = 0;
  std::array<const ObstacleMap::Edge*, most_edges> edges_;
  std::array<Stored<float>, most_edges> distances_sq_;
};

/// Returns the lanes that it leaves to the plain code: those with too many walls, or exactly on one.
inline std::uint32_t add_walls(const Step& step, const Group& group, Programs<Pair>& programs, Workspace& workspace) {
  const Floats horizon_s = hn::Max(group.obstacle_horizon_s, group.hold_s);
  const Floats range = horizon_s * group.max_speed + group.wall_radius;
  const Floats margin = range * all(wall_search_slack);
  const auto [x, y] = group.position;
  step.obstacles->edges_near({least(group.deciding, x - margin), least(group.deciding, y - margin)},
                             {most(group.deciding, x + margin), most(group.deciding, y + margin)}, workspace.edges);
  if (workspace.edges.size() > most_edges) return set_of(group.deciding);
  std::ranges::sort(workspace.edges);

  EdgesInPlay edges;
  Mask is_at_end;
  const bool has_heights = step.obstacles->has_heights();
  const Floats z = step.vertical.kind == Vertical::Kind::none ? all(0) : heights_of(step, group);
  for (const ObstacleMap::Edge* edge : workspace.edges) {
    Mask held = group.deciding;
    if (has_heights) {
      const auto [low, high] = step.obstacles->heights_of(edge->obstacle);
      held = hn::And(held, hn::And(all(low) <= z, z <= all(high)));
    }
    const Capsules capsules = capsules_of(*edge, group);
    const Pair nearest = capsules.nearest(is_at_end);
    const Mask counts = hn::And(cross(capsules.from, capsules.to) <= all(0), dot(nearest, nearest) < range * range);
    edges.add(edge, pick(hn::And(held, counts), dot(nearest, nearest), all(out_of_play)));
  }

  std::uint32_t left = 0;
  std::uint32_t rounds = 0;
  for (; !edges.empty(); ++rounds) {
    Ints taken;
    // On ARM, g++ cannot compile the implicit constructor of a Pair.
    Pair from{all(0), all(0)};
    Pair to = from;
    const Floats distance_sq = edges.nearest(taken, from, to);
    const Mask has_edge = distance_sq < all(out_of_play);
    if (rounds == most_walls) {
      left |= set_of(has_edge);
      break;
    }
    left |= set_of(distance_sq <= all(on_wall_sq));

    const Capsules capsules{from - group.position, to - group.position, group.wall_radius};
    const Pair outward = (all(-1) / hn::Sqrt(dot(to - from, to - from))) * left_of(to - from);
    const Planes<Pair> tangent = nearest_tangents(capsules, outward, group.velocity, horizon_s);
    const Pair from_end = (all(-1) / hn::Sqrt(distance_sq)) * capsules.nearest(is_at_end);
    const Mask is_clear = distance_sq > group.wall_radius * group.wall_radius;
    const Planes<Pair> planes{pick(is_clear, tangent.normal, pick(is_at_end, from_end, outward)),
                              pick(is_clear, tangent.offset, all(0))};
    programs.rows[rounds].set(or_nothing(has_edge, planes));
    edges.drop(group, taken, planes.normal, planes.offset * horizon_s + all(cover_tolerance));
  }
  programs.first = most_walls - rounds;
  for (std::uint32_t row = rounds; row-- > 0;) programs.rows[programs.first + row] = programs.rows[row];
  return left;
}

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
