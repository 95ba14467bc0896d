#include "lodbench/obstacles.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

#include "core/src/navigation/flat_tree.hpp"
#include "core/src/navigation/segments.hpp"

namespace lodbench::lod {
namespace {

constexpr std::uint32_t leaf_edges = 4;

bool boxes_touch(Float2 low, Float2 high, Float2 other_low, Float2 other_high) {
  return low.x <= other_high.x && other_low.x <= high.x && low.y <= other_high.y && other_low.y <= high.y;
}

/// Two edges in a row share a point, and cross only by doubling back.
bool doubles_back(const ObstacleMap::Edge& first, const ObstacleMap::Edge& second) {
  return side_of(first.from, first.to, second.to) == 0 && dot(first.to - first.from, second.to - second.from) < 0;
}

bool crosses_ray_to_the_right(const ObstacleMap::Edge& edge, Float2 point) {
  const bool rises = edge.to.y > point.y;
  return rises != (edge.from.y > point.y) && (side_of(edge.from, edge.to, point) > 0) == rises;
}

}  // namespace

template <typename Enters, typename Visit>
void ObstacleMap::walk(const Enters& enters, const Visit& visit) const {
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    if (!enters(node.low, node.high)) {
      assert(node.after_subtree > index);
      index = node.after_subtree;
      continue;
    }
    for (std::uint32_t i = 0; i < node.count; ++i) visit(edges_[order_[node.first + i]]);
    ++index;
  }
}

ObstacleMap::ObstacleMap(std::span<const Obstacle> obstacles) {
  for (const Obstacle& obstacle : obstacles) add_edges(obstacle);
  build_tree();
  drop_crossed_polygons();
  for (std::uint32_t obstacle = 0; obstacle < obstacle_count() && !first_enclosure_; ++obstacle) {
    if (is_enclosure_[obstacle] && !edges_of(obstacle).empty()) first_enclosure_ = obstacle;
  }
}

void ObstacleMap::add_edges(const Obstacle& obstacle) {
  const auto index = static_cast<std::uint32_t>(obstacle_count());
  is_enclosure_.push_back(obstacle.is_enclosure);
  heights_.push_back({obstacle.low_z, obstacle.high_z});
  has_heights_ |= obstacle.low_z != Obstacle().low_z || obstacle.high_z != Obstacle().high_z;
  std::vector<Float2> points = obstacle.points;
  if (!std::ranges::all_of(points, [](Float2 point) { return is_finite(point); })) {
    faults_.push_back({ObstacleFault::Kind::not_finite, index, {}});
    return;
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  if (points.size() < (obstacle.is_enclosure ? 3U : 2U)) {
    faults_.push_back({ObstacleFault::Kind::too_few_points, index, {}});
    return;
  }

  if (obstacle.is_one_sided && points.size() == 2) {
    edges_.push_back({points[0], points[1], index});
    return;
  }

  double twice_area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) twice_area += side_of(points[0], points[i - 1], points[i]);
  if ((twice_area < 0) != obstacle.is_enclosure) std::ranges::reverse(points);
  for (std::size_t i = 0; i < points.size(); ++i) edges_.push_back({points[i], points[(i + 1) % points.size()], index});
}

void ObstacleMap::build_tree() {
  order_.resize(edges_.size());
  std::iota(order_.begin(), order_.end(), 0);
  nodes_.clear();
  if (!edges_.empty()) build_subtree(0, static_cast<std::uint32_t>(edges_.size()));
}

void ObstacleMap::build_subtree(std::uint32_t first, std::uint32_t count) {
  assert(count > 0 && first + count <= order_.size());
  const std::span<std::uint32_t> members(order_.data() + first, count);
  Node node{edges_[members[0]].from, edges_[members[0]].from, first, count <= leaf_edges ? count : 0, 0};
  for (const std::uint32_t member : members) {
    node.low = lowest(node.low, lowest(edges_[member].from, edges_[member].to));
    node.high = highest(node.high, highest(edges_[member].from, edges_[member].to));
  }
  setup_work_ += count;
  const std::size_t index = nodes_.size();
  nodes_.push_back(node);
  if (count > leaf_edges) {
    const bool is_wide = node.high.x - node.low.x >= node.high.y - node.low.y;
    std::ranges::nth_element(members, members.begin() + count / 2, {}, [&](std::uint32_t member) {
      const Float2 twice_middle = edges_[member].from + edges_[member].to;
      return is_wide ? twice_middle.x : twice_middle.y;
    });
    build_subtree(first, count / 2);
    build_subtree(first + count / 2, count - count / 2);
  }
  nodes_[index].after_subtree = static_cast<std::uint32_t>(nodes_.size());
}

void ObstacleMap::drop_crossed_polygons() {
  std::vector<bool> is_crossed(obstacle_count());
  std::vector<const Edge*> near;
  for (const Edge& edge : edges_) {
    const std::span<const Edge> ring = edges_of(edge.obstacle);
    if (ring.size() <= 2 || is_crossed[edge.obstacle]) continue;
    const auto after = [&ring](const Edge* one) { return one == &ring.back() ? ring.data() : one + 1; };
    std::optional<float> first_share;
    if (doubles_back(edge, *after(&edge))) first_share = 1;
    edges_near(lowest(edge.from, edge.to), highest(edge.from, edge.to), near);
    setup_work_ += near.size();
    for (const Edge* other : near) {
      if (other->obstacle != edge.obstacle || other == &edge || other == after(&edge) || after(other) == &edge)
        continue;
      if (const auto share = meeting(edge.from, edge.to, other->from, other->to))
        first_share = std::min(*share, first_share.value_or(1));
    }
    if (!first_share) continue;
    is_crossed[edge.obstacle] = true;
    faults_.push_back(
        {ObstacleFault::Kind::crosses_itself, edge.obstacle, edge.from + *first_share * (edge.to - edge.from)});
  }
  if (std::erase_if(edges_, [&](const Edge& edge) { return is_crossed[edge.obstacle]; }) > 0) build_tree();
  std::ranges::sort(faults_, {}, &ObstacleFault::obstacle);
}

