// The baselines. Each puts an entity on a ladder of levels by its distance. `distance` has fixed thresholds; the other
// two scale them in each frame to spend what the budgets allow.
#include <limits>
#include <utility>

#include "core/support/portable_math.hpp"
#include "scenarios/market/policy.hpp"

namespace lodbench::market {
namespace {

constexpr int bisections = 14;

/// Of the angle from the axis to the side of a view cone that is widened by `margin_rad`.
float widened_cosine(const lod::Viewer& lens, float margin_rad) {
  if (margin_rad == 0) return lens.half_angle_cosine;
  const auto cosine = static_cast<float>(portable::cos(margin_rad));
  const auto sine = static_cast<float>(portable::sin(margin_rad));
  const bool sees_all_round = lens.half_angle_sine * cosine + lens.half_angle_cosine * sine < 0;
  return sees_all_round ? -1 : lens.half_angle_cosine * cosine - lens.half_angle_sine * sine;
}

/// How far away an entity counts as being: for the last rung, and for those above it.
struct Distances {
  float to_exist_m = std::numeric_limits<float>::infinity();
  float for_detail_m = std::numeric_limits<float>::infinity();
};

/// The entities that stand on one rung, or on none. They share their thresholds, and most of those lie outside the
/// range of their distances, so that counting them takes no work.
class Band {
 public:
  void clear() {
    distances_m_.clear();
    nearest_m_ = std::numeric_limits<float>::infinity();
    farthest_m_ = 0;
  }
  void add(float distance_m) {
    distances_m_.push_back(distance_m);
    nearest_m_ = std::min(nearest_m_, distance_m);
    farthest_m_ = std::max(farthest_m_, distance_m);
  }
  [[nodiscard]] std::int64_t within(float threshold_m) const {
    if (threshold_m < nearest_m_) return 0;
    if (threshold_m >= farthest_m_) return std::ssize(distances_m_);
    std::int32_t count = 0;
    for (const float distance_m : distances_m_) count += distance_m <= threshold_m ? 1 : 0;
    return count;
  }

 private:
  std::vector<float> distances_m_;
  float nearest_m_ = 0;
  float farthest_m_ = 0;
};

class LadderPolicy final : public Policy {
 public:
  LadderPolicy(const Scene& scene, std::string_view method)
      : scene_(scene), settings_(scene.ladder), fills_(method != "distance") {
    const bool has_frustum = method == "frustum_fill";
    if (!has_frustum)
      settings_.behind_factor = settings_.hidden_factor = settings_.unseen_factor = settings_.standing_factor = 1;
    // The winners of the searches in configs/tuning.
    const float tuned_to_fill = has_frustum ? 2 : 1.6F;
    ladder_ = make_ladder(scene.terms, settings_, fills_ ? tuned_to_fill : 1.7F);
    off_ladder_ = static_cast<std::uint8_t>(ladder_.rungs.size());
    rungs_.assign(scene.entities(), off_ladder_);
    is_listed_.resize(scene.entities());
    by_rung_.resize(off_ladder_ + 1U);
    lines_.resize(settings_.hidden_factor > 1 ? scene.viewers : 0);
  }

