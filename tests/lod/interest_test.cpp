// Every index, and the running sum of every standing query's changes, against testing each object in plain code.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <map>
#include <numbers>
#include <set>

#include "core/src/interest/object_tree.hpp"
#include "core/src/interest/packed_forest.hpp"
#include "lodbench/standing_interest.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

using std::numbers::pi;
using Ids = std::vector<std::uint32_t>;
using Objects = std::map<std::uint32_t, Ball>;

Ids expected(const Objects& objects, const InterestQuery& query) {
  Ids ids;
  for (const auto& [id, ball] : objects) {
    if (query.accepts(bounds_of(ball))) ids.push_back(id);
  }
  return ids;
}

Ids found_by(const InterestIndex& index, const InterestQuery& query) {
  Ids ids;
  index.find(query, ids);
  std::ranges::sort(ids);
  return ids;
}

InterestQuery any_query(Dice& dice) {
  constexpr std::array angles{0.0, 1e-5, 1e-3, 1e-3, 0.01, 0.01, 0.3, 7.0};
  InterestQuery query = InterestQuery::at(dice.point(120, true), angles[dice.below(angles.size())]);
  if (dice.one_in(5)) query.high = query.low + Float3{20, 5, 0};
  return query;
}

/// Rounds of few edits and of many, which grow the scene, stir it and empty it.
template <typename Apply>
void edit_at_random(Dice& dice, int round, Objects& objects, const Apply& apply) {
  const bool empties = round % 40 >= 34;
  for (std::uint32_t edits = round % 20 == 0 || empties ? 900 : dice.below(25); edits > 0; --edits) {
    const std::uint32_t id = dice.below(dice.one_in(3) ? 12 : 700);
    if (empties || dice.one_in(5)) {
      objects.erase(id);
      apply(id, nullptr);
      continue;
    }
    const bool is_new = !objects.contains(id);
    Ball& ball = objects[id];
    ball.center = is_new || dice.one_in(3) ? dice.point(100, dice.one_in(2)) : ball.center + dice.point(2);
    if (dice.one_in(20)) ball.center = {7, 7, 0};
    if (is_new || dice.one_in(3)) ball.radius = dice.one_in(20) ? 0 : 0.3F / dice.between(0.01F, 1);
    apply(id, &ball);
  }
}

