// The baselines. Each puts an entity on a ladder of levels by its distance. `distance` has fixed thresholds; the other
// two scale them in each frame to spend what the budgets allow.
#include <limits>

#include "scenarios/market/policy.hpp"

namespace lodbench::market {
namespace {

/// Each rung is the best buy, by the declared terms, at some price of cpu. Below the last, a person does not exist.
constexpr std::array rungs{full_person,
                           Levels{Existence::person, Locomotion::nearest_three, Goals::errands, Rate::every_frame},
                           Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_frame},
                           Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_2nd},
                           Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_4th},
                           Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_8th},
                           Levels{Existence::person, Locomotion::stalls_only, Goals::beeline, Rate::every_8th}};
/// Parked things cost little cpu, so they are kept this many times as far out as people, in all directions.
constexpr float parked_reach = 4;
constexpr int bisections = 14;

class LadderPolicy final : public Policy {
 public:
  LadderPolicy(const Scene& scene, std::string_view method)
      : scene_(scene),
        fills_(method != "distance"),
        behind_factor_(method == "frustum_fill" ? scene.ladder.behind_factor : 1),
        is_listed_(scene.entities()) {
    // The winners of the searches in configs/tuning.
    const float tuned_to_fill = method == "frustum_fill" ? 2 : 1.6F;
    const float spacing = scene.ladder.spacing.value_or(fills_ ? tuned_to_fill : 1.7F);
    float share = 1;
    for (std::size_t rung = rungs.size(); rung-- > 0; share /= spacing) {
      shares_[rung] = share;
      costs_[rung] = cost_of(rungs[rung]);
    }
  }

  void decide(const Situation& now, Decision& decision) override {
    list_candidates(now);
    const float reach_m = fills_ ? affordable_reach(now) : scene_.ladder.reach_m;
    for (const Candidate& one : candidates_) {
      const std::size_t rung = rung_at(one, reach_m);
      Levels levels = absent(one.is_person);
      if (rung < rungs.size()) levels = one.is_person ? rungs[rung] : fullest(false);
      if (levels != now.people.levels(one.entity)) decision.changes.push_back({one.entity, levels});
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> active() const override { return active_; }

 private:
  struct Candidate {
    std::uint32_t entity;
    bool is_person;
    float distance_m;
    std::size_t rung_now;
  };

  [[nodiscard]] static float distance_of(lod::Float3 position, std::span<const lod::Viewer> viewers,
                                         float behind_factor) {
    float nearest_m = std::numeric_limits<float>::infinity();
    for (const lod::Viewer& viewer : viewers) {
      const float distance_m = length(position - viewer.position);
      const bool is_ahead =
          dot(position - viewer.position, viewer.facing) + body_radius_m >= distance_m * viewer.half_angle_cosine;
      nearest_m =
          std::min(nearest_m, is_ahead && distance_m <= viewer.range() ? distance_m : behind_factor * distance_m);
    }
    return std::max(nearest_m, 0.1F);
  }

  /// Everything in range, and all that exists.
  void list_candidates(const Situation& now) {
    for (const std::uint32_t entity : active_) is_listed_[entity] = now.people.levels(entity).exists();
    std::erase_if(active_, [this](std::uint32_t entity) { return !is_listed_[entity]; });
    for (const lod::Viewer& viewer : now.viewers) {
      const float range_m = fills_ ? viewer.range() : std::max(viewer.range(), scene_.ladder.reach_m);
      now.people.grid().each_object_under(viewer.position.xy(), range_m, [&](std::uint32_t entity) {
        if (is_listed_[entity] || length(now.people.positions()[entity] - viewer.position) > range_m) return;
        is_listed_[entity] = true;
        active_.push_back(entity);
      });
    }
    candidates_.clear();
    for (const std::uint32_t entity : active_) {
      const Levels levels = now.people.levels(entity);
      const bool is_person = now.people.is_person(entity);
      const auto rung = static_cast<std::size_t>(std::ranges::find(rungs, levels) - rungs.begin());
      candidates_.push_back({entity, is_person,
                             distance_of(now.people.positions()[entity], now.viewers, is_person ? behind_factor_ : 1) /
                                 (is_person ? 1 : parked_reach),
                             levels.existence == Existence::parked ? 0 : rung});
    }
  }

  [[nodiscard]] std::size_t rung_at(const Candidate& one, float reach_m) const {
    std::size_t rung = 0;
    for (std::size_t above = 0; above < rungs.size(); ++above)
      rung += one.distance_m > reach_m * shares_[above] * (above >= one.rung_now ? 1 + scene_.ladder.hysteresis : 1)
                  ? 1U
                  : 0U;
    return rung;
  }

  [[nodiscard]] bool fits(float reach_m, std::span<const std::int64_t> budgets) const {
    std::array<std::int64_t, rungs.size() + 1> people{};
    std::int64_t parked = 0;
    std::array<std::int64_t, 2> created{};
    for (const Candidate& one : candidates_) {
      const std::size_t rung = rung_at(one, reach_m);
      if (rung == rungs.size()) continue;
      ++(one.is_person ? people[rung] : parked);
      if (one.rung_now == rungs.size()) ++created[one.is_person ? 1 : 0];
    }
    for (std::size_t k = 0; k < budgets.size(); ++k) {
      const std::size_t resource = scene_.resources[k];
      std::int64_t usage = parked * cost_of(fullest(false))[resource] +
                           created[0] * creation_cost(fullest(false))[resource] +
                           created[1] * creation_cost(full_person)[resource];
      for (std::size_t rung = 0; rung < rungs.size(); ++rung) usage += people[rung] * costs_[rung][resource];
      if (usage > budgets[k]) return false;
    }
    return true;
  }

  /// By bisection of its logarithm.
  [[nodiscard]] float affordable_reach(const Situation& now) const {
    float low_m = 1e-3F;
    float high_m = 1e7F;
    for (int step = 0; step < bisections; ++step) {
      const float middle_m = std::sqrt(low_m * high_m);
      (fits(middle_m, now.budgets) ? low_m : high_m) = middle_m;
    }
    return low_m;
  }

  const Scene& scene_;
  bool fills_;
  float behind_factor_;
  /// By rung: how far it reaches, as a share of how far the last does.
  std::array<float, rungs.size()> shares_{};
  std::array<Usage, rungs.size()> costs_{};
  std::vector<bool> is_listed_;
  std::vector<std::uint32_t> active_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::unique_ptr<Policy> make_ladder_policy(const Scene& scene, std::string_view method) {
  return std::make_unique<LadderPolicy>(scene, method);
}

}  // namespace lodbench::market
