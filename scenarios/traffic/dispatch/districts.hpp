// Cuts a city into strips that threads can work on side by side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

/// A junction's work touches itself and the junctions that its roads lead to. The districts are put into shifts, so
/// that no two in one shift touch the same junction. A maze needs two shifts.
struct Districts {
  /// The junctions from `order[first]` up to, but not including, `order[end]`.
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  /// `count` is at least 1.
  Districts(const City& city, std::uint32_t count);

  /// One for a small city. In a large one the strips are wide enough that few junctions lie on a border.
  static std::uint32_t usual_count(const City& city);

  [[nodiscard]] std::span<const std::uint32_t> lanes_from(std::uint32_t junction) const {
    return std::span(exits).subspan(first_exits[junction], first_exits[junction + 1] - first_exits[junction]);
  }

  /// The junctions, district by district, and within each by number.
  std::vector<std::uint32_t> order;
  /// By junction, its index in `order`.
  std::vector<std::uint32_t> places;
  /// By district.
  std::vector<Range> ranges;
  /// The districts of each shift.
  std::vector<std::vector<std::uint32_t>> shifts;
  /// The lanes, by the junction that they start from; and where each junction's begin, with one more entry for the end.
  std::vector<std::uint32_t> exits;
  std::vector<std::uint32_t> first_exits;
};

}  // namespace lodbench::traffic
