// Gates by group through the real judge, on runs whose groups share each run's luck.
#include <cmath>
#include <iostream>

#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/model/records/grouping.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

/// A group's value on a side, where 1 is the candidate, and in a run. NaN if that run lacks the group.
using GroupTruth = std::function<double(std::uint32_t group, std::uint32_t side, Seed run)>;

Check judged_by_group(std::string_view written, std::uint32_t groups, const GroupTruth& truth,
                      std::vector<std::size_t> looks = {16, 32}) {
  Gate gate = gate_from_record(json(written).record(), gate_kinds()).value();
  gate.variant = "proxy";
  gate.against = gate.kind->compares ? "full" : "";
  const std::string key = group_key(grouping_of(gate), gate.metric);
  Samples samples{.variants = {{"full", {{gate.metric}}}, {"proxy", {{gate.metric}}}}};
  Judgement judgement = open_judgement({.looks = std::move(looks)}, {{open_check(gate)}});
  while (!judgement.wanted.empty()) {
    for (const Seed run : judgement.wanted[0].seeds) {
      samples.seeds.push_back(run);
      for (std::uint32_t side = 0; side < 2; ++side) {
        RecordTable table{{{"group"}, {"value"}}};
        for (std::uint32_t group = 0; group < groups; ++group) {
          const double value = truth(group, side, run);
          if (std::isnan(value)) continue;
          table.columns[0].values.push_back(group);
          table.columns[1].values.push_back(value);
        }
        samples.variants[side].metrics.values_at(0).push_back(1);
        samples.variants[side].extracts.push_back({{key, std::make_shared<const RecordTable>(std::move(table))}});
      }
    }
    judgement = judge_look(std::move(judgement), {&samples, 1});
  }
  return judgement.checks[0][0];
}

/// Each value is `level`, with noise of its run and of its own. The first `drifting` groups are off by `drift`.
GroupTruth noisy_groups(std::uint64_t suite, std::uint32_t drifting, double drift, double level = 100) {
  return [=](std::uint32_t group, std::uint32_t side, Seed run) {
    const double noise = 2 * normal_draw(suite, side, run) + 2 * normal_draw(suite, 2 + 2 * group + side, run);
    return level + noise + (side == 1 && group < drifting ? drift : 0);
  };
}

double share_with(Verdict verdict, std::size_t suites, const std::function<Check(std::uint64_t)>& judge) {
  double count = 0;
  for (std::uint64_t suite = 0; suite < suites; ++suite) count += judge(suite).verdict == verdict ? 1 : 0;
  std::cout << verdict_name(verdict) << " in " << count << " of " << suites << '\n';
  return count / static_cast<double>(suites);
}

constexpr std::string_view all_groups =
    R"json({"type": "equivalent", "metric": "mean(t)", "by": "g", "rel": 0.05})json";
constexpr std::string_view most_groups_gate =
    R"json({"type": "equivalent", "metric": "mean(t)", "by": "g", "rel": 0.05, "share": 0.8})json";
constexpr std::string_view geh_gate = R"json({"type": "equivalent", "metric": "count()", "by": "g", "geh": 5})json";

TEST(GroupErrorRates, AnIdenticalModelDoesNotFailHoweverManyGroupsThereAre) {
  EXPECT_LE(share_with(Verdict::fail, 1000,
                       [](auto suite) { return judged_by_group(all_groups, 10, noisy_groups(suite, 0, 0)); }),
            0.001);
  // With no margin at all, every group lies on it, so only the correction keeps them from failing: without it,
  // about four suites in ten would.
  constexpr std::string_view no_margin = R"json({"type": "equivalent", "metric": "mean(t)", "by": "g", "abs": 0})json";
  EXPECT_LE(share_with(Verdict::fail, 1000,
                       [&](auto suite) { return judged_by_group(no_margin, 1000, noisy_groups(suite, 0, 0), {12}); }),
            0.001);
}

