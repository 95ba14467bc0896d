#include "lodbench/allocator.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "tests/helpers/allocations.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

DetailTerms random_terms(Dice& dice, std::size_t resources, std::uint32_t dearest) {
  DetailTerms terms{{dice.between(0, 1), dice.one_in(2) ? 0 : dice.between(0, 1), dice.between(0, 1)}};
  for (std::size_t k = 0; k < resources; ++k) terms.cost[k] = dice.below(dearest);
  return terms;
}

/// Level 0 of every feature is always allowed.
DetailPlan random_plan(Dice& dice, std::size_t features) {
  DetailPlan plan{.resources = 1 + dice.below(3)};
  for (std::uint32_t feature = 0; feature < features; ++feature) {
    plan.features.emplace_back(2 + dice.below(2));
    for (DetailTerms& level : plan.features.back()) level = random_terms(dice, plan.resources, 12);
    if (feature > 0 && dice.one_in(2)) plan.requirements.push_back({{feature, 1}, feature - 1, {1}});
    if (feature > 0 && dice.one_in(4))
      plan.surcharges.push_back({{feature, 0}, {0, 1}, random_terms(dice, plan.resources, 5)});
    if (dice.one_in(2))
      plan.transitions.push_back({{feature, dice.below(2)}, 0, random_terms(dice, plan.resources, 4), dice.one_in(4)});
    if (!plan.transitions.empty()) plan.transitions.back().to = 1 - plan.transitions.back().from.level;
  }
  if (dice.one_in(3)) plan.caps.push_back({{0, 1}, dice.below(3)});
  return plan;
}

struct Case {
  Case(Dice& dice, std::size_t entities, std::size_t features) : plan(random_plan(dice, features)), menu(plan) {
    for (std::size_t entity = 0; entity < entities; ++entity) {
      criticality.push_back(
          {std::exp(dice.between(-6, 0)), dice.between(0, 0.1F), dice.one_in(3) ? 0 : dice.between(0, 1)});
      holds.push_back(dice.one_in(8) ? Hold::pinned : Hold::none);
      for (std::size_t group = 0; group < menu.groups(); ++group)
        current.push_back(static_cast<Solution>(dice.below(menu.solutions_in(group))));
    }
    std::vector<std::int64_t> amounts(plan.resources);
    for (std::int64_t& amount : amounts)
      amount = static_cast<std::int64_t>(dice.between(4, 7) * static_cast<float>(entities * features));
    budgets = menu.budgets(amounts);
  }

  [[nodiscard]] AllocationFrame frame() const { return {criticality, holds, budgets}; }

  /// From the plan alone. Infinite if anything is broken.
  [[nodiscard]] double risk_of(std::span<const Solution> chosen) const {
    double risk = 0;
    Amounts usage{};
    for (std::size_t entity = 0; entity < criticality.size(); ++entity) {
      const auto level = [&](std::span<const Solution> all, std::size_t feature) {
        return menu.level(all.subspan(entity * menu.groups()), feature);
      };
      const auto holds_level = [&](FeatureLevel at) { return level(chosen, at.feature) == at.level; };
      const auto add = [&](const DetailTerms& terms, bool applies) {
        risk += static_cast<float>(applies) * dot(criticality[entity], terms.audacity);
        for (std::size_t k = 0; applies && k < plan.resources; ++k) usage[k] += terms.cost[k];
      };
      bool is_broken = false;
      for (std::size_t feature = 0; feature < plan.features.size(); ++feature) {
        add(plan.features[feature][level(chosen, feature)], true);
        is_broken |= holds[entity] == Hold::pinned && level(chosen, feature) != level(current, feature);
      }
      for (const auto& [from, to, terms, is_forbidden] : plan.transitions) {
        const bool is_made = level(current, from.feature) == from.level && holds_level({from.feature, to});
        add(terms, is_made);
        is_broken |= is_made && is_forbidden;
      }
      for (const auto& [first, second, terms] : plan.surcharges) add(terms, holds_level(first) && holds_level(second));
      for (const auto& rule : plan.requirements)
        is_broken |= holds_level(rule.when) && !holds_level({rule.needs_feature, 1});
      for (const DetailPlan::Cap& cap : plan.caps) usage[plan.resources] += static_cast<int>(holds_level(cap.at));
      if (is_broken) return INFINITY;
    }
    return std::ranges::equal(usage, budgets, std::less_equal()) ? risk : INFINITY;
  }