std::span<const ObstacleMap::Edge> ObstacleMap::edges_of(std::size_t obstacle) const {
  return std::ranges::equal_range(edges_, obstacle, {}, [](const Edge& edge) { return std::size_t{edge.obstacle}; });
}

void ObstacleMap::edges_near(Float2 low, Float2 high, std::vector<const Edge*>& found) const {
  found.clear();
  const auto touches = [low, high](Float2 box_low, Float2 box_high) {
    return boxes_touch(low, high, box_low, box_high);
  };
  walk(touches, [&](const Edge& edge) {
    if (touches(lowest(edge.from, edge.to), highest(edge.from, edge.to))) found.push_back(&edge);
  });
}

std::optional<std::uint32_t> ObstacleMap::first_in_the_way(Float2 from, Float2 to, float clearance) const {
  assert(!(clearance < 0));
  const Float2 along = to - from;
  const float length_sq = dot(along, along);
  const float size = std::sqrt(length_sq);
  const float half_width = clearance * size;
  // A little more than the clearance, so that rounding cannot hide an edge that the line only just meets.
  const float slack = clearance + 1e-5F * (std::abs(from.x) + std::abs(from.y) + size);
  const Float2 margin{slack, slack};
  std::optional<std::uint32_t> first;
  float first_share = 1;

  const auto enters = [&](Float2 low, Float2 high) {
    const Float2 end = from + first_share * along;
    const Float2 half = 0.5F * (high - low) + margin;
    return boxes_touch(lowest(from, end) - margin, highest(from, end) + margin, low, high) &&
           std::abs(cross(along, 0.5F * (low + high) - from)) <=
               std::abs(along.x) * half.y + std::abs(along.y) * half.x;
  };
  walk(enters, [&](const Edge& edge) {
    // Most edges lie well to one side of the line, which is cheaper to see than where they meet it.
    const float first_side = cross(along, edge.from - from);
    const float second_side = cross(along, edge.to - from);
    const float rounding = 1e-5F * size * (std::abs(edge.to.x - edge.from.x) + std::abs(edge.to.y - edge.from.y));
    if (std::max(std::min(first_side, second_side), -std::max(first_side, second_side)) > slack * size + rounding)
      return;
    std::optional<float> share = meeting(from, to, edge.from, edge.to);
    const float reach = dot(edge.from - from, along);
    if (reach > 0 && reach < length_sq && std::abs(first_side) < half_width)
      share = std::min(share.value_or(1), reach / length_sq);
    if (!share || *share > first_share || (first && *share == first_share && edge.obstacle > *first)) return;
    first = edge.obstacle;
    first_share = *share;
  });
  return first;
}

float ObstacleMap::distance_to_edge(Float2 point, float limit) const {
  const auto enters = [&](Float2 low, Float2 high) {
    return boxes_touch(point - Float2{limit, limit}, point + Float2{limit, limit}, low, high);
  };
  walk(enters, [&](const Edge& edge) {
    limit = std::min(limit, length(nearest_to_origin(edge.from - point, edge.to - point)));
  });
  return limit;
}

std::optional<std::uint32_t> ObstacleMap::obstacle_at(Float2 point) const {
  // A ray leaves a polygon once more than it enters it only if it starts inside.
  std::vector<std::uint32_t> crossed;
  const Float2 far{std::numeric_limits<float>::max(), point.y};
  walk([&](Float2 low, Float2 high) { return boxes_touch(point, far, low, high); },
       [&](const Edge& edge) {
         if (crosses_ray_to_the_right(edge, point)) crossed.push_back(edge.obstacle);
       });
  std::ranges::sort(crossed);
  bool is_enclosed = false;
  for (auto first = crossed.begin(); first != crossed.end();) {
    const auto last = std::upper_bound(first, crossed.end(), *first);
    const bool is_inside = (last - first) % 2 == 1 && edges_of(*first).size() > 2;
    if (is_inside && !is_enclosure_[*first]) return *first;
    is_enclosed |= is_inside;
    first = last;
  }
  return is_enclosed ? std::nullopt : first_enclosure_;
}

bool ObstacleMap::validate() const {
  if (heights_.size() != obstacle_count() || !std::ranges::is_sorted(edges_, {}, &Edge::obstacle)) return false;
  for (const Edge& edge : edges_) {
    const std::span<const Edge> ring = edges_of(edge.obstacle);
    const Edge& next = &edge == &ring.back() ? ring.front() : *std::next(&edge);
    const bool is_joined = ring.size() == 1 || edge.to == next.from;
    if (edge.obstacle >= obstacle_count() || edge.from == edge.to || !is_joined) return false;
  }
  std::vector<bool> is_listed(edges_.size());
  for (const std::uint32_t edge : order_) {
    if (edge >= edges_.size() || is_listed[edge]) return false;
    is_listed[edge] = true;
  }
  const auto holds = [this](const Node& node, std::size_t item) {
    const Edge& edge = edges_[order_[item]];
    return boxes_touch(node.low, node.high, edge.from, edge.from) && boxes_touch(node.low, node.high, edge.to, edge.to);
  };
  return order_.size() == edges_.size() && is_sound_flat_tree(std::span(nodes_), edges_.size(), holds);
}

}  // namespace lodbench::lod