  void decide(const Situation& now, Decision& decision) override {
    list_candidates(now);
    measure_distances(now);
    const float reach_m = fills_ ? affordable_reach(now.budgets) : settings_.reach_m;
    for (std::size_t place = 0; place < active_.size(); ++place) {
      const std::uint32_t entity = active_[place];
      const bool is_person = now.people.is_person(entity);
      const std::uint8_t rung = rung_at(distances_[place], rungs_[entity], is_person, reach_m);
      if (rung == std::exchange(rungs_[entity], rung)) continue;
      Levels levels = absent(is_person);
      if (rung != off_ladder_) levels = is_person ? ladder_.rungs[rung].levels : scene_.terms.fullest(false);
      decision.changes.push_back({entity, levels});
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> active() const override { return active_; }

 private:
  /// Everything in range, and all that exists.
  void list_candidates(const Situation& now) {
    std::erase_if(active_, [this](std::uint32_t entity) {
      is_listed_[entity] = rungs_[entity] != off_ladder_ ? 1 : 0;
      return is_listed_[entity] == 0;
    });
    for (const lod::Viewer& viewer : now.viewers) {
      const float range_m = fills_ ? viewer.range() : std::max(viewer.range(), settings_.reach_m);
      now.people.grid().each_object_under(viewer.position.xy(), range_m, [&](std::uint32_t entity) {
        if (is_listed_[entity] != 0 || length(now.people.positions()[entity] - viewer.position) > range_m) return;
        is_listed_[entity] = 1;
        active_.push_back(entity);
      });
    }
  }

  [[nodiscard]] Distances distances_of(lod::Float3 position, std::span<const lod::Viewer> viewers,
                                       bool is_person) const {
    Distances nearest;
    for (std::size_t index = 0; index < viewers.size(); ++index) {
      const lod::Viewer& viewer = viewers[index];
      const float distance_m = length(position - viewer.position);
      const float ahead_m = dot(position - viewer.position, viewer.facing) + body_radius_m;
      const bool is_ahead = ahead_m >= distance_m * cone_cosine_ && distance_m <= viewer.range();
      const bool is_hidden = !lines_.empty() && is_ahead && is_person && lines_[index].is_hidden(position.xy());
      const bool is_seen = is_ahead && !is_hidden && ahead_m >= distance_m * viewer.half_angle_cosine;
      const float behind_factor = is_ahead || !is_person ? 1 : settings_.behind_factor;
      const float counted_m = (is_hidden ? settings_.hidden_factor : behind_factor) * distance_m;
      nearest.to_exist_m = std::min(nearest.to_exist_m, counted_m);
      nearest.for_detail_m = std::min(nearest.for_detail_m, is_seen ? counted_m : settings_.unseen_factor * counted_m);
    }
    nearest = {std::max(nearest.to_exist_m, 0.1F), std::max(nearest.for_detail_m, 0.1F)};
    if (!is_person) nearest.to_exist_m /= ladder_.parked_reach;
    return nearest;
  }

  void measure_distances(const Situation& now) {
    for (std::size_t index = 0; index < lines_.size(); ++index)
      lines_[index].stand_at(scene_.grounds->stalls(), now.viewers[index].position.xy(), now.viewers[index].range());
    for (const std::span<Band> bands : {std::span<Band>(by_rung_), {people_}, {parked_}}) {
      for (Band& band : bands) band.clear();
    }
    distances_.resize(active_.size());
    for (std::size_t place = 0; place < active_.size(); ++place) {
      const std::uint32_t entity = active_[place];
      const bool is_person = now.people.is_person(entity);
      distances_[place] = distances_of(now.people.positions()[entity], now.viewers, is_person);
      if (now.people.motions()[entity] == 0) distances_[place].for_detail_m *= settings_.standing_factor;
      (is_person ? people_ : parked_)[rungs_[entity] == off_ladder_ ? 1 : 0].add(distances_[place].to_exist_m);
      if (is_person) by_rung_[rungs_[entity]].add(distances_[place].for_detail_m);
    }
  }

  /// How far `rung` reaches for an entity that is now on `rung_now`.
  [[nodiscard]] float threshold_m(std::size_t rung, std::size_t rung_now, float reach_m) const {
    return reach_m * ladder_.rungs[rung].share * (rung >= rung_now ? 1 + settings_.hysteresis : 1);
  }

  /// A parked thing that exists is on the last rung.
  [[nodiscard]] std::uint8_t rung_at(Distances distances, std::uint8_t rung_now, bool is_person, float reach_m) const {
    const auto last = static_cast<std::uint8_t>(off_ladder_ - 1);
    if (distances.to_exist_m > threshold_m(last, rung_now, reach_m)) return off_ladder_;
    std::uint8_t rung = last;
    while (is_person && rung > 0 && distances.for_detail_m <= threshold_m(rung - 1U, rung_now, reach_m)) --rung;
    return rung;
  }

  [[nodiscard]] bool fits(float reach_m, std::span<const std::int64_t> budgets) const {
    Usage usage{};
    const auto charge = [&usage](const Usage& cost, std::int64_t count) {
      for (std::size_t k = 0; k < usage.size(); ++k) usage[k] += count * cost[k];
    };
    const std::size_t last = off_ladder_ - 1U;
    std::int64_t above = 0;
    for (std::size_t rung = 0; rung < last; ++rung) {
      const float kept_m = threshold_m(rung, rung, reach_m);
      const float gained_m = threshold_m(rung, off_ladder_, reach_m);
      std::int64_t within = 0;
      for (std::size_t band = 0; band <= off_ladder_; ++band)
        within += by_rung_[band].within(band <= rung ? kept_m : gained_m);
      charge(ladder_.rungs[rung].cost, within - std::exchange(above, within));
    }
    const float kept_m = threshold_m(last, last, reach_m);
    const float gained_m = threshold_m(last, off_ladder_, reach_m);
    const std::int64_t new_people = people_[1].within(gained_m);
    charge(ladder_.rungs[last].cost, new_people + people_[0].within(kept_m) - above);
    charge(scene_.terms.creation_cost(true), new_people);
    const std::int64_t new_parked = parked_[1].within(gained_m);
    charge(parked_cost_, new_parked + parked_[0].within(kept_m));
    charge(scene_.terms.creation_cost(false), new_parked);
    for (std::size_t k = 0; k < budgets.size(); ++k) {
      if (usage[scene_.resources[k]] > budgets[k]) return false;
    }
    return true;
  }

  /// By bisection of its logarithm.
  [[nodiscard]] float affordable_reach(std::span<const std::int64_t> budgets) const {
    float low_m = 1e-3F * std::min(1.0F, 4 / ladder_.parked_reach);
    float high_m = 1e7F;
    for (int step = 0; step < bisections; ++step) {
      const float middle_m = std::sqrt(low_m * high_m);
      (fits(middle_m, budgets) ? low_m : high_m) = middle_m;
    }
    return low_m;
  }

  const Scene& scene_;
  LadderSettings settings_;
  bool fills_;
  Usage parked_cost_ = scene_.terms.cost_of(scene_.terms.fullest(false));
  float cone_cosine_ = widened_cosine(scene_.lens, settings_.margin_rad);
  Ladder ladder_;
  /// The rung of whatever does not exist, which is one past the last.
  std::uint8_t off_ladder_ = 0;
  /// These two are by entity.
  std::vector<std::uint8_t> rungs_;
  std::vector<std::uint8_t> is_listed_;
  std::vector<std::uint32_t> active_;
  /// The rest is for one decision. This is by place in `active_`.
  std::vector<Distances> distances_;
  /// The people's distances for detail.
  std::vector<Band> by_rung_;
  /// The distances to exist: of those who do, and of those who do not.
  std::array<Band, 2> people_;
  std::array<Band, 2> parked_;
  /// By viewer, if it looks for what is hidden.
  std::vector<lod::SightLines> lines_;
};

}  // namespace

std::unique_ptr<Policy> make_ladder_policy(const Scene& scene, std::string_view method) {
  return std::make_unique<LadderPolicy>(scene, method);
}

}  // namespace lodbench::market
