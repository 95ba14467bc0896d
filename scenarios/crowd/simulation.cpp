// The frame loop that all methods share.
#include <algorithm>

#include "core/support/hash.hpp"
#include "scenarios/common/obstacles.hpp"
#include "scenarios/common/points.hpp"
#include "scenarios/crowd/measure/meter.hpp"

namespace lodbench::crowd {
namespace {

std::unique_ptr<Mover> mover_for(std::string_view method, const Scene& scene, Population& population) {
  if (method == "update_rate") return move_by_update_rate(scene, population);
  return method == "density" ? move_by_density(scene, population) : move_every_frame(scene, population);
}

class CrowdSimulation final : public Simulation {
 public:
  CrowdSimulation(const Scene& scene, std::string_view method, Seed seed)
      : scene_(scene),
        viewers_(scene.viewers, scene.layout.obstacles, seed, static_cast<double>(scene.end_frames) * scene.step_s),
        population_(scene, seed, method != "scalar", method != "density" && method != "no_avoidance"),
        mover_(mover_for(method, scene, population_)),
        meter_(std::in_place, scene, population_),
        needs_viewers_(method == "update_rate") {
    change_population();
  }

  void skip_metrics() override {
    if (meter_ && !meter_->keeps_records()) meter_.reset();
  }

  void keep_records(std::string_view table) override {
    if (!meter_) meter_.emplace(scene_, population_);
    meter_->keep_records(table);
  }
  [[nodiscard]] RecordTable records(std::string_view table) const override {
    return meter_ ? meter_->records(table) : RecordTable();
  }

  void advance_to(double time_s, const ParallelFor& parallel_for) override {
    for (const std::uint64_t last = scene_.frames_in(time_s); frames_done_ < last && !finished();) {
      if (meter_ || needs_viewers_) viewers_.move_to(static_cast<double>(frames_done_ + 1) * scene_.step_s);
      const std::uint64_t earlier_sight_tests = population_.sight_tests();
      const lod::StepWork work = mover_->advance({frames_done_, viewers_.all(), parallel_for});
      if (++frames_done_ > scene_.warmup_frames) {
        work_ += work;
        sight_tests_ += population_.sight_tests() - earlier_sight_tests;
      }
      if (meter_) meter_->observe(*mover_, viewers_.all(), frames_done_);
      if (mover_->is_between_steps()) change_population();
    }
  }

  [[nodiscard]] bool finished() const override { return population_.is_done(); }

  [[nodiscard]] Record metrics() const override {
    Record metrics = meter_ ? meter_->metrics() : Record();
    metrics.set("agent_updates", work_.decisions);
    metrics.set("neighbors_avoided", work_.neighbors);
    metrics.set("infeasible_updates", work_.infeasible);
    metrics.set("sight_tests", sight_tests_);
    return metrics;
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    each_present([&](std::uint32_t member, const lod::AgentState& state) {
      const auto [position, velocity] = state;
      hash.add(member, position.x, position.y, position.z, velocity.x, velocity.y, velocity.z,
               population_.arrival_frame(member));
    });
    return hash.value();
  }

  [[nodiscard]] Record frame() const override {
    const bool has_height = scene_.layout.has_height;
    List entities;
    each_present([&](std::uint32_t member, const lod::AgentState& state) {
      const float radius = scene_.layout.kind_of(member).settings.radius;
      entities.emplace_back(
          Record{{"id", member},
                 {"position", point_value(state.position, has_height)},
                 {"velocity", point_value(state.velocity, has_height)},
                 {"radius", decimal_of(radius)},
                 {"arrived", population_.arrival_frame(member) != Population::never},
                 {"level", decimal_of(mover_->level(member))},
                 {"detail", std::clamp(-std::ilogb(std::max(mover_->level(member), 0.01F)), 0, 3)},
                 {"in_view", is_in_view(scene_, viewers_.all(), {state.position, state.velocity, radius})}});
    });
    Record frame;
    frame.append("entities", std::move(entities));
    frame.append("viewers", viewers_.frame(has_height));
    return frame;
  }

  [[nodiscard]] Scenery scenery() const override {
    return {.walls = walls_of(scene_.layout.obstacles),
            .detail_names = {"every frame", "every 2nd", "every 4th", "every 8th or fewer"}};
  }

 private:
  template <typename Visit>
  void each_present(const Visit& visit) const {
    for (std::uint32_t member = 0; member < population_.size(); ++member) {
      if (population_.is_present(member)) visit(member, mover_->state(member));
    }
  }

  void change_population() {
    for (const std::uint32_t member : population_.dismiss()) mover_->on_removed(member);
    for (const std::uint32_t member : population_.admit(frames_done_)) mover_->on_added(member);
  }

  const Scene& scene_;
  Viewers viewers_;
  Population population_;
  std::unique_ptr<Mover> mover_;
  std::optional<Meter> meter_;
  bool needs_viewers_;
  std::uint64_t frames_done_ = 0;
  lod::StepWork work_;
  std::uint64_t sight_tests_ = 0;
};

}  // namespace

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed) {
  return std::make_unique<CrowdSimulation>(scene, method, seed);
}

}  // namespace lodbench::crowd
