#include <cmath>

#include "runners/model/records/digest.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

RunTables two_small_tables() {
  return {
      {{"frames", {"Frame_ms", "zone", "gap"}}, {"loads", {"gap", "size"}}},
      {{{{"Frame_ms", {10, 20, 30, 100}}, {"zone", {1, 0, 1, 1}, {"north", "old town"}}, {"gap", {1, NAN, 3, NAN}}}},
       {{{"gap", {7}}, {"size", {NAN}}}}}};
}

double reduced(const std::string& metric) {
  return with_records({}, record_needs({}, {metric}, {"frames", "loads"}), two_small_tables()).metrics[metric].number();
}

std::string refusal_of(const std::string& metric) {
  try {
    return "it gave " + std::to_string(reduced(metric));
  } catch (const RecordsError& error) {
    return error.what();
  }
}

TEST(Reductions, EachGivesItsKnownValue) {
  for (const auto& [metric, value] :
       std::vector<std::pair<std::string, double>>{{"mean(frame_ms)", 40},
                                                   {"sd(frame_ms)", std::sqrt(5000.0 / 3)},
                                                   {"min(frame_ms)", 10},
                                                   {"max( frame_ms )", 100},
                                                   {"sum(frames.frame_ms)", 160},
                                                   {"median(frame_ms)", 25},
                                                   {"p0(frame_ms)", 10},
                                                   {"p99(frame_ms)", 97.9},
                                                   {"p99.9(frame_ms)", 99.79},
                                                   {"p100(frame_ms)", 100},
                                                   {"low1(frame_ms)", 10},
                                                   {"low50(frame_ms)", 1000.0 / 65},
                                                   {"count(frames)", 4},
                                                   {"count(frame_ms > 20)", 2},
                                                   {"count(frame_ms>=20)", 3},
                                                   {"count(frame_ms < 20)", 1},
                                                   {"count(frame_ms <= 20)", 2},
                                                   {"count(frame_ms != 20)", 3},
                                                   {"share(frame_ms > 16.7)", 0.75},
                                                   {"share(zone == 'old town')", 0.75},
                                                   {"count(zone == north)", 1},
                                                   {"count(zone != nowhere)", 4}})
    EXPECT_NEAR(reduced(metric), value, 1e-9) << metric;
}

TEST(Reductions, CellsThatAreNotAvailableAreLeftOutAndCounted) {
  const Trial trial =
      with_records({}, record_needs({}, {"mean(frames.gap)", "share(frames.gap > 2)"}, {}), two_small_tables());
  EXPECT_EQ(trial.metrics["mean(frames.gap)"], 2);
  EXPECT_EQ(trial.metrics["share(frames.gap > 2)"], 0.5);
  EXPECT_THAT(trial.missing_cells, ElementsAre(testing::Pair("frames.gap", 2)));
}

TEST(Reductions, AMistakeIsNamedWithWhatWouldWork) {
  for (const auto& [metric, message] :
       std::vector<std::pair<std::string, std::string>>{{"meen(frame_ms)", "did you mean \"mean\""},
                                                        {"mean(fram_ms)", "did you mean \"Frame_ms\""},
                                                        {"mean(gap)", "write frames.gap"},
                                                        {"count()", "write count(frames)"},
                                                        {"p101(frame_ms)", "from 0 to 100"},
                                                        {"mean()", "the column is missing"},
                                                        {"mean(frame_ms > 3)", "only count and share"},
                                                        {"share(frame_ms)", "a condition is missing"},
                                                        {"count(frame_ms => 3)", "is no comparison"},
                                                        {"count(frame_ms > 3 ms)", "needs a number"},
                                                        {"count(frame_ms == slow)", "holds numbers"},
                                                        {"mean(frame_ms", "its brackets"},
                                                        {"mean(zone)", "holds text"},
                                                        {"mean(size)", "0 values in 1 row"}})
    EXPECT_THAT(refusal_of(metric), HasSubstr(message));
}

TEST(Patterns, AStarStandsForAnyText) {
  EXPECT_TRUE(pattern_matches("trip_*", "Trip_time_s", false));
  EXPECT_TRUE(pattern_matches("*_time_*_s", "road_time_p95_s", true));
  EXPECT_FALSE(pattern_matches("trip_*", "a_trip_s", false));
  EXPECT_FALSE(pattern_matches("ab*bc", "abc", false));
  EXPECT_FALSE(pattern_matches("*", "events", true));
  EXPECT_FALSE(is_metric_pattern("count(path == A*)"));
}

}  // namespace

}  // namespace lodbench::runner
