// From rows to pictures, and from pictures to charts.
#include "runners/model/pictures.hpp"

#include <gmock/gmock.h>

#include "core/support/random.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/report/page/run_charts.hpp"

namespace lodbench::runner {
namespace {

/// Three runs a side of 3,000 frames, between 9 and 11 ms. Only the second run of "<new>" has hitches: six, of 60 ms.
Experiment pictured_captures() {
  const Words columns{"frames.Frame_ms", "FRAMES.frame_ms"};
  Experiment experiment{.samples = {.variants = {{.name = "old"}, {.name = "<new>"}}}};
  for (std::uint32_t run = 0; run < 6; ++run) {
    RecordColumn frames{.values = {NAN}};
    for (std::size_t frame = 0; frame < 3000; ++frame)
      frames.values.push_back(run == 4 && frame % 500 == 250 ? 60
                                                             : 9 + 2 * to_unit_interval(random_bits(1, run, 0, frame)));
    Extracts& extracts = experiment.samples.variants[run / 3].extracts.emplace_back();
    for (const Recipe& recipe : picture_recipes(columns))
      extracts[recipe.key] = std::make_shared<RecordTable>(recipe.make({{&frames}, frames.values.size()}));
  }
  experiment.pictures = pictures_of(experiment.samples, columns);
  return experiment;
}

Check check_of_many_groups() {
  Check check{.gate = {&equivalent_gate(), "mean(time_s)", "<new>", "old", {{"rel", 0.1}}}};
  check.groups = {"zone", 31, 31, 28, 3, {{"lost", Verdict::fail, NAN, 1, NAN}}};
  for (int rank = 1; rank <= 30; ++rank) {
    check.groups->ranked.push_back({"<zone " + std::to_string(rank) + ">", rank < 3 ? Verdict::fail : Verdict::pass, 1,
                                    1, (rank % 2 == 0 ? -2.7 : 2.7) / rank});
  }
  return check;
}

TEST(Pictures, QuantilesShowHitchesThatOnlyOneRunHas) {
  const List pictures = pictured_captures().pictures;
  ASSERT_EQ(pictures.size(), 2);
  const List& shares = pictures[0]["shares"].items();
  const List& quantiles = pictures[0]["variants"].items().at(1)["quantiles"].items();
  ASSERT_EQ(quantiles.size(), shares.size());
  for (std::size_t i = 0; i < shares.size(); ++i) {
    // Six frames in 9,000 are hitches. Next to that edge, a run's own quantiles lie too far apart to say.
    const double share = shares[i].number();
    if (std::abs(1 - share - 6.0 / 9000) < 0.0002) continue;
    EXPECT_NEAR(quantiles[i].number(), share > 1 - 6.0 / 9000 ? 60 : 9 + 2 * share, 0.06) << share;
  }
}

TEST(Pictures, TheWorstRunIsDrawnWithEachHitchMarked) {
  const std::vector<Chart> charts = record_charts(pictured_captures());
  ASSERT_EQ(charts.size(), 3);
  const std::vector<Line>& lines = std::get<Plot>(charts[2].content).lines;
  ASSERT_EQ(lines.size(), 5);
  EXPECT_EQ(lines[1].points.size(), 0);
  EXPECT_EQ(lines[2].name, "<new>, run 2");
  ASSERT_EQ(lines[3].points.size(), 6);
  EXPECT_NEAR(lines[3].points[0].x, 2.5, 0.05);
  EXPECT_EQ(lines[4].name, "a hitch is above 25 ms");
}

TEST(Pictures, TextAndEmptyColumnsHaveNone) {
  for (const RecordColumn& column :
       {RecordColumn{"frame_ms", {0, 0}, {"slow"}}, RecordColumn{"frame_ms", {NAN, NAN}}}) {
    for (const Recipe& recipe : picture_recipes({"frame_ms"})) EXPECT_EQ(recipe.make({{&column}, 2}).rows(), 0);
  }
  EXPECT_TRUE(pictures_of({.variants = {{.name = "old", .extracts = {{}}}}}, {"frame_ms"}).empty());
  EXPECT_EQ(picture_recipes({"a", "b", "c", "d", "e", "f", "g"}).size(), 6);
}

TEST(Pictures, DamagedOnesStillMakeSoundCharts) {
  const Experiment sound = pictured_captures();
  const List junk{Value(), "text", -1e308, List{1e308, "x", -1e308, Value()}, List{Record{{"name", 3}}}, Record()};
  for (std::size_t index = 0; index < sound.pictures.size(); ++index) {
    for (const char* key :
         {"type", "column", "shares", "hitch_ms", "variants", "quantiles", "time_s", "peak_ms", "run"}) {
      for (const Value& value : junk) {
        Experiment damaged = sound;
        Record& picture = damaged.pictures[index].record();
        picture.find("variants")->list()[0].record().set(key, value);
        picture.set(key, value);
        const std::vector<Chart> charts = record_charts(damaged);
        EXPECT_FALSE(charts.empty());
        for (const Chart& chart : charts) EXPECT_EQ(to_svg(chart).find("nan"), std::string::npos) << key;
      }
    }
  }
}

TEST(Pictures, TheWorstGroupsAreRankedAndTheirNamesStayText) {
  const std::vector<Chart> charts = record_charts({.checks = {check_of_many_groups()}});
  ASSERT_EQ(charts.size(), 1);
  EXPECT_EQ(std::get<Ranking>(charts[0].content).rows.size(), 20);
  const std::string svg = to_svg(charts[0]);
  EXPECT_THAT(svg, testing::HasSubstr("&#60;zone 1&#62; ✗"));
  EXPECT_THAT(svg, testing::HasSubstr("one side lacks it"));
  EXPECT_THAT(svg, testing::Not(testing::HasSubstr("<zone")));
}

}  // namespace
}  // namespace lodbench::runner
