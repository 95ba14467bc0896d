// The sweep against its plain twin, against itself however it is split, and against the proxy.
#include <hwy/targets.h>

#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "runners/platform/parallel.hpp"
#include "scenarios/traffic/dispatch/sweep.hpp"
#include "scenarios/traffic/dispatch/sweep/districts.hpp"
#include "scenarios/traffic/dispatch/sweep/due_scan.hpp"
#include "tests/helpers/product.hpp"
#include "tests/traffic/twin_runs.hpp"

namespace lodbench::traffic {
namespace {

/// A sweep without a method around it.
struct SweptCity {
  SweptCity(const traffic::Setup& setup, Seed seed)
      : starts(scatter_cars(*setup.city, setup.cars, seed)),
        routes(*setup.city, seed),
        journeys(*setup.city, starts, routes),
        lanes(*setup.city, starts, journeys, routes),
        meter(*setup.city, setup.cars, 1),
        sweep(*setup.city, lanes, meter, setup.districts) {
    if (setup.probes) routes.send_probes(*setup.probes);
    sweep.expect_heads(journeys);
  }

  [[nodiscard]] std::uint64_t hash() const {
    Hash all;
    journeys.add_to(all);
    for (const Whereabouts& place : lanes.whereabouts()) all.add(place.lane, sweep.arrival(place.lane));
    return all.value();
  }

