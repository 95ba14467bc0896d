// The sweep's oracle is the proxy: the two must give the same run, bit for bit.
#include <hwy/targets.h>

#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "runners/platform/parallel.hpp"
#include "scenarios/traffic/dispatch/districts.hpp"
#include "scenarios/traffic/dispatch/due_scan.hpp"
#include "tests/helpers/product.hpp"
#include "tests/traffic/twin_runs.hpp"

namespace lodbench::traffic {
namespace {

TEST(Sweep, GivesTheProxysRunInAnyCityHoweverItIsSplit) {
  for (Seed seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    ASSERT_EQ(difference_from_proxy(random_setup(dice), dice, 300), "") << seed;
  }
}

TEST(Sweep, GivesTheProxysRunHoweverTheViewersMove) {
  for (Seed seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    traffic::Setup setup = random_setup(dice);
    setup.viewing = random_viewing(dice, *setup.city);
    ASSERT_EQ(difference_from_proxy(setup, dice, 100), "") << seed;
  }
}

TEST(Sweep, GivesTheSameRunOnThreads) {
  for (const double density : {0.16, 0.6}) {
    traffic::Setup setup = maze_setup(40, density);
    setup.districts = 8;
    setup.probes = std::make_shared<ProbeRoute>(draw_route(*setup.city, 20, 1, 1));
    const auto proxy = start_proxy(setup, 1);
    const auto sweep = start_sweep(setup, 1);
    advance(*proxy, 200);
    sweep->advance_to(200, runner::parallel_for_on(3));
    EXPECT_EQ(sweep->state_hash(), proxy->state_hash());
    for (const char* metric : {"road_time_sd_s", "trip_time_mean_s", "queue_p95_cars", "waypoint_1_s"})
      EXPECT_EQ(sweep->metrics()[metric], proxy->metrics()[metric]) << metric;
  }
}

TEST(Sweep, WithAViewerItsCountersDoNotDependOnTheCutsInTime) {
  Dice dice(1);
  traffic::Setup setup = maze_setup(10, 0.5);
  setup.viewing = random_viewing(dice, *setup.city);
  const auto cut = start_sweep(setup, 1);
  for (int slice = 1; slice <= 777; ++slice) advance(*cut, 100.0 * slice / 777);
  EXPECT_EQ(Value(cut->metrics()), Value(metrics_after(start_sweep, setup, 100)));
}

TEST(Districts, NoTwoInAShiftTouchTheSameJunction) {
  for (Seed seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    const traffic::Setup setup = random_setup(dice);
    const Districts districts(*setup.city, setup.districts);
    std::multiset<std::uint32_t> run;
    for (const std::vector<std::uint32_t>& shift : districts.shifts) {
      std::map<std::uint32_t, std::uint32_t> touched_by;
      for (const std::uint32_t district : shift) {
        for (std::uint32_t place = districts.ranges[district].first; place < districts.ranges[district].end; ++place) {
          const std::uint32_t junction = *run.insert(districts.order[place]);
          ASSERT_EQ(touched_by.try_emplace(junction, district).first->second, district);
          for (const std::uint32_t lane : districts.lanes_from(junction))
            ASSERT_EQ(touched_by.try_emplace(setup.city->lanes[lane].to_junction, district).first->second, district);
        }
      }
    }
    EXPECT_TRUE(std::ranges::equal(run, std::views::iota(0U, setup.city->junctions())));
  }
}

TEST(Districts, ALargeMazeNeedsTwoShiftsAndASmallOneIsNotCut) {
  EXPECT_EQ(Districts::usual_count(*maze_setup(20, 0).city), 1);
  const traffic::Setup large = maze_setup(100, 0);
  const Districts districts(*large.city, Districts::usual_count(*large.city));
  EXPECT_EQ(districts.shifts, (std::vector<std::vector<std::uint32_t>>{{0, 2}, {1, 3}}));
}

TEST(DueScan, AgreesWithItsTwinOnEveryInstructionSet) {
  Dice dice(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::size_t size = 0; size < 70; ++size) {
      std::vector<Tick> ticks(size);
      for (Tick& tick : ticks) tick = dice.one_in(5) ? never : dice.below(10);
      std::vector<std::uint32_t> junctions(size);
      std::iota(junctions.begin(), junctions.end(), 100U);
      std::vector<std::uint32_t> found(size + due_scan_slack);
      std::vector<std::uint32_t> expected = found;
      found.resize(find_due(ticks, junctions.data(), 5, found.data()));
      expected.resize(find_due_scalar(ticks, junctions.data(), 5, expected.data()));
      ASSERT_EQ(found, expected) << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

using SweepReference = runner::Product;

TEST_F(SweepReference, GivesTheProxysSamplesOnEveryRealNetwork) {
  SKIP_WITHOUT_REFERENCE();
  for (const char* name : {"bologna_acosta.net.xml", "berlin_doerpfeldstrasse.net.xml", "west_oakland.osm",
                           "bad_hersfeld.osm", "lima_gmns", "cambridge_intersection_gmns"}) {
    const auto outcome = run(R"({"scenario": "traffic", "replicates": 2, "gates": [], "variants": ["proxy", "sweep"],
                                 "params": {"density": 0.2, "warmup_s": 100, "duration_s": 200}})",
                             {"--set", "network=" + runner::reference_path("traffic/networks").append(name).string()});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    for (const char* metric : {"road_time_sd_s", "queue_mean_cars"})
      EXPECT_EQ(outcome.samples("sweep", metric), outcome.samples("proxy", metric)) << name;
  }
}

}  // namespace
}  // namespace lodbench::traffic
