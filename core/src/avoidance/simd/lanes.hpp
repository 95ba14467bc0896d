// Vectors with a lane for each agent. Like its neighbours, this file has no guard: decide_packets.cpp includes it once
// for each SIMD target.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, packet_size>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr auto lanes = static_cast<std::uint32_t>(hn::MaxLanes(FloatTag()));

/// The lanes of a vector, for plain code to read and write.
template <typename T>
struct alignas(64) Stored : std::array<T, lanes> {};

HWY_INLINE Floats all(float value) {
  return hn::Set(FloatTag(), value);
}
HWY_INLINE Ints all_ints(std::uint32_t value) {
  return hn::Set(IntTag(), static_cast<std::int32_t>(value));
}
HWY_INLINE Floats load(const float* values) {
  return hn::LoadU(FloatTag(), values);
}
HWY_INLINE Ints load(const std::uint32_t* values) {
  return hn::BitCast(IntTag(), hn::LoadU(hn::RebindToUnsigned<IntTag>(), values));
}
HWY_INLINE void store(Floats values, float* to) {
  hn::StoreU(values, FloatTag(), to);
}
HWY_INLINE void store(Ints values, std::uint32_t* to) {
  const hn::RebindToUnsigned<IntTag> tag;
  hn::StoreU(hn::BitCast(tag, values), tag, to);
}
HWY_INLINE Ints bits_of(Floats values) {
  return hn::BitCast(IntTag(), values);
}
HWY_INLINE Floats floats_of(Ints bits) {
  return hn::BitCast(FloatTag(), bits);
}
HWY_INLINE Mask as_mask(hn::Mask<IntTag> mask) {
  return hn::RebindMask(FloatTag(), mask);
}
HWY_INLINE Ints pick(Mask mask, Ints yes, Ints no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), mask), yes, no);
}
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) {
  return hn::IfThenElse(mask, yes, no);
}
HWY_INLINE bool none(Mask mask) {
  return hn::AllFalse(FloatTag(), mask);
}
HWY_INLINE std::uint32_t set_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(FloatTag(), mask, bytes.data());
  return bytes[0] | std::uint32_t{bytes[1]} << 8U;
}
HWY_INLINE Mask mask_of(std::uint32_t set) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(set), static_cast<std::uint8_t>(set >> 8U)};
  return hn::LoadMaskBits(FloatTag(), bytes.data());
}
HWY_INLINE float least(Mask among, Floats values) {
  return hn::GetLane(hn::MinOfLanes(FloatTag(), pick(among, values, all(3e38F))));
}
HWY_INLINE float most(Mask among, Floats values) {
  return hn::GetLane(hn::MaxOfLanes(FloatTag(), pick(among, values, all(-3e38F))));
}

/// Moves the kept lanes to the front.
HWY_INLINE Floats compress(Floats values, Mask kept) {
#if HWY_TARGET <= HWY_AVX3 || HWY_TARGET == HWY_SCALAR
  return hn::Compress(values, kept);
#else
  // Where there is no such instruction, Highway 1.0 copies its table to the stack on every call.
  static constexpr auto orders = [] {
    std::array<std::array<std::int32_t, lanes>, 1U << lanes> table{};
    for (std::uint32_t set = 0; set < table.size(); ++set) {
      for (std::uint32_t lane = 0, count = 0; lane < lanes; ++lane) {
        if ((set >> lane & 1U) != 0) table[set][count++] = static_cast<std::int32_t>(lane);
      }
    }
    return table;
  }();
  return hn::TableLookupLanes(values, hn::SetTableIndices(FloatTag(), orders[set_of(kept)].data()));
#endif
}

/// A Float2 in each lane.
struct Pair {
  Floats x;
  Floats y;
};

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

/// The agents that decide together.
struct Group {
  Slot first;
  Mask deciding;
  Pair position;
  Pair velocity;
  Floats radius;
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