  [[nodiscard]] double optimum() const {
    double best = INFINITY;
    std::vector<Solution> chosen(current.size());
    for (std::size_t place = 0; place < chosen.size();) {
      best = std::min(best, risk_of(chosen));
      for (place = 0; place < chosen.size() && ++chosen[place] == menu.solutions_in(place % menu.groups()); ++place)
        chosen[place] = 0;
    }
    return best;
  }

  DetailPlan plan;
  DetailMenu menu;
  std::vector<Unrealism> criticality;
  std::vector<Hold> holds;
  std::vector<Solution> current;
  Amounts budgets{};
};

TEST(Prices, SmallProblemsAreSolvedExactlyOrProvenInfeasible) {
  Dice dice(1);
  int infeasible = 0;
  for (int round = 0; round < 400; ++round) {
    const Case one(dice, 1 + dice.below(4), 1 + dice.below(2));
    std::vector<Solution> chosen = one.current;
    const Allocation found =
        make_price_allocator(one.menu, {.target_gap = 0, .search_width = 4096})->allocate(one.frame(), chosen);
    const double optimum = one.optimum();
    infeasible += std::isinf(optimum) ? 1 : 0;
    ASSERT_EQ(found.feasibility, std::isinf(optimum) ? Feasibility::proven_infeasible : Feasibility::feasible) << round;
    if (std::isinf(optimum)) continue;
    ASSERT_NEAR(one.risk_of(chosen), optimum, 1e-4 * optimum) << round;
    ASSERT_NEAR(found.risk, optimum, 1e-4 * optimum);
  }
  EXPECT_THAT(infeasible, testing::AllOf(testing::Gt(40), testing::Lt(360)));
}

TEST(Prices, ANarrowSearchStillFindsAnAnswerAndItsBoundIsTrue) {
  Dice dice(2);
  for (int round = 0; round < 400; ++round) {
    const Case one(dice, 4, 1 + dice.below(2));
    std::vector<Solution> chosen = one.current;
    const Allocation found = make_price_allocator(one.menu, {.search_width = 1})->allocate(one.frame(), chosen);
    const double optimum = one.optimum();
    ASSERT_EQ(found.feasibility == Feasibility::feasible, std::isfinite(optimum)) << round;
    ASSERT_LE(found.lower_bound, optimum * (1 + 1e-6)) << round;
  }
}

