// A unit of cpu is meant to be a nanosecond in a frame, of memory a kilobyte, of network a byte in a frame, and of
// paths an eighth of a line of sight. A level's audacity for unrealistic state is roughly the rate of faults in view
// that it adds.
#include "scenarios/market/levels.hpp"

namespace lodbench::market {
namespace {

enum Feature : std::uint8_t { existence, locomotion, goals, rate };

struct Terms {
  lod::Unrealism audacity;
  Usage per_frame{};
  Usage per_update{};
};

constexpr std::array existence_terms{Terms{{}, {24, 4, 0, 0}}, Terms{{1.5F, 0, 0}}, Terms{{}, {1, 16, 1, 0}},
                                     Terms{{1.5F, 0, 0}}};
constexpr std::array locomotion_terms{
    Terms{{}, {0, 3, 0, 0}, {168, 0, 0, 0}}, Terms{{0.012F, 0, 0.02F}, {0, 1, 0, 0}, {112, 0, 0, 0}},
    Terms{{0.1F, 0, 0.1F}, {}, {64, 0, 0, 0}}, Terms{{0.2F, 0, 0.3F}, {}, {32, 0, 0, 0}}, Terms{}};
constexpr std::array goal_terms{Terms{{}, {0, 6, 0, 0}, {96, 0, 0, 16}},
                                Terms{{0.05F, 0, 0.6F}, {0, 1, 0, 0}, {16, 0, 0, 0}},
                                Terms{{0.25F, 0, 3}, {}, {8, 0, 0, 0}}, Terms{}};
constexpr std::array rate_audacities{0.0F, 0.13F, 0.3F, 0.47F, 0.0F};
/// Every update also moves the pose, and sends it.
constexpr Usage pose_cost{24, 0, 24, 0};
constexpr Usage person_creation{200, 0, 48, 0};
constexpr Usage parked_creation{20, 0, 48, 0};

void add(Usage& sum, const Usage& more, std::int64_t period = 1) {
  for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += more[k] / period;
}

template <typename Level>
constexpr std::uint32_t index(Level level) {
  return static_cast<std::uint32_t>(level);
}

class PlanMaker {
 public:
  PlanMaker(std::span<const std::size_t> resources, float memory_weight)
      : resources_(resources), memory_weight_(memory_weight) {}

  lod::DetailPlan make() && {
    plan_.resources = resources_.size();
    plan_.features.resize(4);
    add_feature(existence, existence_terms);
    add_feature(locomotion, locomotion_terms);
    add_feature(goals, goal_terms);
    for (std::uint32_t level = 0; level < rate_audacities.size(); ++level) {
      plan_.features[rate].push_back(
          terms({rate_audacities[level], 0, 0}, level == index(Rate::unused) ? Usage{} : pose_cost, 1 << level));
    }
    for (const Feature feature : {locomotion, goals, rate}) require_existence(feature);
    add_transitions(Existence::person, Existence::absent_person, 0.01F * memory_weight_, person_creation);
    add_transitions(Existence::parked, Existence::absent_parked, memory_weight_, parked_creation);
    return std::move(plan_);
  }

 private:
  [[nodiscard]] lod::DetailTerms terms(lod::Unrealism audacity, const Usage& usage, std::int64_t period = 1) const {
    lod::DetailTerms made{audacity};
    for (std::size_t k = 0; k < resources_.size(); ++k) made.cost[k] = usage[resources_[k]] / period;
    return made;
  }

  void add_feature(Feature feature, std::span<const Terms> levels) {
    for (std::uint32_t level = 0; level < levels.size(); ++level) {
      plan_.features[feature].push_back(terms(levels[level].audacity, levels[level].per_frame));
      if (levels[level].per_update == Usage{}) continue;
      for (std::uint32_t halvings = 0; halvings < index(Rate::unused); ++halvings)
        plan_.surcharges.push_back(
            {{feature, level}, {rate, halvings}, terms({}, levels[level].per_update, 1 << halvings)});
    }
  }

  void require_existence(Feature feature) {
    const auto unused = static_cast<std::uint32_t>(plan_.features[feature].size() - 1);
    for (std::uint32_t level = 0; level < unused; ++level)
      plan_.requirements.push_back({{feature, level}, existence, {index(Existence::person)}});
    plan_.requirements.push_back(
        {{feature, unused},
         existence,
         {index(Existence::absent_person), index(Existence::parked), index(Existence::absent_parked)}});
  }

  /// People never turn into parked things, nor those into people.
  void add_transitions(Existence there, Existence gone, float remembered, const Usage& creation) {
    plan_.transitions.push_back({{existence, index(there)}, index(gone), terms({3, remembered, 0}, {})});
    plan_.transitions.push_back({{existence, index(gone)}, index(there), terms({}, creation)});
    for (std::uint32_t to = 0; to < existence_terms.size(); ++to) {
      if (to == index(there) || to == index(gone)) continue;
      for (const Existence from : {there, gone}) plan_.transitions.push_back({{existence, index(from)}, to, {}, true});
    }
  }

  std::span<const std::size_t> resources_;
  float memory_weight_;
  lod::DetailPlan plan_;
};

}  // namespace

Usage cost_of(Levels levels) {
  Usage sum = existence_terms[index(levels.existence)].per_frame;
  if (levels.existence != Existence::person) return sum;
  for (const Terms& terms : {locomotion_terms[index(levels.locomotion)], goal_terms[index(levels.goals)]}) {
    add(sum, terms.per_frame);
    add(sum, terms.per_update, levels.period());
  }
  add(sum, pose_cost, levels.period());
  return sum;
}

Usage creation_cost(Levels levels) {
  return levels.existence == Existence::person ? person_creation : parked_creation;
}

lod::DetailPlan detail_plan(std::span<const std::size_t> resources, float memory_weight) {
  return PlanMaker(resources, memory_weight).make();
}

Levels levels_of(const lod::DetailMenu& menu, std::span<const lod::Solution> solutions) {
  return {static_cast<Existence>(menu.level(solutions, existence)),
          static_cast<Locomotion>(menu.level(solutions, locomotion)), static_cast<Goals>(menu.level(solutions, goals)),
          static_cast<Rate>(menu.level(solutions, rate))};
}

}  // namespace lodbench::market
