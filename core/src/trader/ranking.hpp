// A priority queue of numbered items, whose values can change.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

namespace lodbench::lod {

/// Items by falling value, and then by rising number.
class Ranking {
 public:
  /// `value_of` gives an item's value, or nothing to leave it out.
  template <typename ValueOf>
  void rank_all(std::uint32_t items, const ValueOf& value_of) {
    leaves_ = std::max(items, 1U);
    keys_.resize(2 * std::size_t{leaves_});
    keys_[leaves_] = 0;
    for (std::uint32_t item = 0; item < items; ++item) keys_[leaves_ + item] = key_of(item, value_of(item));
    for (std::size_t node = leaves_ - 1; node > 0; --node) keys_[node] = std::max(keys_[2 * node], keys_[2 * node + 1]);
  }

  void rank(std::uint32_t item, std::optional<float> value) {
    assert(item < leaves_ && !keys_.empty());
    std::uint64_t key = key_of(item, value);
    std::size_t node = leaves_ + item;
    for (; node > 1; node /= 2) {
      keys_[node] = key;
      key = std::max(key, keys_[node ^ 1U]);
    }
    keys_[node] = key;
  }

  [[nodiscard]] std::optional<std::uint32_t> first() const {
    assert(!keys_.empty());
    return keys_[1] != 0 ? std::optional(~static_cast<std::uint32_t>(keys_[1])) : std::nullopt;
  }

 private:
  static std::uint64_t key_of(std::uint32_t item, std::optional<float> value) {
    if (!value) return 0;
    // Adding 0 turns -0 into 0.
    const auto bits = std::bit_cast<std::uint32_t>(*value + 0.0F);
    const std::uint32_t ordered = bits >> 31U != 0 ? ~bits : bits | 1U << 31U;
    return std::uint64_t{ordered} << 32U | ~item;
  }

  /// A tournament, in which node n has the children 2n and 2n + 1.
  std::vector<std::uint64_t> keys_;
  std::uint32_t leaves_ = 1;
};

}  // namespace lodbench::lod
