// Splits the features into linked groups, and lists each group's solutions.
#include <algorithm>

#include "core/src/trader/menu_tables.hpp"
#include "core/support/disjoint_sets.hpp"

namespace lodbench::lod {
namespace {

/// Requirements can encode any puzzle, so the search is given up after this many tests.
constexpr std::uint64_t most_tests = 50'000'000;

void form_groups(const DetailPlan& plan, MenuTables& tables) {
  DisjointSets linked(static_cast<std::uint32_t>(plan.features.size()));
  for (const DetailPlan::Requirement& rule : plan.requirements) linked.join(rule.when.feature, rule.needs_feature);
  for (const DetailPlan::Surcharge& surcharge : plan.surcharges)
    linked.join(surcharge.first.feature, surcharge.second.feature);

  for (std::uint32_t feature = 0; feature < plan.features.size(); ++feature) {
    const bool starts_group = linked.find(feature) == feature;
    if (starts_group) tables.groups.emplace_back();
    const auto group =
        starts_group ? static_cast<std::uint32_t>(tables.groups.size() - 1) : tables.places[linked.find(feature)].group;
    std::vector<std::uint32_t>& members = tables.groups[group].features;
    tables.places.push_back({group, static_cast<std::uint32_t>(members.size())});
    members.push_back(feature);
  }
}

class SolutionLister {
 public:
  explicit SolutionLister(const DetailPlan& plan)
      : plan_(plan), rules_(plan.features.size()), levels_(plan.features.size()) {
    for (const DetailPlan::Requirement& rule : plan.requirements)
      rules_[std::max(rule.when.feature, rule.needs_feature)].push_back(&rule);
  }

  /// Depth first. Returns false if there are too many to list.
  bool list(SolutionGroup& group) {
    assert(!group.features.empty() && group.levels.empty());
    std::size_t depth = 0;
    while (group.levels.size() <= DetailMenu::most_solutions && tests_ < most_tests) {
      const std::uint32_t feature = group.features[depth];
      if (levels_[feature] == plan_.features[feature].size()) {
        if (depth == 0) return true;
        ++levels_[group.features[--depth]];
      } else if (!obeys(feature)) {
        ++levels_[feature];
      } else if (depth + 1 < group.features.size()) {
        levels_[group.features[++depth]] = 0;
      } else {
        std::vector<std::uint32_t>& solution = group.levels.emplace_back(group.features);
        for (std::uint32_t& member : solution) member = levels_[member];
        ++levels_[feature];
      }
    }
    return false;
  }

 private:
  bool obeys(std::uint32_t feature) {
    tests_ += 1 + rules_[feature].size();
    return std::ranges::all_of(rules_[feature], [this](const DetailPlan::Requirement* rule) {
      return levels_[rule->when.feature] != rule->when.level ||
             std::ranges::find(rule->needs_levels, levels_[rule->needs_feature]) != rule->needs_levels.end();
    });
  }

  const DetailPlan& plan_;
  /// By the later of their two features.
  std::vector<std::vector<const DetailPlan::Requirement*>> rules_;
  std::vector<std::uint32_t> levels_;
  std::uint64_t tests_ = 0;
};

}  // namespace

void list_solutions(const DetailPlan& plan, MenuTables& tables) {
  form_groups(plan, tables);
  SolutionLister lister(plan);
  for (SolutionGroup& group : tables.groups) {
    const bool is_whole = lister.list(group);
    if (is_whole && !group.levels.empty()) continue;
    tables.fault = {is_whole ? PlanFault::Kind::no_combination : PlanFault::Kind::too_many_combinations,
                    group.features};
    return;
  }
}

}  // namespace lodbench::lod
