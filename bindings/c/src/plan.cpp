#include "bindings/c/src/plan.hpp"

namespace lodbench::c_api {
namespace {

static_assert(LOD_MOST_RESOURCES == lod::most_resources);

constexpr std::size_t most_features = 256;
constexpr std::size_t most_levels = 256;
constexpr std::size_t most_rules = 65536;

lod::DetailTerms read_terms(const Plan& plan, const lod_audacity* audacity, const std::int64_t* costs,
                            std::size_t count) {
  lod::DetailTerms terms;
  if (audacity != nullptr) {
    terms.audacity = {within("audacity.state", audacity->state, 0, 1e9F),
                      within("audacity.discontinuity", audacity->discontinuity, 0, 1e9F),
                      within("audacity.long_term", audacity->long_term, 0, 1e9F)};
  }
  if (costs == nullptr && count == 0) return terms;
  within("the number of costs", count, plan.details.resources, plan.details.resources);
  const std::span<const std::int64_t> all = array("costs", costs, count);
  for (std::size_t i = 0; i < count; ++i) terms.cost[i] = within({"costs", i}, all[i], 0, 1'000'000'000'000);
  return terms;
}

/// For a rule that is about to be added.
lod::FeatureLevel existing_level(const Plan& plan, std::uint32_t feature, std::uint32_t level) {
  const lod::DetailPlan& own = plan.details;
  within("the number of rules", own.requirements.size() + own.transitions.size() + own.surcharges.size() + 1, 0,
         most_rules);
  if (feature < own.features.size() && level < own.features[feature].size()) return {feature, level};
  throw Refusal{LOD_BAD_ARGUMENT,
                "the plan has no level " + std::to_string(level) + " of feature " + std::to_string(feature)};
}

}  // namespace
}  // namespace lodbench::c_api

using namespace lodbench;
using namespace lodbench::c_api;

lod_status lod_plan_create(uint32_t resources, lod_handle* created) {
  return create(__func__, created, [&] {
    auto own = std::make_shared<Plan>();
    own->details.resources = within("resources", resources, 1, LOD_MOST_RESOURCES);
    return own;
  });
}

lod_status lod_plan_add_level(lod_handle plan, uint32_t feature, const lod_audacity* audacity, const int64_t* costs,
                              uint32_t cost_count) {
  return with<Plan>(__func__, plan, [&](Plan& own) {
    auto& features = own.details.features;
    within<std::size_t>("feature", feature, 0, std::min(features.size(), most_features - 1));
    const lod::DetailTerms terms = read_terms(own, audacity, costs, cost_count);
    if (feature == features.size()) features.emplace_back();
    within("the number of levels", features[feature].size() + 1, 1, most_levels);
    features[feature].push_back(terms);
    own.summed_costs += std::ranges::max(terms.cost);
  });
}

lod_status lod_plan_add_requirement(lod_handle plan, uint32_t feature, uint32_t level, uint32_t needs_feature,
                                    const uint32_t* needs_levels, uint32_t count) {
  return with<Plan>(__func__, plan, [&](Plan& own) {
    lod::DetailPlan::Requirement rule{existing_level(own, feature, level),
                                      existing_level(own, needs_feature, 0).feature};
    for (const std::uint32_t needed : array("needs_levels", needs_levels, count, most_levels))
      rule.needs_levels.push_back(existing_level(own, needs_feature, needed).level);
    own.details.requirements.push_back(std::move(rule));
  });
}

lod_status lod_plan_add_transition(lod_handle plan, uint32_t feature, uint32_t from_level, uint32_t to_level,
                                   lod_bool is_forbidden, const lod_audacity* audacity, const int64_t* costs,
                                   uint32_t cost_count) {
  return with<Plan>(__func__, plan, [&](Plan& own) {
    if (from_level == to_level) refuse(LOD_BAD_ARGUMENT, "to_level", "is the same as from_level");
    own.details.transitions.push_back({existing_level(own, feature, from_level),
                                       existing_level(own, feature, to_level).level,
                                       read_terms(own, audacity, costs, cost_count), is_forbidden != 0});
    own.summed_costs += std::ranges::max(own.details.transitions.back().terms.cost);
  });
}

lod_status lod_plan_add_surcharge(lod_handle plan, uint32_t feature, uint32_t level, uint32_t other_feature,
                                  uint32_t other_level, const lod_audacity* audacity, const int64_t* costs,
                                  uint32_t cost_count) {
  return with<Plan>(__func__, plan, [&](Plan& own) {
    own.details.surcharges.push_back({existing_level(own, feature, level),
                                      existing_level(own, other_feature, other_level),
                                      read_terms(own, audacity, costs, cost_count)});
    own.summed_costs += std::ranges::max(own.details.surcharges.back().terms.cost);
  });
}

lod_status lod_plan_add_cap(lod_handle plan, uint32_t feature, uint32_t level, uint32_t most) {
  return with<Plan>(__func__, plan, [&](Plan& own) {
    within("the number of resources and caps", own.details.resources + own.details.caps.size() + 1, 0,
           LOD_MOST_RESOURCES);
    own.details.caps.push_back({existing_level(own, feature, level), most});
  });
}
