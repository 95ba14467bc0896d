// The market's levels of detail, with their declared costs and audacities.
#pragma once

#include <array>
#include <string_view>

#include "lodbench/detail_menu.hpp"

namespace lodbench::market {

enum class Existence : std::uint8_t { person, absent_person, parked, absent_parked };
/// `unused` is for whatever is not a person who exists.
enum class Locomotion : std::uint8_t { orca, nearest_three, stalls_only, none, unused };
enum class Goals : std::uint8_t { errands, beeline, wander, unused };
enum class Rate : std::uint8_t { every_frame, every_2nd, every_4th, every_8th, unused };

struct Levels {
  Existence existence = Existence::absent_person;
  Locomotion locomotion = Locomotion::unused;
  Goals goals = Goals::unused;
  Rate rate = Rate::unused;

  [[nodiscard]] bool exists() const { return existence == Existence::person || existence == Existence::parked; }
  [[nodiscard]] std::uint32_t period() const { return 1U << static_cast<std::uint32_t>(rate); }
  [[nodiscard]] std::array<std::uint32_t, 4> indices() const {
    return {static_cast<std::uint32_t>(existence), static_cast<std::uint32_t>(locomotion),
            static_cast<std::uint32_t>(goals), static_cast<std::uint32_t>(rate)};
  }

  friend bool operator==(Levels, Levels) = default;
};

inline constexpr Levels full_person{Existence::person, Locomotion::orca, Goals::errands, Rate::every_frame};

inline Levels fullest(bool is_person) {
  return is_person ? full_person : Levels{Existence::parked};
}

inline Levels absent(bool is_person) {
  return {is_person ? Existence::absent_person : Existence::absent_parked};
}

inline constexpr std::array<std::string_view, 4> resource_names{"cpu", "memory", "network", "paths"};
using Usage = std::array<std::int64_t, resource_names.size()>;

/// What a frame at these levels costs in each resource, and what the frame of coming to exist costs on top.
Usage cost_of(Levels levels);
Usage creation_cost(Levels levels);

/// `resources` are indices into `resource_names`. `memory_weight` scales the audacity of dropping what the viewers
/// remember.
lod::DetailPlan detail_plan(std::span<const std::size_t> resources, float memory_weight);
Levels levels_of(const lod::DetailMenu& menu, std::span<const lod::Solution> solutions);

}  // namespace lodbench::market
