#include "runners/microbench/crowd/scenes.hpp"

#include <fmt/format.h>

#include <numbers>

#include "core/support/random.hpp"

namespace lodbench::microbench {
namespace {

using lod::Float3;
constexpr float turn = 2 * std::numbers::pi_v<float>;

float draw(int agent, std::uint32_t purpose) {
  return static_cast<float>(to_unit_interval(random_bits(1, static_cast<std::uint32_t>(agent), purpose, 0)));
}

Float3 jitter(int agent) {
  return {0.2F * draw(agent, 0) - 0.1F, 0.2F * draw(agent, 1) - 0.1F, 0};
}

Float3 heading(float angle) {
  return {std::cos(angle), std::sin(angle), 0};
}

lod::Obstacle square(float x, float y, float half) {
  return {{{x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}}};
}

CrowdScene lattice(std::string name, int agents, int steps, bool has_blocks) {
  CrowdScene scene{.name = std::move(name), .steps = steps, .has_goals = false};
  const auto side = static_cast<int>(std::ceil(std::sqrt(has_blocks ? agents * 9 / 8 : agents)));
  for (int i = 0; std::ssize(scene.starts) < agents; ++i) {
    const int column = i % side;
    const int row = i / side;
    const Float3 place{5 * static_cast<float>(column), 5 * static_cast<float>(row), 0};
    if (has_blocks && column % 6 == 0 && row % 6 == 0)
      scene.obstacles.push_back(square(place.x + 2.5F, place.y + 2.5F, 5));
    if (has_blocks && column % 6 < 2 && row % 6 < 2) continue;
    scene.starts.push_back(place + jitter(i));
    scene.targets.push_back(heading(turn * draw(i, 2)));
  }
  return scene;
}

}  // namespace

Float3 CrowdScene::preferred_velocity(std::size_t agent, Float3 position) const {
  if (!has_goals) return targets[agent];
  const Float3 way = targets[agent] - position;
  return (1 / std::max(length(way), 1.0F)) * way;
}

CrowdScene ring(int agents) {
  CrowdScene scene{.name = fmt::format("ring of {}", agents), .steps = 10 * agents};
  const auto count = static_cast<float>(agents);
  for (int i = 0; i < agents; ++i) {
    const Float3 spoke = 0.8F * count * heading(turn * static_cast<float>(i) / count);
    scene.starts.push_back(spoke + jitter(i));
    scene.targets.push_back(-1 * spoke);
  }
  return scene;
}

CrowdScene sphere(int agents) {
  constexpr float radius = 100;
  CrowdScene scene{.name = fmt::format("sphere of {}", agents), .steps = 1200};
  for (int i = 0; i < agents; ++i) {
    const float z = 1 - static_cast<float>(2 * i + 1) / static_cast<float>(agents);
    const Float3 across = std::sqrt(1 - z * z) * heading(turn * std::numbers::phi_v<float> * static_cast<float>(i));
    const Float3 spoke = radius * Float3{across.x, across.y, z};
    scene.starts.push_back(spoke + jitter(i));
    scene.targets.push_back(-1 * spoke);
  }
  return scene;
}

CrowdScene four_blocks() {
  CrowdScene scene{.name = "100 among four blocks",
                   .steps = 4000,
                   .settings = {.radius = 2, .horizon_s = 5, .obstacle_horizon_s = 5}};
  for (const lod::Float2 sign : {lod::Float2{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
    scene.obstacles.push_back(square(25 * sign.x, 25 * sign.y, 15));
    for (int i = 0; i < 25; ++i) {
      const int row = i / 5;
      const Float3 start{sign.x * static_cast<float>(55 + 10 * (i % 5)), sign.y * static_cast<float>(55 + 10 * row), 0};
      scene.starts.push_back(start + jitter(static_cast<int>(scene.starts.size())));
      scene.targets.push_back(lod::on_ground(-75 * sign));
    }
  }
  return scene;
}

CrowdScene field(int agents, int steps) {
  return lattice(fmt::format("field of {}", agents), agents, steps, false);
}

CrowdScene field_with_blocks(int agents, int steps) {
  return lattice(fmt::format("field of {} among blocks", agents), agents, steps, true);
}

}  // namespace lodbench::microbench
