// Tests every object, sixteen at a time. An object's number is its place.
#include "core/src/interest/ball_pack.hpp"
#include "core/src/spatial/simd_targets.hpp"
#include "lodbench/interest.hpp"

#define LODBENCH_MOST_LANES 16
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/src/interest/brute_force.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// The second builds on the first.
// clang-format off
#include "core/src/spatial/lanes.hpp"
#include "core/src/interest/accept_lanes.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
namespace {

void find_among(std::span<const BallPack<packet_size>> packs, const InterestQuery& query,
                std::vector<std::uint32_t>& found) {
  Acceptor acceptor(query, found);
  for (std::uint32_t pack = 0; pack < packs.size(); ++pack)
    acceptor.test(packs[pack], [pack](std::uint32_t first)
                                   HWY_ATTR { return hn::Iota(IntTag(), 0) + all_ints(pack * packet_size + first); });
  acceptor.flush();
}

}  // namespace
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::lod {
namespace {

HWY_EXPORT(find_among);

class BruteForce final : public InterestIndex {
 public:
  void set(std::uint32_t object, const Ball& ball) override {
    if (!ball.is_valid()) return remove(object);
    if (object / packet_size >= packs_.size()) packs_.resize(object / packet_size + 1);
    size_ += contains(object) ? 0U : 1U;
    packs_[object / packet_size].set(object % packet_size, ball.center, ball.radius * ball.radius);
  }

  void remove(std::uint32_t object) override {
    if (!contains(object)) return;
    --size_;
    packs_[object / packet_size].set(object % packet_size, {}, vacant_sq);
  }

  void commit() override {}

  std::uint64_t find(const InterestQuery& query, std::vector<std::uint32_t>& found) const override {
    HWY_DYNAMIC_DISPATCH(find_among)(packs_, query, found);
    return size_;
  }

  [[nodiscard]] bool validate() const override {
    std::uint64_t present = 0;
    for (std::uint32_t object = 0; object < packs_.size() * packet_size; ++object)
      present += contains(object) ? 1U : 0U;
    return present == size_;
  }

 private:
  [[nodiscard]] bool contains(std::uint32_t object) const {
    return object / packet_size < packs_.size() && packs_[object / packet_size].radii_sq[object % packet_size] >= 0;
  }

  std::vector<BallPack<packet_size>> packs_;
  std::uint64_t size_ = 0;
};

}  // namespace

std::unique_ptr<InterestIndex> make_brute_force_index() {
  return std::make_unique<BruteForce>();
}

}  // namespace lodbench::lod
#endif
