#include <algorithm>
#include <cassert>

#include "lodbench/obstacles.hpp"

namespace lodbench::lod {
namespace {

constexpr std::uint32_t sectors = 128;

/// It rises with the angle, though not evenly.
std::uint32_t sector_of(Float2 direction) {
  const float slope = direction.x / std::max(std::abs(direction.x) + std::abs(direction.y), 1e-30F);
  const float quarters = direction.y >= 0 ? 1 - slope : 3 + slope;
  return static_cast<std::uint32_t>(quarters * (sectors / 4.0F)) % sectors;
}

}  // namespace

void SightLines::stand_at(const ObstacleMap& obstacles, Float2 eye, float range) {
  assert(!(range < 0));
  eye_ = eye;
  obstacles.edges_near(eye - Float2{range, range}, eye + Float2{range, range}, near_);
  // From open space, only the edges that face the eye can be the first in the way.
  const bool is_in_the_open = !obstacles.obstacle_at(eye);
  spans_.clear();
  starts_.assign(sectors + 2, 0);
  for (const ObstacleMap::Edge* edge : near_) {
    Screen screen{edge->to - eye, edge->from - eye};
    if (cross(screen.right, screen.left) < 0 && !is_in_the_open) std::swap(screen.right, screen.left);
    if (!(cross(screen.right, screen.left) > 0)) continue;
    const std::uint32_t first = sector_of(screen.right);
    const Span& span = spans_.emplace_back(Span{screen, first, (sector_of(screen.left) - first) % sectors + 1});
    for (std::uint32_t i = 0; i < span.count; ++i) ++starts_[(first + i) % sectors + 2];
  }
  for (std::size_t sector = 1; sector < starts_.size(); ++sector) starts_[sector] += starts_[sector - 1];
  screens_.resize(starts_.back());
  for (const Span& span : spans_) {
    for (std::uint32_t i = 0; i < span.count; ++i) screens_[starts_[(span.first + i) % sectors + 1]++] = span.screen;
  }
}

bool SightLines::is_hidden(Float2 point) const {
  if (screens_.empty() || !is_finite(point)) return false;
  const Float2 offset = point - eye_;
  const std::uint32_t sector = sector_of(offset);
  assert(starts_[sector] <= starts_[sector + 1] && starts_[sector + 1] <= screens_.size());
  float deepest = -1;
  for (std::uint32_t i = starts_[sector]; i < starts_[sector + 1]; ++i) {
    const auto [right, left] = screens_[i];
    deepest =
        std::max(deepest, std::min({cross(right, offset), cross(offset, left), cross(offset - right, left - right)}));
  }
  return deepest >= 0;
}

}  // namespace lodbench::lod
