// Agents decide as often as they matter to the viewers, and coast in between. Coasting spends the skipped time as it
// passes, so that their neighbours avoid them where they really are.
#include <algorithm>

#include "scenarios/crowd/methods/mover.hpp"

namespace lodbench::crowd {
namespace {

lod::RatePolicy policy_of(const Scene& scene) {
  lod::RatePolicy policy = scene.rates;
  if (!scene.layout.obstacles.empty()) policy.occluders = &scene.layout.obstacles;
  return policy;
}

class UpdateRate final : public Mover {
 public:
  UpdateRate(const Scene& scene, Population& population)
      : Mover(scene, population), schedule_(policy_of(scene)), largest_radius_(scene.layout.largest_radius()) {}

  lod::StepWork advance(const Frame& frame) override {
    lod::Crowd& crowd = walkers_.crowd();
    for (const std::uint32_t member : schedule_.begin_frame(scene_.step_s)) review(member, frame);
    // Farther agents can wait for their turn to learn that their level has risen.
    near_.clear();
    for (const lod::Viewer& viewer : frame.viewers) crowd.agents_near(viewer.position, watched_distance(viewer), near_);
    for (const lod::AgentId agent : near_) review(walkers_.member_of(agent), frame);

    const lod::StepWork work = walkers_.step(static_cast<float>(scene_.step_s), false, frame.parallel_for);
    population_.note_arrivals(frame.frames_done + 1);
    return work;
  }

  void on_added(std::uint32_t member) override {
    Mover::on_added(member);
    schedule_.add(member);
  }
  void on_removed(std::uint32_t member) override { schedule_.remove(member); }
  [[nodiscard]] float level(std::uint32_t member) const override { return schedule_.level(member); }

 private:
  [[nodiscard]] float watched_distance(const lod::Viewer& viewer) const {
    const lod::RatePolicy& policy = schedule_.policy();
    const float innermost = policy.rings.empty() ? viewer.range() : policy.rings[0].radius;
    return innermost + policy.margin + largest_radius_;
  }

  void review(std::uint32_t member, const Frame& frame) {
    lod::Crowd& crowd = walkers_.crowd();
    const lod::AgentId agent = walkers_.id_of(member);
    const auto [position, velocity] = crowd.state(agent);
    const lod::Subject subject{position, velocity, scene_.layout.kind_of(member).settings.radius};
    const auto update = schedule_.review(member, frame.viewers, subject, crowd.locality(agent));
    if (!update) return;
    walkers_.steer(member, frame.frames_done);
    crowd.wake(agent, static_cast<float>(update->frames_to_next * scene_.step_s));
  }

  lod::UpdateSchedule schedule_;
  float largest_radius_;
  std::vector<lod::AgentId> near_;
};

}  // namespace

std::unique_ptr<Mover> move_by_update_rate(const Scene& scene, Population& population) {
  return std::make_unique<UpdateRate>(scene, population);
}

}  // namespace lodbench::crowd
