// The purposes that key the scenario's random draws. Changing a number changes every seeded result.
#pragma once

#include <cstdint>

namespace lodbench::traffic::draw {

inline constexpr std::uint32_t block_length = 0;
inline constexpr std::uint32_t block_order = 1;
inline constexpr std::uint32_t street_rank = 2;
inline constexpr std::uint32_t start_place = 3;
inline constexpr std::uint32_t turn = 4;
inline constexpr std::uint32_t viewer = 5;
inline constexpr std::uint32_t wheels = 6;
inline constexpr std::uint32_t probe_route = 7;
inline constexpr std::uint32_t flow = 8;
inline constexpr std::uint32_t driver = 9;
inline constexpr std::uint32_t trip = 10;

}  // namespace lodbench::traffic::draw