TEST(Prices, EverySimdTargetAndThePlainCodeChooseAlike) {
  Dice dice(3);
  for (int round = 0; round < 20; ++round) {
    const Case one(dice, 100 + dice.below(100), 4);
    std::vector<Solution> plain = one.current;
    const Allocation expected = make_price_allocator(one.menu, {.uses_simd = false})->allocate(one.frame(), plain);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      std::vector<Solution> chosen = one.current;
      EXPECT_EQ(make_price_allocator(one.menu)->allocate(one.frame(), chosen).lower_bound, expected.lower_bound);
      EXPECT_EQ(chosen, plain);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(TalkTraders, BasicAndImprovedMakeTheSameTradesAndImprovedLooksAtFewer) {
  Dice dice(4);
  std::uint64_t basic_work = 0;
  std::uint64_t improved_work = 0;
  int feasible = 0;
  for (int round = 0; round < 200; ++round) {
    const Case one(dice, 1 + dice.below(80), 1 + dice.below(5));
    std::vector<Solution> by_basic = one.current;
    std::vector<Solution> by_improved = one.current;
    const Allocation basic = make_basic_trader(one.menu)->allocate(one.frame(), by_basic);
    const Allocation improved = make_improved_trader(one.menu)->allocate(one.frame(), by_improved);
    ASSERT_EQ(by_basic, by_improved) << round;
    ASSERT_EQ(basic.rounds, improved.rounds);
    ASSERT_EQ(basic.feasibility == Feasibility::feasible, std::isfinite(one.risk_of(by_basic)));
    feasible += basic.feasibility == Feasibility::feasible ? 1 : 0;
    basic_work += basic.evaluations;
    improved_work += improved.evaluations;
  }
  EXPECT_GT(feasible, 50);
  EXPECT_LT(improved_work, basic_work);
}

std::vector<std::unique_ptr<Allocator>> all_allocators(const DetailMenu& menu) {
  std::vector<std::unique_ptr<Allocator>> all;
  all.push_back(make_basic_trader(menu));
  all.push_back(make_improved_trader(menu));
  all.push_back(make_price_allocator(menu));
  return all;
}

TEST(Allocators, DwellGivesWayToTheBudgetAndAPinDoesNot) {
  const DetailMenu menu({.features = {{{{0, 0, 0}, {10}}, {{1, 0, 0}, {1}}}}});
  const std::vector<Unrealism> criticality{{1, 0, 0}, {5, 0, 0}};
  for (const auto& allocator : all_allocators(menu)) {
    const auto choose = [&](Hold hold, std::int64_t budget, Feasibility expected, bool breaks_dwell) {
      std::vector<Solution> chosen{0, 0};
      const Allocation found = allocator->allocate({criticality, std::vector{hold, Hold::none}, {budget}}, chosen);
      EXPECT_EQ(found.feasibility, expected);
      EXPECT_EQ(found.broke_dwell, breaks_dwell);
      return chosen;
    };
    EXPECT_THAT(choose(Hold::none, 11, Feasibility::feasible, false), testing::ElementsAre(1, 0));
    EXPECT_THAT(choose(Hold::dwelling, 11, Feasibility::feasible, false), testing::ElementsAre(0, 1));
    EXPECT_THAT(choose(Hold::dwelling, 2, Feasibility::feasible, true), testing::ElementsAre(1, 1));
    EXPECT_THAT(choose(Hold::pinned, 2, Feasibility::proven_infeasible, false), testing::ElementsAre(0, 1));
  }
}

TEST(Allocators, ARepeatedFrameAllocatesNothing) {
  Dice dice(6);
  const Case one(dice, 200, 4);
  for (const auto& allocator : all_allocators(one.menu)) {
    std::vector<Solution> chosen = one.current;
    std::size_t before = 0;
    for (int frame = 0; frame < 8; ++frame) {
      before = allocations();
      chosen = one.current;
      allocator->allocate(one.frame(), chosen);
    }
    EXPECT_EQ(allocations(), before);
  }
}

TEST(DetailMenu, AFaultNamesItsFeatures) {
  const std::vector<DetailTerms> two(2);
  const auto fault_of = [](const DetailPlan& plan) { return DetailMenu(plan).fault().value_or(PlanFault{{}, {99}}); };
  const PlanFault stuck = fault_of({.features = {two, two, two}, .requirements = {{{1, 0}, 2, {}}, {{1, 1}, 2, {}}}});
  EXPECT_EQ(stuck.kind, PlanFault::Kind::no_combination);
  EXPECT_THAT(stuck.features, testing::ElementsAre(1, 2));
  EXPECT_THAT(fault_of({.features = {two, {{{}, {-1}}}}}).features, testing::ElementsAre(1));
  EXPECT_EQ(fault_of({.features = {two}, .caps = {{{0, 2}, 1}}}).kind, PlanFault::Kind::out_of_range);

  DetailPlan wide{.features = std::vector(40, two)};
  EXPECT_EQ(DetailMenu(wide).groups(), 40);
  for (std::uint32_t feature = 1; feature < 40; ++feature) wide.requirements.push_back({{feature, 1}, 0, {1}});
  EXPECT_EQ(fault_of(wide).kind, PlanFault::Kind::too_many_combinations);
}

}  // namespace
}  // namespace lodbench::lod
