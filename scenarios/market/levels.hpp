// The market's levels of detail.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace lodbench::market {

enum class Existence : std::uint8_t { person, absent_person, parked, absent_parked };
/// `unused` is for whatever is not a person who exists.
enum class Locomotion : std::uint8_t { orca, nearest_three, stalls_only, none, unused };
enum class Goals : std::uint8_t { errands, beeline, wander, unused };
enum class Rate : std::uint8_t { every_frame, every_2nd, every_4th, every_8th, unused };
/// The share of the bones that are animated. It is `unused` for everyone in a market without animation.
enum class Bones : std::uint8_t { all, half, quarter, eighth, unused };

template <typename Level>
constexpr std::uint32_t index(Level level) {
  return static_cast<std::uint32_t>(level);
}

struct Levels {
  Existence existence = Existence::absent_person;
  Locomotion locomotion = Locomotion::unused;
  Goals goals = Goals::unused;
  Rate rate = Rate::unused;
  Bones bones = Bones::unused;

  [[nodiscard]] bool exists() const { return existence == Existence::person || existence == Existence::parked; }
  [[nodiscard]] std::uint32_t period() const { return 1U << index(rate); }
  /// By feature. A market without animation has only the first four.
  [[nodiscard]] std::array<std::uint32_t, 5> indices() const {
    return {index(existence), index(locomotion), index(goals), index(rate), index(bones)};
  }

  friend bool operator==(Levels, Levels) = default;
};

inline Levels absent(bool is_person) {
  return {is_person ? Existence::absent_person : Existence::absent_parked};
}

}  // namespace lodbench::market
