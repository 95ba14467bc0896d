#include "runners/microbench/navigation/walkers.hpp"

#include <DetourCrowd.h>

#include <stdexcept>

#include "lodbench/nav_crowd.hpp"

namespace lodbench::microbench {
namespace {

using navigation::Float3;
using navigation::NavMesh;

constexpr float speed = 3.5F;
constexpr float acceleration = 8;
constexpr float sight_m = 12 * walker_radius_m;

class OurWalkers final : public Walkers {
 public:
  explicit OurWalkers(const NavMesh& mesh) : crowd_(mesh) {}

  void set_out(std::span<const Journey> journeys) override {
    const lod::AgentSettings settings{.radius = walker_radius_m,
                                      .max_speed = speed,
                                      .preferred_speed = speed,
                                      .horizon_s = 2,
                                      .obstacle_horizon_s = 1,
                                      .neighbor_distance = sight_m,
                                      .max_acceleration = acceleration};
    for (const Journey& journey : journeys) {
      agents_.push_back(crowd_.add({journey.start}, settings).value());
      crowd_.set_goal(agents_.back(), journey.goal, 0);
    }
  }
  void step() override { crowd_.step(walk_step_s); }
  [[nodiscard]] Float3 position(std::size_t agent) const override { return crowd_.place(agents_[agent]).point; }
  void remove(std::size_t agent) override { crowd_.remove(agents_[agent]); }

 private:
  navigation::NavCrowd crowd_;
  std::vector<lod::AgentId> agents_;
};

class DetourWalkers final : public Walkers {
 public:
  DetourWalkers(const NavMesh& mesh, DetourQuality quality) : mesh_(mesh), is_high_(quality == DetourQuality::high) {}

  void set_out(std::span<const Journey> journeys) override {
    // It only reads the mesh.
    if (!crowd_->init(static_cast<int>(journeys.size()), walker_radius_m, const_cast<dtNavMesh*>(&mesh_.detour())))
      throw std::runtime_error("DetourCrowd could not be set up");
    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = is_high_ ? 7 : 5;
    avoidance.adaptiveRings = is_high_ ? 3 : 2;
    avoidance.adaptiveDepth = is_high_ ? 3 : 1;
    crowd_->setObstacleAvoidanceParams(0, &avoidance);
    const dtCrowdAgentParams params{.radius = walker_radius_m,
                                    .height = mesh_.agent_height_m(),
                                    .maxAcceleration = acceleration,
                                    .maxSpeed = speed,
                                    .collisionQueryRange = sight_m,
                                    .pathOptimizationRange = 30 * walker_radius_m,
                                    .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                                                   DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
    for (const Journey& journey : journeys) {
      const int agent = crowd_->addAgent(floats(journey.start).data(), &params);
      dtPolyRef polygon = 0;
      std::array<float, 3> goal{};
      crowd_->getNavMeshQuery()->findNearestPoly(floats(journey.goal).data(), crowd_->getQueryHalfExtents(),
                                                 crowd_->getFilter(0), &polygon, goal.data());
      if (!crowd_->requestMoveTarget(agent, polygon, goal.data())) throw std::runtime_error("Detour refused a goal");
    }
  }
  void step() override { crowd_->update(walk_step_s, nullptr); }
  [[nodiscard]] Float3 position(std::size_t agent) const override {
    const float* point = crowd_->getAgent(static_cast<int>(agent))->npos;
    return navigation::from_y_up({point[0], point[1], point[2]});
  }
  void remove(std::size_t agent) override { crowd_->removeAgent(static_cast<int>(agent)); }

 private:
  static std::array<float, 3> floats(Float3 point) {
    const auto [x, y, z] = navigation::to_y_up(point);
    return {x, y, z};
  }

  const NavMesh& mesh_;
  bool is_high_;
  std::unique_ptr<dtCrowd> crowd_ = std::make_unique<dtCrowd>();
};

}  // namespace

std::unique_ptr<Walkers> our_walkers(const NavMesh& mesh) {
  return std::make_unique<OurWalkers>(mesh);
}

std::unique_ptr<Walkers> detour_walkers(const NavMesh& mesh, DetourQuality quality) {
  return std::make_unique<DetourWalkers>(mesh, quality);
}

}  // namespace lodbench::microbench
