// The neighbours of a whole group at once. Everything in a box round the group is a candidate, and each lane keeps its
// nearest in a sorted list of keys, which takes no branch. A key is a squared distance with the candidate's number in
// its lowest bits. The box is a guess and the keys are rounded, so a lane that either could mislead searches alone.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

/// An agent that wants more decides alone.
inline constexpr std::uint32_t most_neighbors = 32;
/// A group with more is too spread out to gain from sharing them.
inline constexpr std::uint32_t most_candidates = 1000;
inline constexpr std::uint32_t no_key = 0x7f7fffff;

struct Box {
  Float3 low;
  Float3 high;
};

struct Candidates {
  /// Room for a packet too many, and for the neighbours of lanes that search alone.
  static constexpr std::size_t capacity = most_candidates + packet_size * (most_neighbors + 4);

  std::uint32_t count = 0;
  std::array<float, capacity> x;
  std::array<float, capacity> y;
  std::array<float, capacity> z;
  std::array<Slot, capacity> slots;
};

/// Row r has each lane's r-th neighbour. Some of the last may be just out of range.
struct Neighborhood {
  std::array<Stored<std::uint32_t>, most_neighbors> picks;
  Stored<std::uint32_t> counts;
  std::uint32_t rows = 0;
  Candidates candidates;

  [[nodiscard]] HWY_INLINE Slot slot(std::uint32_t row, std::uint32_t lane) const {
    return candidates.slots[picks[row][lane]];
  }
};

template <bool HasHeight>
HWY_INLINE Mask touching(const Points& low, const Points& high, std::uint32_t first, const Box& box) {
  const auto overlaps = [first](const Column& lows, const Column& highs, float from, float to) HWY_ATTR {
    return hn::And(load(&lows[first]) <= all(to), load(&highs[first]) >= all(from));
  };
  const Mask flat =
      hn::And(overlaps(low.x, high.x, box.low.x, box.high.x), overlaps(low.y, high.y, box.low.y, box.high.y));
  return HasHeight ? hn::And(flat, overlaps(low.z, high.z, box.low.z, box.high.z)) : flat;
}

template <bool HasHeight>
HWY_INLINE void collect_packet(const Points& points, Slot start, const Box& box, Candidates& candidates) {
  std::uint32_t count = candidates.count;
  for (std::uint32_t first = 0; first < packet_size; first += lanes) {
    const Mask inside = touching<HasHeight>(points, points, first, box);
    store(compress(load(&points.x[first]), inside), &candidates.x[count]);
    store(compress(load(&points.y[first]), inside), &candidates.y[count]);
    if constexpr (HasHeight) store(compress(load(&points.z[first]), inside), &candidates.z[count]);
    const Floats slots = floats_of(hn::Iota(IntTag(), 0) + all_ints(start + first));
    store(bits_of(compress(slots, inside)), &candidates.slots[count]);
    count += static_cast<std::uint32_t>(hn::CountTrue(FloatTag(), inside));
  }
  candidates.count = count;
}

/// Returns false if there are too many.
template <bool HasHeight>
bool collect(const PacketTree& tree, std::size_t level, std::uint32_t node, const Box& box, Candidates& candidates) {
  const Boxes& boxes = tree.node(level, node);
  std::uint32_t touched = 0;
  for (std::uint32_t first = 0; first < packet_size; first += lanes)
    touched |= set_of(touching<HasHeight>(boxes.low, boxes.high, first, box)) << first;
  for (; touched != 0 && candidates.count <= most_candidates; touched &= touched - 1) {
    const std::uint32_t child = node * packet_size + static_cast<std::uint32_t>(std::countr_zero(touched));
    if (level > 0) {
      collect<HasHeight>(tree, level - 1, child, box, candidates);
    } else {
      collect_packet<HasHeight>(tree.points(child), child * packet_size, box, candidates);
    }
  }
  return candidates.count <= most_candidates;
}

using Keys = std::array<Stored<std::uint32_t>, most_neighbors + 1>;

/// Leaves the `Kept` least keys of each lane, in order.
template <std::size_t Kept, bool HasHeight>
void keep_nearest(const Step& step, const Group& group, Floats z, const Candidates& candidates,
                  std::uint32_t number_bits, Keys& keys) {
  const Pair position = group.position;
  const Ints own_slots = hn::Iota(IntTag(), 0) + all_ints(group.first);
  const Ints avoided = hn::ShiftRight<16>(group.layers) & all_ints(0xffff);
  const bool layers_matter = step.layers_matter;
  const bool has_floors = step.vertical.kind == Vertical::Kind::floors;
  const Floats floor_gap = all(step.vertical.floor_gap);
  std::array<Ints, Kept> nearest{};
  nearest.fill(all_ints(no_key));
  Ints number = all_ints(0);
  for (std::uint32_t i = 0; i < candidates.count; ++i, number += all_ints(1)) {
    const Pair offset = Pair{all(candidates.x[i]), all(candidates.y[i])} - position;
    Floats distance_sq = dot(offset, offset);
    if constexpr (HasHeight) {
      const Floats rise = all(candidates.z[i]) - z;
      distance_sq += has_floors ? pick(hn::Abs(rise) > floor_gap, all(1e36F), all(0)) : rise * rise;
    }
    Ints key = hn::OrAnd(number, bits_of(distance_sq), all_ints(~number_bits));
    key = hn::IfThenElse(own_slots == all_ints(candidates.slots[i]), all_ints(no_key), key);
    if (layers_matter) {
      const Ints met = avoided & all_ints(step.agents.traits[candidates.slots[i]].layers);
      key = hn::IfThenElse(met == all_ints(0), all_ints(no_key), key);
    }
#pragma GCC unroll 32
    for (std::size_t rank = Kept - 1; rank > 0; --rank)
      nearest[rank] = hn::Min(nearest[rank], hn::Max(nearest[rank - 1], key));
    nearest[0] = hn::Min(nearest[0], key);
  }
#pragma GCC unroll 33
  for (std::size_t rank = 0; rank < Kept; ++rank) store(nearest[rank], keys[rank].data());
}

