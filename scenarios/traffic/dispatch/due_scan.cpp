#include "scenarios/traffic/dispatch/due_scan.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scenarios/traffic/dispatch/due_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lodbench::traffic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t find_due(std::span<const Tick> ticks, const std::uint32_t* junctions, Tick last, std::uint32_t* due) {
  const hn::CappedTag<std::uint32_t, due_scan_slack> tag;
  const std::size_t width = hn::Lanes(tag);
  const auto end = hn::Set(tag, last + 1);
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i + width <= ticks.size(); i += width) {
    const auto is_due = hn::LoadU(tag, ticks.data() + i) < end;
    // CompressStore would be one instruction, which is many times slower on a Zen 4.
    hn::StoreU(hn::Compress(hn::LoadU(tag, junctions + i), is_due), tag, due + count);
    count += hn::CountTrue(tag, is_due);
  }
  return count + find_due_scalar(ticks.subspan(i), junctions + i, last, due + count);
}

}  // namespace
}  // namespace lodbench::traffic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::traffic {

HWY_EXPORT(find_due);

std::size_t find_due(std::span<const Tick> ticks, const std::uint32_t* junctions, Tick last, std::uint32_t* due) {
  return HWY_DYNAMIC_DISPATCH(find_due)(ticks, junctions, last, due);
}

}  // namespace lodbench::traffic
#endif
