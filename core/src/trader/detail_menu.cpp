// Checking a plan, and looking things up in its menu.
#include <algorithm>
#include <cassert>

#include "core/src/trader/menu_tables.hpp"

namespace lodbench::lod {
namespace {

bool is_valid(const DetailTerms& terms) {
  const auto is_audacity = [](float value) { return value >= 0 && value <= 1e9F; };
  return is_audacity(terms.audacity.state) && is_audacity(terms.audacity.discontinuity) &&
         is_audacity(terms.audacity.long_term) &&
         std::ranges::all_of(terms.cost, [](std::int64_t cost) { return cost >= 0 && cost <= 1'000'000'000'000; });
}

/// The feature of the first part that is out of range.
std::optional<std::uint32_t> feature_out_of_range(const DetailPlan& plan) {
  const auto exists = [&plan](FeatureLevel at) {
    return at.feature < plan.features.size() && at.level < plan.features[at.feature].size();
  };
  for (std::uint32_t feature = 0; feature < plan.features.size(); ++feature) {
    if (plan.features[feature].empty() || !std::ranges::all_of(plan.features[feature], is_valid)) return feature;
  }
  for (const DetailPlan::Requirement& rule : plan.requirements) {
    const auto is_needed_level = [&](std::uint32_t level) { return exists({rule.needs_feature, level}); };
    if (!exists(rule.when) || !is_needed_level(0) || !std::ranges::all_of(rule.needs_levels, is_needed_level))
      return rule.when.feature;
  }
  for (const auto& [from, to, terms, is_forbidden] : plan.transitions) {
    if (!exists(from) || !exists({from.feature, to}) || from.level == to || !is_valid(terms)) return from.feature;
  }
  for (const auto& [first, second, terms] : plan.surcharges) {
    if (!exists(first) || !exists(second) || !is_valid(terms)) return first.feature;
  }
  const auto cap = std::ranges::find_if_not(plan.caps, exists, &DetailPlan::Cap::at);
  return cap != plan.caps.end() ? std::optional(cap->at.feature) : std::nullopt;
}

MenuTables tables_of(const DetailPlan& plan) {
  MenuTables tables{.resources = plan.resources + plan.caps.size()};
  if (plan.resources > most_resources || tables.resources > most_resources) {
    tables.fault = {PlanFault::Kind::too_many_resources, {}};
  } else if (const std::optional<std::uint32_t> feature = feature_out_of_range(plan)) {
    tables.fault = {PlanFault::Kind::out_of_range, {}};
    if (*feature < plan.features.size()) tables.fault->features.push_back(*feature);
  }
  for (const DetailPlan::Cap& cap : plan.caps) tables.caps.push_back(cap.most);
  if (!tables.fault) list_solutions(plan, tables);
  if (!tables.fault) list_offers(plan, tables);
  return tables;
}

}  // namespace

DetailMenu::DetailMenu(const DetailPlan& plan) : tables_(std::make_shared<MenuTables>(tables_of(plan))) {}

const std::optional<PlanFault>& DetailMenu::fault() const {
  return tables_->fault;
}

std::size_t DetailMenu::groups() const {
  return tables_->groups.size();
}

std::size_t DetailMenu::solutions_in(std::size_t group) const {
  assert(group < groups());
  return tables_->groups[group].levels.size();
}

std::size_t DetailMenu::resources() const {
  return tables_->resources;
}

Amounts DetailMenu::budgets(std::span<const std::int64_t> amounts) const {
  assert(amounts.size() + tables_->caps.size() == tables_->resources);
  Amounts all{};
  std::ranges::copy(tables_->caps, std::ranges::copy(amounts, all.begin()).out);
  return all;
}

bool DetailMenu::encode(std::span<const std::uint32_t> levels, std::span<Solution> solutions) const {
  assert(!fault() && solutions.size() >= groups());
  if (levels.size() != tables_->places.size()) return false;
  for (std::size_t index = 0; index < groups(); ++index) {
    const SolutionGroup& group = tables_->groups[index];
    const auto order = [&](const std::vector<std::uint32_t>& listed) {
      for (std::size_t member = 0; member < listed.size(); ++member) {
        if (listed[member] != levels[group.features[member]]) return listed[member] <=> levels[group.features[member]];
      }
      return std::strong_ordering::equal;
    };
    const auto found =
        std::ranges::partition_point(group.levels, [&](const auto& listed) { return std::is_lt(order(listed)); });
    if (found == group.levels.end() || std::is_neq(order(*found))) return false;
    solutions[index] = static_cast<Solution>(found - group.levels.begin());
  }
  return true;
}

std::uint32_t DetailMenu::level(std::span<const Solution> solutions, std::size_t feature) const {
  assert(!fault() && feature < tables_->places.size());
  const auto [group, member] = tables_->places[feature];
  assert(group < solutions.size() && solutions[group] < solutions_in(group));
  return tables_->groups[group].levels[solutions[group]][member];
}

}  // namespace lodbench::lod