/// Fills the rows from the keys. Returns the lanes whose neighbours may be wrong.
HWY_INLINE Mask read_keys(const Group& group, Mask searching, const Keys& keys, std::uint32_t wanted,
                          std::uint32_t number_bits, Floats covered_sq, Neighborhood& found) {
  const Floats range_sq = group.neighbor_distance * group.neighbor_distance;
  const Ints low_bits = all_ints(number_bits);
  Mask doubtful = mask_of(0);
  Ints counts = all_ints(0);
  Floats farthest_sq = range_sq;
  for (; found.rows < wanted; ++found.rows) {
    const Ints key = load(keys[found.rows].data());
    const Mask is_wanted = hn::And(searching, as_mask(all_ints(found.rows) < group.max_neighbors));
    const Mask is_neighbor = hn::And(is_wanted, floats_of(hn::AndNot(low_bits, key)) < range_sq);
    if (none(is_neighbor)) break;
    const Mask is_tied = as_mask((key | low_bits) == (load(keys[found.rows + 1].data()) | low_bits));
    doubtful = hn::Or(doubtful, hn::And(is_neighbor, is_tied));
    counts = pick(is_neighbor, all_ints(found.rows + 1), counts);
    const Mask is_last = hn::And(is_neighbor, as_mask(counts == group.max_neighbors));
    farthest_sq = pick(is_last, hn::Min(floats_of(key | low_bits), range_sq), farthest_sq);
    store(pick(is_neighbor, key & low_bits, all_ints(0)), found.picks[found.rows].data());
  }
  store(counts, found.counts.data());
  return hn::Or(doubtful, hn::And(searching, covered_sq <= farthest_sq));
}

inline void search_alone(const Step& step, Slot slot, std::uint32_t lane, Neighborhood& found, Workspace& workspace) {
  find_neighbors(step.agents, step.tree, slot, step.likely_reach(slot), workspace.neighbors, step.vertical);
  found.counts[lane] = static_cast<std::uint32_t>(workspace.neighbors.size());
  for (; found.rows < found.counts[lane]; ++found.rows) found.picks[found.rows].fill(0);
  for (std::uint32_t row = 0; row < found.counts[lane]; ++row) {
    found.picks[row][lane] = found.candidates.count;
    found.candidates.slots[found.candidates.count++] = workspace.neighbors[row].slot;
  }
}

/// No deciding lane wants more than `most_neighbors`.
template <bool HasHeight>
void search(const Step& step, const Group& group, Neighborhood& found, Workspace& workspace) {
  found.rows = 0;
  found.counts.fill(0);
  found.candidates.count = 0;
  Mask doubtful = hn::And(group.deciding, as_mask(group.max_neighbors > all_ints(0)));
  if (none(doubtful)) return;

  const Mask searching = doubtful;
  const Floats likely = group.reach + hn::Min(group.max_speed * group.hold_s, all(0.3F) * group.reach);
  const Floats reach = hn::Min(likely, all(1.01F) * group.neighbor_distance);
  const Floats z = HasHeight ? heights_of(step, group) : all(0);
  Box box;
  Floats covered = all(3e18F);
  const auto widen = [&](Floats at, float& low, float& high) HWY_ATTR {
    low = least(searching, at - reach);
    high = most(searching, at + reach);
    covered = hn::Min(covered, hn::Min(at - all(low), all(high) - at));
  };
  widen(group.position.x, box.low.x, box.high.x);
  widen(group.position.y, box.low.y, box.high.y);
  if (step.vertical.kind == Vertical::Kind::space) widen(z, box.low.z, box.high.z);
  if (step.vertical.kind == Vertical::Kind::floors) {
    // A little more than the gap, for rounding, and less than the distance of the tree's empty boxes.
    const Floats gap = all(1.001F * std::min(step.vertical.floor_gap, 1e10F)) + all(1e-6F) * hn::Abs(z);
    box.low.z = least(searching, z - gap);
    box.high.z = most(searching, z + gap);
  }

  if (collect<HasHeight>(step.tree, step.tree.top(), 0, box, found.candidates)) {
    const auto wanted = static_cast<std::uint32_t>(most(searching, hn::ConvertTo(FloatTag(), group.max_neighbors)));
    const std::uint32_t number_bits = std::bit_ceil(found.candidates.count) - 1;
    const auto keep = wanted <= 10 ? keep_nearest<11, HasHeight>
                                   : (wanted <= 16 ? keep_nearest<17, HasHeight> : keep_nearest<33, HasHeight>);
    Keys keys;
    keep(step, group, z, found.candidates, number_bits, keys);
    doubtful = read_keys(group, searching, keys, wanted, number_bits, covered * covered, found);
  }
  each_bit(set_of(doubtful),
           [&](std::uint32_t lane) { search_alone(step, group.first + lane, lane, found, workspace); });
}

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
