#include "scenarios/crowd/measure/overlaps.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "scenarios/crowd/cell_table.hpp"

namespace lodbench::crowd {
namespace {

constexpr float least_depth_share = 0.01F;

}  // namespace

OverlapFinder::OverlapFinder(const Layout& layout) : layout_(layout) {
  for (const Kind& kind : layout.kinds) largest_diameter_ = std::max(largest_diameter_, 2 * kind.settings.radius);
}

void OverlapFinder::sort_into_cells(std::span<const Body> bodies) {
  cells_ = std::bit_ceil(2 * static_cast<std::uint32_t>(bodies.size()) + 1024);
  // With 3 in its lowest bits, neither a row nor a diagonal of agents comes back to the same cells soon.
  row_ = (1U << static_cast<std::uint32_t>(std::countr_zero(cells_) / (layout_.has_height ? 3 : 2))) + 3;

  starts_.assign(cells_ + 2, 0);
  cell_of_.resize(bodies.size());
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    const auto index = [&](float coordinate) {
      return static_cast<std::uint32_t>(cell_index(coordinate, 1 / largest_diameter_));
    };
    const lod::Float3 position = bodies[body].position;
    cell_of_[body] = (index(position.x) + row_ * (index(position.y) + row_ * index(position.z))) & (cells_ - 1);
    ++starts_[cell_of_[body] + 2];
  }
  for (std::size_t cell = 2; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
  sorted_.resize(bodies.size());
  for (std::uint32_t body = 0; body < bodies.size(); ++body)
    sorted_[starts_[cell_of_[body] + 1]++] = {bodies[body].position, body, cell_of_[body]};
}

void OverlapFinder::test(std::span<const Body> bodies, std::uint32_t first, std::uint32_t second,
                         const Report& report) const {
  const lod::AgentSettings& own = layout_.kind_of(bodies[first].member).settings;
  const lod::AgentSettings& theirs = layout_.kind_of(bodies[second].member).settings;
  const float depth_m = own.radius + theirs.radius - length(bodies[second].position - bodies[first].position);
  const bool should_avoid = ((own.avoids & theirs.layers) | (theirs.avoids & own.layers)) != 0;
  if (should_avoid && depth_m > least_depth_share * std::min(own.radius, theirs.radius))
    report({first, second, depth_m});
}

void OverlapFinder::find(std::span<const Body> bodies, const Report& report) {
  sort_into_cells(bodies);
  // The first cells of the runs of three that touch a cell and come after its own run. Only the first is on the ground.
  const std::array<std::uint32_t, 4> runs{row_ - 1, row_ * (row_ - 1) - 1, row_ * row_ - 1, row_ * (row_ + 1) - 1};
  const auto later_runs = std::span(runs).first(layout_.has_height ? 4 : 1);
  const float reach_sq = largest_diameter_ * largest_diameter_;
  for (std::uint32_t place = 0; place < sorted_.size(); ++place) {
    const Placed own = sorted_[place];
    const auto test_places = [&](std::uint32_t first, std::uint32_t end) {
      for (std::uint32_t other = first; other < end; ++other) {
        const lod::Float3 offset = sorted_[other].position - own.position;
        if (dot(offset, offset) < reach_sq) test(bodies, own.body, sorted_[other].body, report);
      }
    };
    const auto test_up_to = [&](std::uint32_t first, std::uint32_t end_cell) {
      test_places(first, starts_[std::min(end_cell, cells_)]);
      if (end_cell > cells_) test_places(0, starts_[end_cell - cells_]);
    };
    test_up_to(place + 1, own.cell + 2);
    for (const std::uint32_t run : later_runs) {
      const std::uint32_t cell = (own.cell + run) & (cells_ - 1);
      test_up_to(starts_[cell], cell + 3);
    }
  }
}

}  // namespace lodbench::crowd