  std::vector<Start> starts;
  Routes routes;
  Journeys journeys;
  Lanes lanes;
  Meter meter;
  Sweep sweep;
};

std::string difference_from_one_district(traffic::Setup setup, Dice& dice, double duration_s) {
  const auto split = start_sweep(setup, 1);
  setup.districts = 1;
  return difference(*start_sweep(setup, 1), *split, dice, duration_s);
}

TEST(Sweep, ItsBatchesAgreeWithOneJunctionAtATime) {
  for (Seed seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const traffic::Setup setup = random_setup(dice);
    SweptCity batched(setup, seed);
    SweptCity plain(setup, seed);
    std::vector<std::uint32_t> junctions(setup.city->junctions());
    std::iota(junctions.begin(), junctions.end(), 0U);
    std::uint64_t heard = 0;
    plain.sweep.watch(junctions, [&heard](const Move& /*move*/, const Forecast& forecast) {
      ++heard;
      return forecast;
    });
    for (Tick tick = 1; tick <= 20'000; ++tick) plain.sweep.keep_up(tick, one_by_one);
    batched.sweep.run_until(20'000, one_by_one);
    ASSERT_EQ(batched.hash(), plain.hash()) << seed;
    ASSERT_EQ(batched.sweep.take_move_count(), heard) << seed;
  }
}

TEST(Sweep, NoLaneIsOverfilledAndNoCarThatCouldGoWaitsBeyondAWindow) {
  for (Seed seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const traffic::Setup setup = random_setup(dice);
    const City& city = *setup.city;
    SweptCity run(setup, seed);
    const Tick window = run.sweep.window_ticks();
    for (Tick now = window; now < 100 * window; now += window) {
      run.sweep.run_until(now, one_by_one);
      for (std::uint32_t lane = 0; lane < city.lanes.size(); ++lane) {
        const bool is_ready =
            std::max(run.sweep.arrival(lane), run.sweep.free_from(city.lanes[lane].to_junction)) <= now;
        // A place that is freed in a window's last tick is taken in the next one's first.
        const auto room_before = [&](std::uint32_t onto) {
          return run.lanes.room(onto) - (run.lanes.departures(onto)[0] == now ? 1 : 0);
        };
        const bool is_stalled = is_ready && run.lanes.choose(lane, room_before).exists();
        if (is_stalled || run.lanes.count(lane) > city.details[lane].packed_at) FAIL() << seed << " " << now;
      }
    }
  }
}

TEST(Sweep, GivesTheSameRunHoweverTheCityAndTheTimeAreSplit) {
  for (Seed seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    ASSERT_EQ(difference_from_one_district(random_setup(dice), dice, 200), "") << seed;
  }
}

TEST(Sweep, GivesTheSameRunForAnySplitHoweverTheViewersMove) {
  for (Seed seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    traffic::Setup setup = random_setup(dice);
    setup.viewing = random_viewing(dice, *setup.city);
    ASSERT_EQ(difference_from_one_district(setup, dice, 100), "") << seed;
  }
}

TEST(Sweep, DrivesTheCarsInViewOnceAFrameAndAtLeastTwentyTimesASecond) {
  traffic::Setup setup = maze_setup(6, 0.16);
  for (const auto& [frame_ticks, step_ticks] : {std::pair<Tick, double>(5, 5), {2, 2}, {7, 1}, {100, 5}}) {
    setup.viewing = std::make_shared<Viewing>(Viewing{.streets = Streets(*setup.city), .frame_ticks = frame_ticks});
    const double proxy_steps = metrics_after(start_proxy, setup, 200)["car_steps"].number();
    EXPECT_NEAR(proxy_steps / metrics_after(start_sweep, setup, 200)["car_steps"].number(), step_ticks,
                0.15 * step_ticks);
  }
}

TEST(Sweep, GivesTheSameRunOnThreads) {
  for (const double density : {0.16, 0.6}) {
    traffic::Setup setup = maze_setup(40, density);
    setup.probes = std::make_shared<ProbeRoute>(draw_route(*setup.city, 20, 1, 1));
    const auto alone = start_sweep(setup, 1);
    setup.districts = 8;
    const auto shared = start_sweep(setup, 1);
    advance(*alone, 100);
    shared->advance_to(100, runner::parallel_for_on(3));
    EXPECT_EQ(shared->state_hash(), alone->state_hash());
    EXPECT_EQ(Value(shared->metrics()), Value(alone->metrics()));
  }
}

TEST(Sweep, GivesTheProxysRunWhileNoRoadFills) {
  const traffic::Setup setup = setup_of(generate_maze({.size = 6, .shortest_road_m = 200, .longest_road_m = 300}), 300);
  for (Seed seed = 0; seed < 5; ++seed) {
    Dice dice(seed);
    EXPECT_EQ(difference(*start_proxy(setup, seed), *start_sweep(setup, seed), dice, 600), "") << seed;
  }
}

TEST(Sweep, AFreedPlaceRunsBackThroughAJamAsFastAsUnderTheProxy) {
  traffic::Setup setup = maze_setup(8, 0);
  setup.cars = static_cast<std::uint32_t>(setup.city->places) - 1;
  const double proxy_s = metrics_after(start_proxy, setup, 5000)["road_time_mean_s"].number();
  EXPECT_NEAR(metrics_after(start_sweep, setup, 5000)["road_time_mean_s"].number(), proxy_s, 0.01 * proxy_s);
}

std::vector<std::uint32_t> junctions_of(std::span<const JunctionRun> runs) {
  std::vector<std::uint32_t> junctions;
  for (const JunctionRun run : runs) {
    for (std::uint32_t junction = run.first; junction < run.end; ++junction) junctions.push_back(junction);
  }
  return junctions;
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
        for (const std::uint32_t junction : junctions_of(districts.runs[district])) {
          run.insert(junction);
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
  EXPECT_EQ(districts.shifts, (std::vector<std::vector<std::uint32_t>>{{0, 2, 4, 6}, {1, 3, 5, 7}}));
}

TEST(DueScan, AgreesWithItsTwinOnEveryInstructionSet) {
  Dice dice(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::uint32_t size = 0; size < 70; ++size) {
      std::vector<Tick> ticks(size + 20);
      for (Tick& tick : ticks) tick = dice.one_in(5) ? never : dice.below(10);
      const std::array<JunctionRun, 2> runs{{{3, 3 + size}, {size + 9, size + 20}}};
      std::vector<std::uint32_t> found(size + 11 + due_scan_slack);
      std::vector<std::uint32_t> expected = found;
      found.resize(find_due(runs, ticks.data(), 5, found.data()));
      const std::size_t in_first = find_due_scalar(runs[0], ticks.data(), 5, expected.data());
      expected.resize(in_first + find_due_scalar(runs[1], ticks.data(), 5, expected.data() + in_first));
      ASSERT_EQ(found, expected) << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

using SweepReference = runner::Product;

TEST_F(SweepReference, IsWithinTwoPercentOfTheFullModelOnEveryRealNetwork) {
  SKIP_WITHOUT_REFERENCE();
  // Lima has few cars for its size, which keeps the full model quick.
  for (const auto& [name, traffic] : {std::pair("bologna_acosta.net.xml", "density=0.04"),
                                      {"berlin_doerpfeldstrasse.net.xml", "density=0.04"},
                                      {"west_oakland.osm", "density=0.04"},
                                      {"bad_hersfeld.osm", "density=0.04"},
                                      {"lima_gmns", "cars=1000"},
                                      {"cambridge_intersection_gmns", "density=0.2"}}) {
    const auto outcome =
        run(R"({"scenario": "traffic", "replicates": {"first": 8, "max": 128}, "replay": false,
        "variants": ["full", "sweep"], "params": {"warmup_s": 50, "duration_s": 200}, "timing": {"pairs": 0},
        "gates": [{"type": "equivalent", "metric": "road_time_mean_s", "rel": 0.02}]})",
            {"--set", traffic, "--set", "network=" + runner::reference_path("traffic/networks").append(name).string()});
    EXPECT_EQ(outcome.code, 0) << name << outcome.out << outcome.err;
  }
}

}  // namespace
}  // namespace lodbench::traffic
