// A declared unit of cpu is meant to be a nanosecond in a frame, of memory a kilobyte, of network a byte in a frame,
// and of paths an eighth of a line of sight. A level's audacity for unrealistic state stands for the rate of faults in
// view that it adds.
#include "scenarios/market/terms.hpp"

#include <cmath>

namespace lodbench::market {
namespace {

enum Feature : std::uint8_t { existence, locomotion, goals, rate, bones };

constexpr std::int64_t cpu_of_bone = 16;
constexpr std::int64_t cpu_of_vertex = 4;

}  // namespace

class Terms::PlanMaker {
 public:
  PlanMaker(const Terms& terms, std::span<const std::size_t> resources) : terms_(terms), resources_(resources) {}

  lod::DetailPlan make(float memory_weight) && {
    plan_.resources = resources_.size();
    plan_.features.resize(terms_.features());
    add_feature(existence, terms_.existence_);
    add_feature(locomotion, terms_.locomotion_);
    add_feature(goals, terms_.goals_);
    add_feature(bones, terms_.bones_);
    for (std::uint32_t level = 0; level < terms_.rate_.size(); ++level)
      plan_.features[rate].push_back(
          budgeted(terms_.rate_[level].audacity, terms_.rate_[level].per_update, 1 << level));
    for (std::uint32_t feature = locomotion; feature < terms_.features(); ++feature) require_existence(feature);
    add_transitions(Existence::person, Existence::absent_person, 0.01F * memory_weight, terms_.person_creation_);
    add_transitions(Existence::parked, Existence::absent_parked, memory_weight, terms_.parked_creation_);
    return std::move(plan_);
  }

 private:
  [[nodiscard]] lod::DetailTerms budgeted(lod::Unrealism audacity, const Usage& usage, std::int64_t period = 1) const {
    lod::DetailTerms made{audacity};
    for (std::size_t k = 0; k < resources_.size(); ++k) made.cost[k] = usage[resources_[k]] / period;
    return made;
  }

  void add_feature(Feature feature, std::span<const OfLevel> levels) {
    for (std::uint32_t level = 0; level < levels.size(); ++level) {
      plan_.features[feature].push_back(budgeted(levels[level].audacity, levels[level].per_frame));
      if (levels[level].per_update == Usage{}) continue;
      for (std::uint32_t halvings = 0; halvings < index(Rate::unused); ++halvings)
        plan_.surcharges.push_back(
            {{feature, level}, {rate, halvings}, budgeted({}, levels[level].per_update, 1 << halvings)});
    }
  }

  void require_existence(std::uint32_t feature) {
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
    plan_.transitions.push_back({{existence, index(there)}, index(gone), budgeted({3, remembered, 0}, {})});
    plan_.transitions.push_back({{existence, index(gone)}, index(there), budgeted({}, creation)});
    for (std::uint32_t to = 0; to < terms_.existence_.size(); ++to) {
      if (to == index(there) || to == index(gone)) continue;
      for (const Existence from : {there, gone}) plan_.transitions.push_back({{existence, index(from)}, to, {}, true});
    }
  }

