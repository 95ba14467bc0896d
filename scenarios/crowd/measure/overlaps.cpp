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
  std::set<float, std::greater<>> all;
  for (const Kind& kind : layout.kinds) all.insert(2 * kind.settings.radius);
  for (const float diameter : all) {
    if (diameters_.empty() || 4 * diameter < *diameters_.begin()) diameters_.insert(diameter);
  }
  for (const Kind& kind : layout.kinds) classes_.push_back(*diameters_.lower_bound(2 * kind.settings.radius));
}

std::uint32_t OverlapFinder::cell_at(lod::Float3 position) const {
  const auto index = [per_size = 1 / diameter_](float along) {
    return static_cast<std::uint32_t>(cell_index(along, per_size));
  };
  return (index(position.x) + row_ * (index(position.y) + row_ * index(position.z))) & (cells_ - 1);
}

void OverlapFinder::sort_into_cells(std::span<const Body> bodies, float diameter) {
  diameter_ = diameter;
  cells_ = std::bit_ceil(2 * static_cast<std::uint32_t>(bodies.size()) + 1024);
  // With 3 in its lowest bits, neither a row nor a diagonal of agents comes back to the same cells soon.
  row_ = (1U << static_cast<std::uint32_t>(std::countr_zero(cells_) / (layout_.has_height ? 3 : 2))) + 3;

  starts_.assign(cells_ + 2, 0);
  unsorted_.clear();
  for (std::uint32_t body = 0; body < bodies.size(); ++body) {
    if (diameters_.size() > 1 && class_of(bodies[body]) != diameter) continue;
    unsorted_.push_back({center_of(bodies[body]), body, cell_at(center_of(bodies[body]))});
    ++starts_[unsorted_.back().cell + 2];
  }
  for (std::size_t cell = 2; cell < starts_.size(); ++cell) starts_[cell] += starts_[cell - 1];
  sorted_.resize(unsorted_.size());
  for (const Placed& placed : unsorted_) sorted_[starts_[placed.cell + 1]++] = placed;
}

void OverlapFinder::test(std::span<const Body> bodies, std::uint32_t first, std::uint32_t second,
                         const Report& report) const {
  const lod::AgentSettings& own = layout_.kind_of(bodies[first].member).settings;
  const lod::AgentSettings& theirs = layout_.kind_of(bodies[second].member).settings;
  const float depth_m = own.radius + theirs.radius - length(center_of(bodies[second]) - center_of(bodies[first]));
  if (layout_.level && std::abs(bodies[second].position.z - bodies[first].position.z) > layout_.level->floor_gap_m())
    return;
  const bool should_avoid = ((own.avoids & theirs.layers) | (theirs.avoids & own.layers)) != 0;
  if (should_avoid && depth_m > least_depth_share * std::min(own.radius, theirs.radius))
    report({first, second, depth_m});
}

inline void OverlapFinder::test_run(std::span<const Body> bodies, std::uint32_t body, std::uint32_t first,
                                    std::uint32_t end_cell, const Report& report) const {
  const auto test_places = [&, own = center_of(bodies[body])](std::uint32_t from, std::uint32_t end) {
    for (std::uint32_t other = from; other < end; ++other) {
      const lod::Float3 offset = sorted_[other].position - own;
      if (dot(offset, offset) < diameter_ * diameter_) test(bodies, body, sorted_[other].body, report);
    }
  };
  test_places(first, starts_[std::min(end_cell, cells_)]);
  if (end_cell > cells_) test_places(0, starts_[end_cell - cells_]);
}

void OverlapFinder::find(std::span<const Body> bodies, const Report& report) {
  find_in_place(bodies, report);
  if (layout_.loop_m > 0) find_across_ends(bodies, report);
}

void OverlapFinder::find_across_ends(std::span<const Body> bodies, const Report& report) {
  const float reach = std::min(*diameters_.rbegin(), layout_.loop_m / 2);
  std::vector<Body> near;
  std::vector<std::uint32_t> places;
  for (std::uint32_t body = 0; body < bodies.size(); ++body) {
    const float x = bodies[body].position.x;
    if (x >= reach && x <= layout_.loop_m - reach) continue;
    near.push_back(bodies[body]);
    places.push_back(body);
    if (x >= reach) near.back().position.x -= layout_.loop_m;
  }
  find_in_place(near, [&](const Overlap& overlap) {
    const auto is_at_start = [&](std::uint32_t body) { return bodies[places[body]].position.x < reach; };
    if (is_at_start(overlap.first) != is_at_start(overlap.second))
      report({places[overlap.first], places[overlap.second], overlap.depth_m});
  });
}

void OverlapFinder::find_in_place(std::span<const Body> bodies, const Report& report) {
  for (const float diameter : diameters_) {
    sort_into_cells(bodies, diameter);
    const auto test_row = [&](std::uint32_t body, std::uint32_t middle_cell) {
      const std::uint32_t cell = (middle_cell - 1) & (cells_ - 1);
      test_run(bodies, body, starts_[cell], cell + 3, report);
    };
    // To the rows that touch a cell and come after its own. Only the first is on the ground.
    const std::array<std::uint32_t, 4> steps{row_, row_ * (row_ - 1), row_ * row_, row_ * (row_ + 1)};
    const auto later_rows = std::span(steps).first(layout_.has_height ? 4 : 1);
    for (std::uint32_t place = 0; place < sorted_.size(); ++place) {
      const Placed own = sorted_[place];
      test_run(bodies, own.body, place + 1, own.cell + 2, report);
      for (const std::uint32_t step : later_rows) test_row(own.body, own.cell + step);
    }
    for (std::uint32_t body = 0; diameter > *diameters_.begin() && body < bodies.size(); ++body) {
      if (class_of(bodies[body]) >= diameter) continue;
      const std::uint32_t cell = cell_at(center_of(bodies[body]));
      test_row(body, cell);
      for (const std::uint32_t step : later_rows) {
        test_row(body, cell + step);
        test_row(body, cell - step);
      }
    }
  }
}

}  // namespace lodbench::crowd
