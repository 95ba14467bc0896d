// What a small junction needs to know of the roads ahead, packed so that it can choose without a branch.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

/// A junction is small if at most four lanes lead to it, and at most four roads lead away, each with one lane of at
/// most 255 places.
class Outlook {
 public:
  static constexpr std::uint32_t most_ways = 4;

  /// `exits` are the lanes that start at the junction.
  Outlook(const City& city, std::uint32_t junction, std::span<const std::uint32_t> exits) {
    const std::uint32_t first_lane = city.first_lanes[junction];
    const std::uint32_t lanes = city.first_lanes[junction + 1] - first_lane;
    if (exits.empty() || exits.size() > most_ways || lanes > most_ways) return;
    for (std::uint32_t index = 0; index < lanes; ++index) {
      const Lane& lane = city.lanes[first_lane + index];
      if (lane.turn_count > most_ways) return;
      for (std::uint32_t turn = 0; turn < lane.turn_count; ++turn) {
        const Turn& onto = city.turns[lane.first_turn + turn];
        if (onto.lane_count > 1 || city.details[onto.first_lane].packed_at > 255) return;
        const auto exit = static_cast<std::size_t>(std::ranges::find(exits, onto.first_lane) - exits.begin());
        assert(exit < exits.size());
        turn_tables_[index] |= sets_with_exit[exit] << turn;
      }
    }
    for (std::size_t exit = 0; exit < most_ways; ++exit) exits_[exit] = exits[std::min(exit, exits.size() - 1)];
  }

  /// If not, nothing else may be asked.
  [[nodiscard]] bool is_small() const { return exits_[0] != none; }
  /// The lanes ahead. Where there are fewer than four, the last is repeated.
  [[nodiscard]] const std::array<std::uint32_t, most_ways>& exits() const { return exits_; }
  /// Turns a bit for each of the `exits` into a bit for each turn from the junction's lane number `index`.
  [[nodiscard]] std::uint32_t turns_onto(std::uint32_t exit_bits, std::uint32_t index) const {
    assert(exit_bits < 16 && index < most_ways);
    return static_cast<std::uint32_t>(turn_tables_[index] >> (4 * exit_bits)) & 0xfU;
  }

 private:
  /// A table has four bits for each of the 16 sets of exits. These mark the sets that hold each exit.
  static constexpr std::array<std::uint64_t, most_ways> sets_with_exit{0x1010101010101010, 0x1100110011001100,
                                                                       0x1111000011110000, 0x1111111100000000};

  std::array<std::uint64_t, most_ways> turn_tables_{};
  std::array<std::uint32_t, most_ways> exits_{none};
};

}  // namespace lodbench::traffic
