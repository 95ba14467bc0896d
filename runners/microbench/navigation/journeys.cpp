#include "runners/microbench/navigation/journeys.hpp"

#include <algorithm>
#include <numeric>

#include "core/support/random.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::microbench {
namespace {

using navigation::Float3;

bool are_within(Float3 a, Float3 b, float distance) {
  return dot((a - b).xy(), (a - b).xy()) < distance * distance && std::abs(a.z - b.z) < 1.5F;
}

}  // namespace

std::vector<Journey> draw_journeys(const navigation::NavMesh& mesh, std::size_t count, std::uint64_t seed) {
  std::vector<float> areas(mesh.polygons().size());
  for (const navigation::Polygon& polygon : mesh.polygons()) areas[polygon.island] += polygon.area_m2;
  const auto island = static_cast<std::uint32_t>(std::ranges::max_element(areas) - areas.begin());
  std::uint64_t draws = 0;
  const auto share = [&] { return to_unit_interval(random_bits(seed, 0, 0, draws++)); };
  const auto point = [&] {
    double left_m2 = share() * areas[island];
    std::uint32_t polygon = island;
    for (std::uint32_t i = island; i < mesh.polygons().size() && left_m2 >= 0; ++i) {
      if (mesh.polygons()[i].island != island) continue;
      polygon = i;
      left_m2 -= mesh.polygons()[i].area_m2;
    }
    const std::array shares{static_cast<float>(share()), static_cast<float>(share())};
    return mesh.spread_over(polygon, {shares[0], shares[1]}).point;
  };

  std::vector<Journey> journeys;
  for (std::size_t tries = 0; journeys.size() < count && tries < 100 * count; ++tries) {
    const Journey journey{point(), point()};
    const auto is_near = [&](const Journey& other) {
      return are_within(journey.start, other.start, 2.1F * walker_radius_m);
    };
    if (std::ranges::none_of(journeys, is_near)) journeys.push_back(journey);
  }
  return journeys;
}

Walk::Walk(std::unique_ptr<Walkers> walkers, std::span<const Journey> journeys)
    : walkers_(std::move(walkers)), journeys_(journeys), present_(journeys.size()) {
  std::iota(present_.begin(), present_.end(), 0);
  const double start_s = runner::thread_cpu_s();
  walkers_->set_out(journeys);
  cpu_s_ = runner::thread_cpu_s() - start_s;
}

void Walk::walk_a_second() {
  for (int step = 0; step < std::lround(1 / walk_step_s) && !present_.empty(); ++step) {
    const double start_s = runner::thread_cpu_s();
    walkers_->step();
    cpu_s_ += runner::thread_cpu_s() - start_s;
    agent_steps_ += static_cast<double>(present_.size());
    std::erase_if(present_, [&](std::size_t agent) {
      const bool has_arrived = length(walkers_->position(agent) - journeys_[agent].goal) <= 1;
      if (has_arrived) walkers_->remove(agent);
      return has_arrived;
    });
  }
  count_overlaps();
}

void Walk::count_overlaps() {
  std::vector<Float3> points(present_.size());
  std::ranges::transform(present_, points.begin(), [&](std::size_t agent) { return walkers_->position(agent); });
  for (const Float3& point : points) {
    const auto overlaps = [&](const Float3& other) {
      return &other != &point && are_within(point, other, 1.5F * walker_radius_m);
    };
    overlapping_ += std::ranges::any_of(points, overlaps) ? 1 : 0;
  }
  looked_at_ += static_cast<double>(points.size());
}

}  // namespace lodbench::microbench
