// Short names for vectors of up to LODBENCH_MOST_LANES lanes, which the including file defines. This file has no guard:
// it is included once for each SIMD target.

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
inline namespace LODBENCH_LANES_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, LODBENCH_MOST_LANES>;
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

}  // namespace LODBENCH_LANES_NAMESPACE
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
