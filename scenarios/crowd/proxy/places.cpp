#include "scenarios/crowd/proxy/places.hpp"

#include <cassert>

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;

constexpr float most_squares_along = 512;
constexpr int samples_along_a_side = 4;
/// A sliver of floor counts as this much of its square, as two agents in it are not yet a crowd.
constexpr float least_floor_share = 0.25F;

Box reach_of(const Layout& layout, const Terrain& terrain, float radius) {
  Box box{layout.members[0].start.position, layout.members[0].start.position};
  const auto cover = [&box](Float3 point, float margin_m) {
    box.cover(point - Float3{margin_m, margin_m, 0});
    box.cover(point + Float3{margin_m, margin_m, 0});
  };
  for (const Wall& wall : terrain.walls()) cover(wall.from, 4 * radius);
  for (const Member& member : layout.members) {
    const Kind& kind = layout.kinds[member.kind];
    cover(member.start.position, kind.jitter + radius);
    if (member.has_goal) cover(member.target, layout.level ? 0 : kind.wander_distance);
  }
  return box;
}

}  // namespace

Places::Places(const Layout& layout, const Terrain& terrain, float radius, float side_m) {
  assert(side_m > 0 && !layout.members.empty());
  const Box box = reach_of(layout, terrain, radius);
  const Float2 extent = (box.high - box.low).xy();
  low_ = box.low.xy();
  side_m_ = std::max(side_m, std::max(extent.x, extent.y) / most_squares_along);
  per_side_ = 1 / side_m_;
  columns_ = static_cast<std::uint32_t>(extent.x * per_side_) + 1;
  rows_ = static_cast<std::uint32_t>(extent.y * per_side_) + 1;

  const float spacing_m = side_m_ / samples_along_a_side;
  // Off the middle by a little, so that the samples do not line up with walls at round numbers.
  std::vector<Float3> samples =
      terrain.floor_points(box, low_ + Float2{0.51F * spacing_m, 0.49F * spacing_m}, spacing_m, radius);
  const auto square_of = [this](Float3 point) { return row_of(point.y) * columns_ + column_of(point.x); };
  std::ranges::stable_sort(samples, {}, [&](Float3 point) { return std::pair(square_of(point), point.z); });

  auto next = samples.begin();
  for (std::uint32_t square = 0; square < columns_ * rows_; ++square) {
    const auto end = std::find_if(next, samples.end(), [&](Float3 point) { return square_of(point) != square; });
    const std::uint32_t row = square / columns_;
    const Float2 middle{static_cast<float>(square % columns_) + 0.5F, static_cast<float>(row) + 0.5F};
    firsts_.push_back(size());
    add_square(low_ + side_m_ * middle, {next, end}, terrain.floor_gap_m());
    next = end;
  }
  firsts_.push_back(size());
}

/// The samples are in the order of their heights.
void Places::add_square(Float2 middle, std::span<const Float3> samples, float floor_gap_m) {
  const float square_m2 = side_m_ * side_m_;
  if (samples.empty()) places_.push_back({lod::on_ground(middle), HUGE_VALF, 1 / (least_floor_share * square_m2)});
  while (!samples.empty()) {
    std::size_t count = 1;
    while (count < samples.size() && samples[count].z - samples[count - 1].z < floor_gap_m) ++count;
    const std::span<const Float3> floor = samples.first(count);
    const float share = static_cast<float>(count) / (samples_along_a_side * samples_along_a_side);
    Place place{{middle.x, middle.y, (floor.front().z + floor.back().z) / 2},
                (floor.back().z - floor.front().z) / 2,
                1 / (std::max(share, least_floor_share) * square_m2),
                most_lookouts};
    constexpr std::array<Float2, most_lookouts> corners{{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
    for (std::size_t i = 0; i < most_lookouts; ++i)
      place.lookouts[i] =
          std::ranges::max(floor, {}, [&](Float3 point) { return dot(point.xy() - middle, corners[i]); });
    places_.push_back(place);
    samples = samples.subspan(count);
  }
}

}  // namespace lodbench::crowd
