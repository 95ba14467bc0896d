// The frame loop that all methods share.
#include "core/support/hash.hpp"
#include "core/support/random.hpp"
#include "scenarios/crowd/measure/meter.hpp"
#include "scenarios/crowd/measure/pictures.hpp"

namespace lodbench::crowd {
namespace {

std::unique_ptr<Mover> mover_for(std::string_view method, const Scene& scene, Population& population, Seed seed) {
  if (method == "proxy") return move_by_proxy(scene, population, seed);
  if (method == "update_rate") return move_by_update_rate(scene, population);
  if (method == "density") return move_by_density(scene, population);
  return move_every_frame(scene, population);
}

/// On a level, the seeded paths are drawn here, as they must follow its floors: from one agent's start or goal to
/// another's.
ViewerPlan viewers_for(const Scene& scene, Seed seed) {
  constexpr std::uint32_t purpose = 0x76696577;
  constexpr std::uint64_t most_draws = 1000;
  ViewerPlan plan = scene.viewers;
  if (!scene.layout.level) return plan;
  const std::unique_ptr<Terrain> terrain = level_terrain(scene.layout);
  const std::vector<Member>& members = scene.layout.members;
  for (std::uint32_t viewer = 0; viewer < plan.paths.size(); ++viewer) {
    std::vector<lod::Float3>& path = plan.paths[viewer];
    double left_m = path.empty() ? plan.speed * static_cast<double>(scene.end_frames) * scene.step_s + 1 : 0;
    Way way;
    for (std::uint64_t draw = 0; draw < most_draws && left_m > 0; ++draw) {
      const std::uint64_t bits = random_bits(seed, viewer, purpose, draw);
      const Member& member =
          members[pick_below(static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(members.size()))];
      const lod::Float3 next = member.has_goal && (bits >> 63U) != 0 ? member.target : member.start.position;
      if (path.empty()) path.push_back(next);
      if (!terrain->find_way(path.back(), next, 0, navigation::DoorStates(), way)) continue;
      left_m -= length(next - path.back());
      path.insert(path.end(), way.points.begin() + 1, way.points.end());
    }
  }
  return plan;
}

class CrowdSimulation final : public Simulation {
 public:
  CrowdSimulation(const Scene& scene, std::string_view method, Seed seed)
      : scene_(scene),
        population_(scene, seed, method != "scalar", method != "density" && method != "no_avoidance"),
        viewer_plan_(viewers_for(scene, seed)),
        viewers_(viewer_plan_, scene.layout.obstacles, seed, static_cast<double>(scene.end_frames) * scene.step_s),
        mover_(mover_for(method, scene, population_, seed)),
        meter_(std::in_place, scene, population_),
        needs_viewers_(method == "update_rate" || method == "proxy") {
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
      const lod::StepWork work = mover_->advance({frames_done_, viewers_.all(), parallel_for});
      if (++frames_done_ > scene_.warmup_frames) {
        work_ += work;
      } else {
        searched_in_warmup_ = population_.search_work();
        proxy_in_warmup_ = mover_->proxy_work();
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
    const ProxyWork proxy = mover_->proxy_work();
    metrics.set("sight_tests",
                population_.search_work() - searched_in_warmup_ + proxy.sight_tests - proxy_in_warmup_.sight_tests);
    metrics.set("proxy_events", proxy.legs - proxy_in_warmup_.legs);
    metrics.set("handovers", proxy.handovers - proxy_in_warmup_.handovers);
    return metrics;
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    for (std::uint32_t member = 0; member < population_.size(); ++member) {
      if (!population_.is_present(member)) continue;
      const auto [position, velocity] = mover_->state(member);
      hash.add(member, position.x, position.y, position.z, velocity.x, velocity.y, velocity.z,
               population_.arrival_frame(member));
    }
    return hash.value();
  }

  [[nodiscard]] Record frame() const override { return frame_of(scene_, population_, *mover_, viewers_.all()); }
  [[nodiscard]] Scenery scenery() const override { return scenery_of(scene_, population_.terrain()); }

 private:
  void change_population() {
    for (const std::uint32_t member : population_.dismiss()) mover_->on_removed(member);
    if (population_.move_doors(frames_done_)) mover_->on_doors_moved();
    for (const std::uint32_t member : population_.admit(frames_done_)) mover_->on_added(member);
  }

  const Scene& scene_;
  Population population_;
  ViewerPlan viewer_plan_;
  Viewers viewers_;
  std::unique_ptr<Mover> mover_;
  std::optional<Meter> meter_;
  bool needs_viewers_;
  std::uint64_t frames_done_ = 0;
  lod::StepWork work_;
  std::uint64_t searched_in_warmup_ = 0;
  ProxyWork proxy_in_warmup_;
};

}  // namespace

std::unique_ptr<Simulation> start_simulation(const Scene& scene, std::string_view method, Seed seed) {
  return std::make_unique<CrowdSimulation>(scene, method, seed);
}

}  // namespace lodbench::crowd
