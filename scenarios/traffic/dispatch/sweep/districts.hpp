// Cuts a city into strips that threads can work on side by side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

/// The junctions from `first` up to, but not including, `end`.
struct JunctionRun {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// A junction's work touches itself and the junctions that its roads lead to. The districts are put into shifts, so
/// that no two in one shift touch the same junction. A maze needs two shifts.
struct Districts {
  /// `count` is at least 1.
  Districts(const City& city, std::uint32_t count);

  /// One for a small city. In a large one the strips are wide enough that few junctions lie on a border.
  static std::uint32_t usual_count(const City& city);

  [[nodiscard]] std::span<const std::uint32_t> lanes_from(std::uint32_t junction) const {
    return std::span(exits).subspan(first_exits[junction], first_exits[junction + 1] - first_exits[junction]);
  }

  /// By district, its junctions in rising order. In a maze most of them form one run.
  std::vector<std::vector<JunctionRun>> runs;
  /// The districts of each shift.
  std::vector<std::vector<std::uint32_t>> shifts;
  /// The lanes, by the junction that they start from; and where each junction's begin, with one more entry for the end.
  std::vector<std::uint32_t> exits;
  std::vector<std::uint32_t> first_exits;
};

}  // namespace lodbench::traffic
