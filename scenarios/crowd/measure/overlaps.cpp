#include "scenarios/crowd/measure/overlaps.hpp"

#include <algorithm>
#include <utility>

namespace lodbench::crowd {
namespace {

constexpr std::uint32_t none = ~0U;
constexpr float least_depth_share = 0.01F;

}  // namespace

OverlapFinder::OverlapFinder(const Layout& layout) : layout_(layout) {
  for (const Kind& kind : layout.kinds) largest_diameter_ = std::max(largest_diameter_, 2 * kind.settings.radius);
  for (int i = 14; i < (layout.has_height ? 27 : 18); ++i)
    steps_.push_back(cell_step(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1));
}

void OverlapFinder::test_against_chain(std::span<const Body> bodies, std::uint32_t body, std::uint32_t other,
                                       const std::function<void(const Overlap&)>& report) const {
  for (; other != none; other = next_in_cell_[other]) {
    const lod::Float3 offset = bodies[other].position - bodies[body].position;
    if (dot(offset, offset) >= largest_diameter_ * largest_diameter_) continue;
    const lod::AgentSettings& own = layout_.kind_of(bodies[body].member).settings;
    const lod::AgentSettings& theirs = layout_.kind_of(bodies[other].member).settings;
    const float depth_m = own.radius + theirs.radius - length(offset);
    const bool should_avoid = ((own.avoids & theirs.layers) | (theirs.avoids & own.layers)) != 0;
    if (should_avoid && depth_m > least_depth_share * std::min(own.radius, theirs.radius))
      report({body, other, depth_m});
  }
}

void OverlapFinder::find(std::span<const Body> bodies, const std::function<void(const Overlap&)>& report) {
  cells_.reset(bodies.size());
  first_in_cell_.assign(bodies.size(), none);
  next_in_cell_.resize(bodies.size());
  // Cells twice as wide as they must be hold more pairs, but take fewer look-ups.
  const float per_cell_size = 1 / (2 * largest_diameter_);
  for (std::uint32_t body = 0; body < bodies.size(); ++body)
    next_in_cell_[body] =
        std::exchange(first_in_cell_[cells_.add(cell_at(bodies[body].position, per_cell_size))], body);

  for (std::size_t cell = 0; cell < cells_.keys().size(); ++cell) {
    for (std::uint32_t body = first_in_cell_[cell]; body != none; body = next_in_cell_[body])
      test_against_chain(bodies, body, next_in_cell_[body], report);
    for (const CellKey step : steps_) {
      const std::optional<std::uint32_t> beside = cells_.find(cells_.keys()[cell] + step);
      for (std::uint32_t body = first_in_cell_[cell]; beside && body != none; body = next_in_cell_[body])
        test_against_chain(bodies, body, first_in_cell_[*beside], report);
    }
  }
}

}  // namespace lodbench::crowd