TEST(GroupErrorRates, AGroupOnTheMarginRarelyPasses) {
  const double passed = share_with(
      Verdict::pass, 2000, [](auto suite) { return judged_by_group(all_groups, 4, noisy_groups(suite, 1, 5)); });
  EXPECT_LE(passed, 0.055);
  EXPECT_GE(passed, 0.02);
  // Two of five are on the margin, and one may be outside.
  EXPECT_LE(share_with(Verdict::pass, 2000,
                       [](auto suite) { return judged_by_group(most_groups_gate, 5, noisy_groups(suite, 2, 5)); }),
            0.055);
  // 400 and 506.4 have a GEH of 5.
  EXPECT_LE(share_with(Verdict::pass, 2000,
                       [](auto suite) { return judged_by_group(geh_gate, 2, noisy_groups(suite, 1, 106.445, 400)); }),
            0.055);
}

TEST(Groups, AShareOfThemMayBeOutside) {
  const Check all = judged_by_group(all_groups, 10, noisy_groups(1, 2, 30));
  EXPECT_EQ(all.verdict, Verdict::fail);
  EXPECT_EQ(all.groups->failed, 2);
  EXPECT_NEAR(all.groups->ranked[0].margin_share, 6, 1);
  EXPECT_EQ(judged_by_group(most_groups_gate, 10, noisy_groups(1, 2, 30)).verdict, Verdict::pass);
  EXPECT_EQ(judged_by_group(most_groups_gate, 10, noisy_groups(1, 3, 30)).verdict, Verdict::fail);
}

TEST(Groups, GehAllowsMoreAboveThanBelowAndScalesWithThePeriod) {
  const auto verdict = [](double count, std::string_view gate = geh_gate) {
    return judged_by_group(gate, 1, [count](auto, std::uint32_t side, auto) { return side == 1 ? count : 400.0; })
        .verdict;
  };
  EXPECT_EQ(verdict(506), Verdict::pass);
  EXPECT_EQ(verdict(507), Verdict::fail);
  EXPECT_EQ(verdict(307), Verdict::pass);
  EXPECT_EQ(verdict(306), Verdict::fail);
  // In a quarter of an hour these are 1,600 and 1,804 or 1,808 an hour, with a GEH of 4.9 or 5.04.
  constexpr std::string_view quarter =
      R"json({"type": "equivalent", "metric": "count()", "by": "g", "geh": 5, "period_s": 900})json";
  EXPECT_EQ(verdict(451, quarter), Verdict::pass);
  EXPECT_EQ(verdict(452, quarter), Verdict::fail);
}

TEST(Groups, OneThatOnlyOneSideHasIsADifferenceAndARareOneIsNoPass) {
  const Check extra = judged_by_group(all_groups, 3, [](std::uint32_t group, std::uint32_t side, auto) {
    return group == 2 && side == 0 ? NAN : 100.0;
  });
  EXPECT_EQ(extra.verdict, Verdict::fail);
  EXPECT_EQ(extra.groups->ranked[0].name, "2");
  const Check rare = judged_by_group(
      all_groups, 3, [](std::uint32_t group, auto, Seed run) { return group == 2 && run != 3 ? NAN : 100.0; });
  EXPECT_EQ(rare.verdict, Verdict::inconclusive);
  EXPECT_THAT(rare.notes, ElementsAre(HasSubstr("too few runs have 1 group")));
}

TEST(Groups, ALimitHoldsInEachOfThemOnEverySeed) {
  const GroupTruth once = [](std::uint32_t group, auto, Seed run) { return group == 1 && run == 5 ? 9.0 : 1.0; };
  const Check check = judged_by_group(R"json({"type": "limit", "metric": "max(t)", "by": "g", "max": 2})json", 4, once);
  EXPECT_EQ(check.verdict, Verdict::fail);
  EXPECT_THAT(check.worst_seeds, ElementsAre(5));
  EXPECT_EQ(
      judged_by_group(R"json({"type": "limit", "metric": "max(t)", "by": "g", "max": 2, "share": 0.75})json", 4, once)
          .verdict,
      Verdict::pass);
}

}  // namespace

}  // namespace lodbench::runner