void expect_exact_under_edits(InterestIndex& index, std::uint64_t seed) {
  Dice dice(seed);
  Objects objects;
  for (int round = 0; round < 90; ++round) {
    edit_at_random(dice, round, objects, [&](std::uint32_t id, const Ball* ball) {
      ball != nullptr ? index.set(id, *ball) : index.remove(id);
    });
    index.commit();
    ASSERT_TRUE(index.validate()) << "seed " << seed << ", round " << round;
    for (int i = 0; i < 6; ++i) {
      const InterestQuery query = any_query(dice);
      ASSERT_EQ(found_by(index, query), expected(objects, query)) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Interest, ThePredicateIsThatOfTheSolidAngle) {
  EXPECT_DOUBLE_EQ(solid_angle_sr({{5, 0, 0}, 3}, {}), 2 * pi * 0.2);
  EXPECT_DOUBLE_EQ(solid_angle_sr({{3, 0, 0}, 3}, {}), 4 * pi);
  EXPECT_DOUBLE_EQ(solid_angle_of_pixels_sr(600, 400), 2 * pi * 0.2);
  for (const float distance : {1.5F, 30.0F, 1772.0F}) {
    const Ball ball{{0, distance, 0}, 1};
    EXPECT_TRUE(InterestQuery::at({}, solid_angle_sr(ball, {}) * 0.99999).accepts(bounds_of(ball)));
    EXPECT_FALSE(InterestQuery::at({}, solid_angle_sr(ball, {}) * 1.00001).accepts(bounds_of(ball)));
  }
  EXPECT_TRUE(InterestQuery::at({}, 0).accepts(bounds_of({{1e8, 0, 0}, 0})));
  EXPECT_TRUE(InterestQuery::at({}, 7).accepts(bounds_of({{3, 0, 0}, 3})));
  EXPECT_FALSE(InterestQuery::at({}, 7).accepts(bounds_of({{3.001F, 0, 0}, 3})));
}

TEST(Interest, TheSimdIndexesAreExactOnEveryTarget) {
  std::uint64_t seed = 0;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    expect_exact_under_edits(*make_brute_force_index(), ++seed);
    expect_exact_under_edits(*make_size_class_index(), ++seed);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Interest, TheTreesAreExactAtAnyBranchingFactor) {
  std::uint64_t seed = 0;
  for (const std::uint32_t branching : {3U, 4U, 10U, 64U}) {
    for (int kind = 0; kind < 4; ++kind)
      expect_exact_under_edits(*make_tree_index({branching, kind % 2 == 0, kind < 2}), ++seed);
  }
}

void apply_changes(const InterestChanges& changes, std::set<std::uint32_t>& results) {
  for (const std::uint32_t id : changes.additions) ASSERT_TRUE(results.insert(id).second);
  for (const std::uint32_t id : changes.removals) {
    ASSERT_EQ(results.erase(id), 1);
    ASSERT_EQ(std::ranges::count(changes.additions, id), 0);
  }
}

void expect_largest_first(const Ids& additions, const Objects& objects, const InterestQuery& query) {
  for (std::size_t i = 1; query.low == query.high && i < additions.size(); ++i)
    ASSERT_GE(solid_angle_sr(objects.at(additions[i - 1]), query.low) * 1.001,
              solid_angle_sr(objects.at(additions[i]), query.low));
}

InterestQuery next_query(Dice& dice, const InterestQuery& query, bool walks) {
  const Float3 step = walks ? dice.point(3) : Float3();
  return dice.one_in(25) ? any_query(dice) : InterestQuery{query.low + step, query.high + step, query.least_ratio_sq};
}

TEST(Interest, TheRunningSumOfAStandingQuerysChangesIsExact) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    Dice dice(seed);
    StandingInterest index({.branching = 3 + seed * seed / 4, .settle_updates = seed % 6});
    Objects objects;
    std::vector<InterestQuery> queries(6);
    std::vector<std::set<std::uint32_t>> results(queries.size());
    for (int round = 0; round < 130; ++round) {
      edit_at_random(dice, round, objects, [&](std::uint32_t id, const Ball* ball) {
        ball != nullptr ? index.set(id, *ball) : index.remove(id);
      });
      for (std::uint32_t i = 0; i < queries.size(); ++i) {
        if (dice.one_in(40)) {
          index.remove_query(i);
          results[i].clear();
        }
        queries[i] = round == 0 ? any_query(dice) : next_query(dice, queries[i], i < 2);
        index.set_query(i, queries[i]);
      }
      index.update();
      ASSERT_TRUE(index.validate()) << "seed " << seed << ", round " << round;
      for (std::uint32_t i = 0; i < queries.size(); ++i) {
        apply_changes(index.changes(i), results[i]);
        expect_largest_first(index.changes(i).additions, objects, queries[i]);
        ASSERT_EQ(Ids(results[i].begin(), results[i].end()), expected(objects, queries[i]))
            << "seed " << seed << ", round " << round;
      }
    }
  }
}

/// The events that a querier hears on its way, about an object that it sees up to 10 m away.
std::size_t events_along(const std::vector<Float3>& way, float hysteresis = 0) {
  StandingInterest index({.hysteresis = hysteresis});
  index.set(0, {{}, 1});
  std::size_t events = 0;
  for (const Float3 place : way) {
    index.set_query(0, {place, place, 0.01F});
    index.update();
    events += index.changes(0).additions.size() + index.changes(0).removals.size();
  }
  return events;
}

TEST(Interest, LeavingInAnyDirectionOrByTeleportIsOneRemoval) {
  Dice dice(1);
  for (int i = 0; i < 50; ++i) {
    const Float3 direction = dice.point(1, true);
    std::vector<Float3> way(40);
    for (std::size_t step = 0; step < way.size(); ++step)
      way[step] = (static_cast<float>(step) / length(direction)) * direction;
    EXPECT_EQ(events_along(way), 2);
    EXPECT_EQ(events_along({way[0], 1000 * way.back()}), 2);
  }
}

TEST(Interest, WithHysteresisSwayingOnTheBorderIsOneEvent) {
  std::vector<Float3> way(20);
  for (std::size_t i = 0; i < way.size(); ++i) way[i] = {i % 2 == 0 ? 10.005F : 9.995F, 0, 0};
  EXPECT_EQ(events_along(way), 19);
  EXPECT_EQ(events_along(way, 0.01F), 1);
  way.push_back({10.2F, 0, 0});
  EXPECT_EQ(events_along(way, 0.01F), 2);
}