  const Terms& terms_;
  std::span<const std::size_t> resources_;
  lod::DetailPlan plan_;
};

Terms::Terms(Audacities audacities, const Skeleton* skeleton, const WorkAmounts* measured_ns)
    : existence_{{{}, {24, 4, 0, 0}}, {{1.5F, 0, 0}}, {{}, {1, 16, 1, 0}}, {{1.5F, 0, 0}}},
      locomotion_{{{}, {0, 3, 0, 0}, {168, 0, 0, 0}},
                  {{0.012F, 0, 0.02F}, {0, 1, 0, 0}, {112, 0, 0, 0}},
                  {{0.1F, 0, 0.1F}, {}, {64, 0, 0, 0}},
                  {{0.2F, 0, 0.3F}, {}, {32, 0, 0, 0}},
                  {}},
      goals_{{{}, {0, 6, 0, 0}, {96, 0, 0, 16}},
             {{0.05F, 0, 0.6F}, {0, 1, 0, 0}, {16, 0, 0, 0}},
             {{0.25F, 0, 3}, {}, {8, 0, 0, 0}},
             {}} {
  // Every update also moves the person, and sends the move.
  for (const float audacity : {0.0F, 0.13F, 0.3F, 0.47F}) rate_.push_back({{audacity, 0, 0}, {}, {24, 0, 24, 0}});
  rate_.emplace_back();
  if (skeleton != nullptr) {
    for (const Bones level : {Bones::all, Bones::half, Bones::quarter, Bones::eighth}) {
      const std::int64_t cpu = cpu_of_bone * skeleton->bones_at(level) + cpu_of_vertex * skeleton->vertices_at(level);
      bones_.push_back({{skeleton->stiffness(level), 0, 0}, {}, {cpu, 0, 0, 0}});
    }
    bones_.emplace_back();
  }
  if (audacities == Audacities::measured) take_measured_audacities();
  if (measured_ns != nullptr) take_measured_costs(*measured_ns);
}

/// The score counts a jerk by its size, so a few large ones at every 8th frame are no worse than many small ones.
void Terms::take_measured_audacities() {
  const auto set = [](std::vector<OfLevel>& levels, std::initializer_list<float> faults) {
    auto level = levels.begin();
    for (const float rate_of_faults : faults) (level++)->audacity = {rate_of_faults, 0, 0};
  };
  set(existence_, {0, 1, 0, 1});
  // What is absent will have to appear.
  for (OfLevel& level : existence_) level.audacity.discontinuity = level.audacity.state;
  set(locomotion_, {0, 0.01F, 0.15F, 0.15F});
  set(goals_, {0, 0.07F, 0.32F});
  // Where cheap steering has led someone out of view still shows when they come into it.
  for (std::vector<OfLevel>* levels : {&locomotion_, &goals_}) {
    for (OfLevel& level : *levels) level.audacity.discontinuity = 0.3F * level.audacity.state;
  }
  // Only those who walk jerk, and the trader is told who they are through their long-term criticality. Those who stand
  // are still slow to give way.
  for (const Rate level : {Rate::every_2nd, Rate::every_4th, Rate::every_8th})
    rate_[index(level)].audacity = {0.03F, 0, 0.23F};
  walking_share_ = 0.73F;
}

void Terms::take_measured_costs(const WorkAmounts& nanoseconds) {
  const auto cpu_of = [&nanoseconds](Work kind) { return std::llround(nanoseconds[kind]); };
  // What exists is never free, or it would never be retired.
  existence_[index(Existence::person)].per_frame[0] = 0;
  for (std::uint32_t level = 0; level < index(Locomotion::unused); ++level)
    locomotion_[level].per_frame[0] = std::max(cpu_of(static_cast<Work>(index(Work::orca_people) + level)), 1LL);
  existence_[index(Existence::parked)].per_frame[0] = std::max(cpu_of(Work::parked), 1LL);
  // Coming to exist is paid as overhead. It takes as long as twenty frames of existing, and held against what one frame
  // gains, it would hardly ever seem worth it.
  person_creation_[0] = parked_creation_[0] = 0;
  const auto set = [&](std::vector<OfLevel>& levels, Work first) {
    for (std::size_t level = 0; level + 1 < levels.size(); ++level)
      levels[level].per_update[0] = cpu_of(static_cast<Work>(index(first) + level));
  };
  set(locomotion_, Work::orca);
  set(goals_, Work::errands);
  set(bones_, Work::all_bones);
  // The move is measured with the locomotion.
  for (OfLevel& level : rate_) level.per_update[0] = 0;
}

Levels Terms::fullest(bool is_person) const {
  if (!is_person) return {Existence::parked};
  return {Existence::person, Locomotion::orca, Goals::errands, Rate::every_frame,
          bones_.empty() ? Bones::unused : Bones::all};
}

std::vector<Levels> Terms::levels_of_people() const {
  std::vector all{fullest(true)};
  const auto vary = [&all]<typename Level>(Level Levels::* feature) {
    const std::vector<Levels> highest = all;
    for (std::uint32_t level = 1; level < index(Level::unused); ++level) {
      for (const Levels& levels : highest) all.emplace_back(levels).*feature = static_cast<Level>(level);
    }
  };
  vary(&Levels::locomotion);
  vary(&Levels::goals);
  vary(&Levels::rate);
  if (!bones_.empty()) vary(&Levels::bones);
  return all;
}

Usage Terms::cost_of(Levels levels) const {
  Usage sum = existence_[index(levels.existence)].per_frame;
  if (levels.existence != Existence::person) return sum;
  const auto add_level = [&](const OfLevel& level) {
    for (std::size_t k = 0; k < sum.size(); ++k)
      sum[k] += level.per_frame[k] + (level.per_update[k] >> index(levels.rate));
  };
  add_level(locomotion_[index(levels.locomotion)]);
  add_level(goals_[index(levels.goals)]);
  add_level(rate_[index(levels.rate)]);
  if (!bones_.empty()) add_level(bones_[index(levels.bones)]);
  return sum;
}

float Terms::audacity_of(Levels levels) const {
  return existence_[index(levels.existence)].audacity.state + locomotion_[index(levels.locomotion)].audacity.state +
         goals_[index(levels.goals)].audacity.state + dot(rate_[index(levels.rate)].audacity, {1, 0, walking_share_}) +
         (bones_.empty() ? 0 : bones_[index(levels.bones)].audacity.state);
}

lod::DetailPlan Terms::plan(std::span<const std::size_t> resources, float memory_weight) const {
  return PlanMaker(*this, resources).make(memory_weight);
}

Levels Terms::levels_of(const lod::DetailMenu& menu, std::span<const lod::Solution> solutions) const {
  return {static_cast<Existence>(menu.level(solutions, existence)),
          static_cast<Locomotion>(menu.level(solutions, locomotion)), static_cast<Goals>(menu.level(solutions, goals)),
          static_cast<Rate>(menu.level(solutions, rate)),
          bones_.empty() ? Bones::unused : static_cast<Bones>(menu.level(solutions, bones))};
}

}  // namespace lodbench::market
