#include "scenarios/crowd/measure/lanes.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace lodbench::crowd {

void LaneCount::add(std::span<const Body> bodies) {
  assert(layout_.loop_m > 0);
  by_y_.assign(bodies.begin(), bodies.end());
  std::ranges::sort(by_y_, {}, [](const Body& body) { return body.position.y; });
  const float width_m = 2 * layout_.largest_radius();
  const auto stream_of = [this](const Body& body) { return layout_.members[body.member].target.x < 0 ? 1U : 0U; };
  // Of each stream, the agents before this one that are less than a body's width to its side.
  std::array<double, 2> in_line{};
  auto first = by_y_.begin();
  for (const Body& body : by_y_) {
    for (; body.position.y - first->position.y >= width_m; ++first) in_line[stream_of(*first)] -= 1;
    pairs_ += in_line[0] + in_line[1];
    opposed_pairs_ += in_line[1 - stream_of(body)];
    in_line[stream_of(body)] += 1;
  }
}

}  // namespace lodbench::crowd
