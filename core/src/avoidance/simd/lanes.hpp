// Vectors with a lane for each agent. Like its neighbours, this file has no guard: decide_packets.cpp includes it once
// for each SIMD target.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

/// A Float2 in each lane.
struct Pair {
  Floats x;
  Floats y;
};

HWY_INLINE Pair all(Float2 point) {
  return {all(point.x), all(point.y)};
}
HWY_INLINE Pair operator+(Pair a, Pair b) {
  return {a.x + b.x, a.y + b.y};
}
HWY_INLINE Pair operator-(Pair a, Pair b) {
  return {a.x - b.x, a.y - b.y};
}
HWY_INLINE Pair operator*(Floats factor, Pair a) {
  return {factor * a.x, factor * a.y};
}
HWY_INLINE Floats dot(Pair a, Pair b) {
  return a.x * b.x + a.y * b.y;
}
HWY_INLINE Floats cross(Pair a, Pair b) {
  return a.x * b.y - a.y * b.x;
}
HWY_INLINE Pair left_of(Pair a) {
  return {hn::Neg(a.y), a.x};
}
HWY_INLINE Pair pick(Mask mask, Pair yes, Pair no) {
  return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y)};
}

/// A Float3 in each lane.
struct Triple {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Triple operator+(Triple a, Triple b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Triple operator-(Triple a, Triple b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Triple operator*(Floats factor, Triple a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}
HWY_INLINE Floats dot(Triple a, Triple b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Triple cross(Triple a, Triple b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Triple pick(Mask mask, Triple yes, Triple no) {
  return {pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}
HWY_INLINE Triple with_z(Pair flat, Floats z) {
  return {flat.x, flat.y, z};
}

/// A Pair or a Triple, for plain code to read and write. `Plain` is what one lane holds.
template <typename Vector>
struct StoredVectors;

template <>
struct StoredVectors<Pair> {
  using Plain = Float2;
  Stored<float> x;
  Stored<float> y;

  [[nodiscard]] HWY_INLINE static Pair zero() { return {all(0), all(0)}; }
  [[nodiscard]] HWY_INLINE Pair get() const { return {load(x.data()), load(y.data())}; }
  [[nodiscard]] HWY_INLINE Plain lane(std::uint32_t lane) const { return {x[lane], y[lane]}; }
  HWY_INLINE void set(Pair vectors) {
    store(vectors.x, x.data());
    store(vectors.y, y.data());
  }
  HWY_INLINE void set_lane(std::uint32_t lane, Plain vector) {
    x[lane] = vector.x;
    y[lane] = vector.y;
  }
};

template <>
struct StoredVectors<Triple> {
  using Plain = Float3;
  StoredVectors<Pair> flat;
  Stored<float> z;

  [[nodiscard]] HWY_INLINE static Triple zero() { return {all(0), all(0), all(0)}; }
  [[nodiscard]] HWY_INLINE Triple get() const { return with_z(flat.get(), load(z.data())); }
  [[nodiscard]] HWY_INLINE Plain lane(std::uint32_t lane) const { return {flat.x[lane], flat.y[lane], z[lane]}; }
  HWY_INLINE void set(Triple vectors) {
    flat.set({vectors.x, vectors.y});
    store(vectors.z, z.data());
  }
  HWY_INLINE void set_lane(std::uint32_t lane, Plain vector) {
    flat.set_lane(lane, vector.xy());
    z[lane] = vector.z;
  }
};

/// A record of four fields in each lane.
struct Quad {
  Floats a;
  Floats b;
  Floats c;
  Floats d;
};

#if HWY_TARGET != HWY_SCALAR
/// The records of the lanes `lane`, `lane` + 4 and so on, side by side.
template <typename Tag, typename RecordOf>
HWY_INLINE hn::Vec<Tag> every_fourth(Tag tag, std::uint32_t lane, const RecordOf& record_of) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::Load(tag, reinterpret_cast<const float*>(record_of(lane)));
  } else {
    const hn::Half<Tag> half;
    const auto upper_lane = static_cast<std::uint32_t>(lane + hn::MaxLanes(half));
    return hn::Combine(tag, every_fourth(half, upper_lane, record_of), every_fourth(half, lane, record_of));
  }
}
#endif

/// Loads and transposes the record that each lane points to, which is several times faster than four gathers.
template <typename RecordOf>
HWY_INLINE Quad load_quads(const RecordOf& record_of) {
  static_assert(sizeof(*record_of(0)) == 4 * sizeof(float));
  const FloatTag tag;
#if HWY_TARGET == HWY_SCALAR
  const auto fields = std::bit_cast<std::array<float, 4>>(*record_of(0));
  return {hn::Set(tag, fields[0]), hn::Set(tag, fields[1]), hn::Set(tag, fields[2]), hn::Set(tag, fields[3])};
#else
  const Floats first = every_fourth(tag, 0, record_of);
  const Floats second = every_fourth(tag, 1, record_of);
  const Floats third = every_fourth(tag, 2, record_of);
  const Floats fourth = every_fourth(tag, 3, record_of);
  const Floats even_ab = hn::InterleaveLower(tag, first, third);
  const Floats odd_ab = hn::InterleaveLower(tag, second, fourth);
  const Floats even_cd = hn::InterleaveUpper(tag, first, third);
  const Floats odd_cd = hn::InterleaveUpper(tag, second, fourth);
  return {hn::InterleaveLower(tag, even_ab, odd_ab), hn::InterleaveUpper(tag, even_ab, odd_ab),
          hn::InterleaveLower(tag, even_cd, odd_cd), hn::InterleaveUpper(tag, even_cd, odd_cd)};
#endif
}

template <typename Record>
HWY_INLINE Quad load_quads(const std::vector<Record>& records, Slot first) {
  return load_quads([start = records.data() + first](std::uint32_t lane) { return start + lane; });
}

/// The same for records of two fields that lie side by side.
template <typename Record>
HWY_INLINE Pair load_pairs(const Record* first) {
  static_assert(sizeof(Record) == 2 * sizeof(float));
  Pair fields{all(0), all(0)};
  hn::LoadInterleaved2(FloatTag(), reinterpret_cast<const float*>(first), fields.x, fields.y);
  return fields;
}

/// The agents that decide together.
struct Group {
  Slot first;
  Mask deciding;
  Pair position;
  Pair velocity;
  Floats radius;
  /// What it keeps from obstacles.
  Floats wall_radius;
  Floats yielding;
  Ints layers;
  Floats max_speed;
  Floats horizon_s;
  Floats neighbor_distance;
  Ints max_neighbors;
  Floats stalled_s;
  Floats hold_s;
  Floats reach;
  Floats obstacle_horizon_s;
};

/// The tree has them only if the crowd has a z.
HWY_INLINE Floats heights_of(const Step& step, const Group& group) {
  return load(&step.tree.points(group.first / packet_size).z[group.first % packet_size]);
}

HWY_INLINE Group load_group(const Step& step, Slot first, std::uint32_t deciding) {
  const Quad motion = load_quads(step.agents.motions, first);
  const Quad traits = load_quads(step.agents.traits, first);
  const Quad limits = load_quads(step.agents.limits, first);
  const Quad pace = load_quads(step.agents.paces, first);
  return {.first = first,
          .deciding = mask_of(deciding),
          .position = {motion.a, motion.b},
          .velocity = {motion.c, motion.d},
          .radius = traits.a,
          .wall_radius = hn::Max(traits.a - all(step.obstacle_margin), all(least_wall_radius_share) * traits.a),
          .yielding = traits.b,
          .layers = bits_of(traits.c),
          .max_speed = limits.a,
          .horizon_s = limits.b,
          .neighbor_distance = limits.c,
          .max_neighbors = bits_of(limits.d),
          .stalled_s = pace.a,
          .hold_s = step.all_decide ? all(step.step_s) : hn::Max(all(step.step_s), pace.b),
          .reach = pace.c,
          .obstacle_horizon_s = pace.d};
}

}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
