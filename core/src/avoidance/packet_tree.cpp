#include "core/src/avoidance/packet_tree.hpp"

#include <algorithm>

namespace lodbench::lod {
namespace {

/// Its square still fits in a float.
constexpr float far = 1e18F;

Points all_at(float value) {
  Points points{};
  for (Column* column : {&points.x, &points.y, &points.z}) column->fill(value);
  return points;
}

/// Halving the column, not running along it, lets the compiler use vectors.
template <typename Pick>
float extreme(const Column& column, const Pick& pick) {
  std::array<float, 4> quarter{};
  for (std::size_t i = 0; i < 4; ++i)
    quarter[i] = pick(pick(column[i], column[i + 4]), pick(column[i + 8], column[i + 12]));
  return pick(pick(quarter[0], quarter[2]), pick(quarter[1], quarter[3]));
}

float least(const Column& column) {
  return extreme(column, [](float a, float b) { return a < b ? a : b; });
}

float most(const Column& column) {
  return extreme(column, [](float a, float b) { return a > b ? a : b; });
}

void fit(std::vector<Boxes>& level, std::uint32_t child, const Points& low, const Points& high, bool has_height) {
  Boxes& node = level[child / packet_size];
  const std::uint32_t box = child % packet_size;
  node.low.x[box] = least(low.x);
  node.low.y[box] = least(low.y);
  node.low.z[box] = has_height ? least(low.z) : 0;
  node.high.x[box] = most(high.x);
  node.high.y[box] = most(high.y);
  node.high.z[box] = has_height ? most(high.z) : 0;
}

}  // namespace

void PacketTree::resize(std::uint32_t agents) {
  packets_ = (agents + packet_size - 1) / packet_size;
  points_.resize(packets_);
  std::uint32_t nodes = packets_;
  for (top_ = 0;; ++top_) {
    nodes = std::max(1U, (nodes + packet_size - 1) / packet_size);
    levels_[top_].resize(nodes);
    levels_[top_].back() = {all_at(far), all_at(-far)};
    if (nodes == 1) return;
  }
}

void PacketTree::fit_packets(const Agents& agents, std::uint32_t first, std::uint32_t last, bool has_height) {
  for (std::uint32_t packet = first; packet < last; ++packet) {
    Points& points = points_[packet];
    const Slot start = packet * packet_size;
    const Motion* motions = &agents.motions[start];
    for (std::size_t i = 0; i < packet_size; ++i) {
      points.x[i] = motions[i].position.x;
      points.y[i] = motions[i].position.y;
    }
    for (std::size_t i = 0; has_height && i < packet_size; ++i) points.z[i] = agents.heights[start + i].z;

    const std::uint32_t members = std::min(packet_size, agents.count - start);
    for (std::size_t i = members; i < packet_size; ++i) {
      for (Column* column : {&points.x, &points.y, &points.z}) (*column)[i] = (*column)[0];
    }
    fit(levels_[0], packet, points, points, has_height);
    for (std::size_t i = members; i < packet_size; ++i) points.x[i] = far;
  }
}

float PacketTree::fit_branches() {
  for (std::size_t level = 1; level <= top_; ++level) {
    for (std::uint32_t child = 0; child < levels_[level - 1].size(); ++child)
      fit(levels_[level], child, levels_[level - 1][child].low, levels_[level - 1][child].high, true);
  }
  Column sides{};
  for (const auto& [low, high] : levels_[0]) {
    for (std::size_t i = 0; i < packet_size; ++i) {
      const float sum = (high.x[i] - low.x[i]) + (high.y[i] - low.y[i]) + (high.z[i] - low.z[i]);
      sides[i] += sum > 0 ? sum : 0;
    }
  }
  float total = 0;
  for (const float sum : sides) total += sum;
  return total / static_cast<float>(std::max(packets_, 1U));
}

}  // namespace lodbench::lod
