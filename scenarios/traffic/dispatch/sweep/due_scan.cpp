#include "scenarios/traffic/dispatch/sweep/due_scan.hpp"

#include <array>

#include "core/support/fixed_size_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenarios/traffic/dispatch/sweep/due_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lodbench::traffic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// For each byte, the numbers of its set bits. Highway 1.0's Compress does this job too, but is several times slower.
constexpr auto set_bits = [] {
  std::array<std::array<std::uint8_t, due_scan_slack>, 256> lists{};
  for (std::uint32_t byte = 0; byte < lists.size(); ++byte) {
    std::size_t count = 0;
    for (std::uint8_t bit = 0; bit < due_scan_slack; ++bit) {
      if (((byte >> bit) & 1U) != 0) lists[byte][count++] = bit;
    }
  }
  return lists;
}();

std::size_t find_due(std::span<const JunctionRun> runs, const Tick* ticks, Tick last, std::uint32_t* due) {
  const hn::CappedTag<std::uint32_t, due_scan_slack> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> byte_tag;
  const auto width = static_cast<std::uint32_t>(hn::Lanes(tag));
  const auto end = hn::Set(tag, last + 1);
  std::size_t count = 0;
  for (JunctionRun run : runs) {
    auto first = hn::Set(tag, run.first);
    for (; run.first + width <= run.end; run.first += width, first = first + hn::Set(tag, width)) {
      const auto is_due = hn::LoadU(tag, ticks + run.first) < end;
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(tag, is_due, mask.data());
      hn::StoreU(first + hn::PromoteTo(tag, hn::LoadU(byte_tag, set_bits[mask[0]].data())), tag, due + count);
      count += hn::CountTrue(tag, is_due);
    }
    count += find_due_scalar(run, ticks, last, due + count);
  }
  return count;
}

}  // namespace
}  // namespace lodbench::traffic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::traffic {

HWY_EXPORT(find_due);

std::size_t find_due(std::span<const JunctionRun> runs, const Tick* ticks, Tick last, std::uint32_t* due) {
  return HWY_DYNAMIC_DISPATCH(find_due)(runs, ticks, last, due);
}

}  // namespace lodbench::traffic
#endif