TEST(Interest, SplitsAndRebuildsNeverReportAnUnchangedObject) {
  // The object is kept only by the hysteresis, so a cut that forgot it would lose it for good.
  StandingInterest index({.branching = 3, .hysteresis = 0.5F});
  index.set(0, {{9, 0, 0}, 1});
  for (std::uint32_t i = 0; i < 300; ++i) {
    const Float3 place{i == 0 ? 0.0F : -3.0F, 0, 0};
    index.set_query(0, {place, place, 0.01F});
    index.set(1 + i, {{9, 0.01F * static_cast<float>(i), 0}, 0.01F});
    index.update();
    ASSERT_EQ(index.changes(0).additions.size(), i == 0 ? 1 : 0);
    ASSERT_TRUE(index.changes(0).removals.empty());
    ASSERT_TRUE(index.validate());
  }
}

std::size_t depth_of(const ObjectTree& tree, BranchId branch) {
  std::size_t below = 0;
  for (const BranchId child : tree.children(branch))
    below = tree.branch(branch).holds_objects ? 0 : std::max(below, depth_of(tree, child));
  return below + 1;
}

TEST(Interest, ObjectsInOrderAlongALineOrOnOneSpotMakeAShallowTreeThatMergesAgain) {
  for (const float spacing : {0.0F, 3.0F}) {
    ObjectTree tree({.builds_in_bulk = false});
    for (std::uint32_t i = 0; i < 5000; ++i) tree.set(i, {{spacing * static_cast<float>(i), 0, 0}, 1});
    EXPECT_LE(depth_of(tree, tree.root()), 8);
    EXPECT_EQ(found_by(tree, InterestQuery::at({}, 0)).size(), 5000);
    for (std::uint32_t i = 0; i < 5000; ++i) {
      if (i % 1000 != 0) tree.remove(i);
    }
    EXPECT_EQ(depth_of(tree, tree.root()), 1);
  }
}

TEST(Interest, EveryIndexTakesABallThatIsNotValidAsARemoval) {
  const std::array<std::unique_ptr<InterestIndex>, 3> indexes{make_brute_force_index(), make_size_class_index(),
                                                              make_tree_index({.branching = 0})};
  for (const auto& index : indexes) {
    for (std::uint32_t i = 0; i < 50; ++i) index->set(i, {{static_cast<float>(i), 0, 0}, 1});
    index->set(3, {{std::nanf(""), 0, 0}, 1});
    index->set(4, {{}, -1});
    index->commit();
    EXPECT_EQ(found_by(*index, InterestQuery::at({}, 0)).size(), 48);
  }
}

TEST(Interest, ValidateNoticesEditsThatHaveNotBeenTakenIn) {
  const std::array<std::unique_ptr<InterestIndex>, 2> indexes{make_size_class_index(), make_tree_index()};
  for (const auto& index : indexes) {
    index->set(0, {{}, 1});
    EXPECT_FALSE(index->validate());
    index->commit();
    EXPECT_TRUE(index->validate());
  }
  StandingInterest standing;
  standing.set(0, {{}, 1});
  standing.set_query(0, InterestQuery::at({}, 1));
  standing.update();
  standing.set(0, {{100, 0, 0}, 1});
  EXPECT_FALSE(standing.validate());
}

TEST(Interest, ValidateNoticesALeafThatHasOutgrownItsNode) {
  PackedForest forest;
  std::vector<KdItem> scratch;
  forest.build(std::vector<PackedEntry>(100, {{}, 1, 0}), scratch);
  EXPECT_TRUE(forest.validate());
  forest.leaves[5].set(2, {9, 0, 0}, 1);
  EXPECT_FALSE(forest.validate());
  std::vector<std::uint32_t> changed{5};
  forest.refit(changed);
  EXPECT_TRUE(forest.validate());
}

TEST(Interest, RemovingTheLargestObjectShrinksItsSubtreesRadius) {
  ObjectTree tree({});
  for (std::uint32_t i = 0; i < 500; ++i) tree.set(i, {{static_cast<float>(i), 0, 0}, i == 77 ? 90.0F : 1});
  tree.commit();
  EXPECT_EQ(tree.branch(tree.root()).bounds.radius, 90);
  tree.remove(77);
  EXPECT_EQ(tree.branch(tree.root()).bounds.radius, 1);
}

}  // namespace
}  // namespace lodbench::lod
