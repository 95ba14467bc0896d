// Viewers, hand-overs, probes and the bubble.
#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <set>

#include "scenarios/traffic/driving/profile.hpp"
#include "scenarios/traffic/network/clean_up.hpp"
#include "scenarios/traffic/network/maze.hpp"
#include "tests/helpers/dice.hpp"
#include "tests/traffic/city_helpers.hpp"
#include "tests/traffic/lawful.hpp"

namespace lodbench::traffic {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

bool crosses(Vec2 from, Vec2 to, Vec2 other_from, Vec2 other_to) {
  return cross(to - from, other_from - from) * cross(to - from, other_to - from) < 0 &&
         cross(other_to - other_from, from - other_from) * cross(other_to - other_from, to - other_from) < 0;
}

/// The sides of a maze's streets, and those of its junctions that no street opens.
std::vector<Portal> walls_of(const Streets& streets) {
  std::vector<Portal> walls;
  std::vector<Vec2> centers(streets.junction_centers.size());
  for (const Mouth mouth : streets.mouths) {
    const Portal near = streets.portal(mouth, 0);
    const Portal far = streets.portal(mouth, 1);
    walls.push_back({near.left, far.left});
    centers[streets.junction_at(mouth)] = near.middle() - junction_radius_m * unit_or(far.middle() - near.middle(), {});
  }
  for (std::uint32_t junction = 0; junction < centers.size(); ++junction) {
    for (const Vec2 out : {Vec2{5.5, 0}, Vec2{0, 5.5}, Vec2{-5.5, 0}, Vec2{0, -5.5}}) {
      const Vec2 middle = centers[junction] + out;
      const auto opens = [&](Mouth mouth) { return length(streets.portal(mouth, 0).middle() - middle) < 0.1; };
      if (std::ranges::none_of(streets.mouths_of(junction), opens))
        walls.push_back({middle + Vec2{-out.y, out.x}, middle + Vec2{out.y, -out.x}});
    }
  }
  return walls;
}

/// Those with a sampled point that the eye has a clear line to.
std::set<std::uint32_t> roads_in_sight(const Viewing& viewing, const std::vector<Portal>& walls, const Eye& eye) {
  std::set<std::uint32_t> roads;
  for (const Mouth mouth : viewing.streets.mouths) {
    const Portal near = viewing.streets.portal(mouth, 0);
    const Vec2 along = viewing.streets.portal(mouth, 1).middle() - near.middle();
    for (const double depth : {1e-4, 0.3}) {
      for (const double share : {0.001, 0.5, 0.999}) {
        const Vec2 point = near.left + share * (near.right - near.left) + depth * along;
        const Vec2 offset = point - eye.position;
        if (length(offset) > viewing.range_m ||
            dot(offset, eye.facing) < length(offset) * std::cos(viewing.angle_rad / 2))
          continue;
        if (std::ranges::none_of(
                walls, [&](const Portal& wall) { return crosses(eye.position, point, wall.left, wall.right); }))
          roads.insert(viewing.streets.road_from(mouth));
      }
    }
  }
  return roads;
}

TEST(Sight, PortalsFindEveryRoadThatARayReachesAndFewOthers) {
  const City city(generate_maze({.size = 5}), {}, 0.7);
  for (const double angle : {0.3, 1.5, 3.5, 2 * pi}) {
    const Viewing viewing{
        .streets = Streets(city), .frame_ticks = 70, .angle_rad = angle, .range_m = 250, .spin_rad_per_s = 0.7};
    const std::vector<Portal> walls = walls_of(viewing.streets);
    Audience audience(viewing, 1);
    std::size_t by_rays = 0;
    std::size_t by_portals = 0;
    for (int frame = 0; frame < 300; ++frame) {
      audience.next_frame();
      const std::set<std::uint32_t> found(audience.roads().begin(), audience.roads().end());
      const std::set<std::uint32_t> expected = roads_in_sight(viewing, walls, audience.eyes()[0]);
      ASSERT_TRUE(std::ranges::includes(found, expected)) << angle << ", frame " << frame;
      by_rays += expected.size();
      by_portals += found.size();
    }
    // The rays name one of a street's two roads for each end that they see, and skip the viewer's own street.
    EXPECT_LT(by_portals, 2 * by_rays + 2 * 300 + by_rays / 4) << angle;
  }
}

TEST(Profile, MotionInARunIsThatOfTheDrivingLaw) {
  const DrivingLaw law({});
  for (const float distance_m : {6.5F, 40.0F, 140.0F}) {
    EXPECT_NEAR(run_distance_m({}, 13.9, run_time_s({}, 13.9, distance_m)), distance_m, 1e-9);
    Motion motion{distance_m};
    for (int tick = 0; tick < 1600; ++tick, motion = law.step(motion, 13.9F, no_gap_m)) {
      const Motion closed = motion_in_run({}, 13.9, distance_m, tick * tick_s);
      ASSERT_NEAR(closed.remaining_m, motion.remaining_m, 0.02);
      ASSERT_NEAR(closed.speed, motion.speed, 0.05);
    }
  }
}

RoadMap random_city(Seed seed) {
  if (seed % 8 == 7) {
    RoadMap ring = map_of({{0, 0}, {50, 0}, {25, 40}, {-60, 0}},
                          {{0, 1, 50, false}, {1, 2, 50, false}, {2, 0, 50, false}, {0, 3, 7}, {3, 2, 60, false}});
    clean_up(ring, 6.5);
    return ring;
  }
  RoadMap map = generate_maze(
      {.size = 4, .shortest_road_m = 10, .longest_road_m = 50, .lanes = seed % 3 == 0 ? 2U : 1U, .seed = seed});
  map.roads[0].speed_limit = 3;
  return map;
}

void expect_every_car_in_view_is_driven(const Record& frame, std::size_t cars) {
  const List& entities = frame["entities"].list();
  const List& visible = frame["visible_roads"].list();
  ASSERT_EQ(entities.size(), cars);
  for (const Value& car : entities)
    ASSERT_TRUE(car["speed"].is_number() || std::ranges::find(visible, car["road"]) == visible.end());
}

TEST(HandOver, NoCarIsLostDoubledOrOverlappingHoweverTheViewerMoves) {
  for (Seed seed = 0; seed < 36; ++seed) {
    Dice dice(seed);
    const RoadMap map = random_city(seed);
    const Vehicle vehicle{.reaction_time_s = seed % 2 == 0 ? 0 : 0.7};
    traffic::Setup setup = setup_of(map, 0, vehicle, seed % 4 < 2 ? 1 : 0.7);
    setup.cars = static_cast<std::uint32_t>(dice.between(0.2F, 0.85F) * static_cast<float>(setup.city->places));
    setup.viewing =
        std::make_shared<Viewing>(Viewing{.streets = Streets(*setup.city),
                                          .viewers = 1 + dice.below(2),
                                          .frame_ticks = 1 + dice.below(20),
                                          .speed = dice.between(0, 60),
                                          .angle_rad = dice.between(0.1F, 2),
                                          .range_m = dice.between(5, 100),
                                          .spin_rad_per_s = dice.between(-20, 20),
                                          .frames_between_teleports = seed % 3 == 1 ? 0 : 1 + dice.below(30),
                                          .replays = seed % 6 == 4,
                                          .bubble_radius_m = 40});
    const bool is_bubble = seed < 24 && seed % 6 == 5;
    const StartMethod start_cheap = seed < 24 ? start_proxy : start_sweep;
    const auto simulation = (is_bubble ? start_bubble : start_cheap)(setup, seed);
    for (Tick tick = 0; tick < 15'000; tick += 6 * setup.viewing->frame_ticks) {
      advance(*simulation, tick * tick_s);
      const Record frame = simulation->frame();
      ASSERT_NO_FATAL_FAILURE(expect_lawful_places(frame["entities"].list(), map, vehicle, 0.1)) << seed;
      if (!is_bubble) {
        ASSERT_NO_FATAL_FAILURE(expect_every_car_in_view_is_driven(frame, setup.cars)) << seed;
      }
    }
    if (is_bubble) continue;
    // A car that had lost its event, or had two, would stop its lane or speed it up.
    advance(*simulation, 900);
    const Record metrics = simulation->metrics();
    const Record full = metrics_after(start_full, setup, 900, seed);
    EXPECT_EQ(metrics["view_overlaps"], 0) << seed;
    EXPECT_EQ(metrics["moving_share"], 1) << seed;
    EXPECT_NEAR(metrics["road_time_mean_s"].number() / full["road_time_mean_s"].number(), 1, 0.07) << seed;
  }
}

TEST(HandOver, TheMeterNoticesOverlapsAndJumps) {
  ViewMeter meter({}, 2, 5);
  meter.observe(std::vector<SeenCar>{{0, 1, {50, 10}}, {1, 1, {60, 0}}}, 0);
  meter.observe(std::vector<SeenCar>{{0, 1, {49.5F, 10}}, {1, 1, {55, 0}}}, 5);
  Record metrics;
  meter.add_metrics(metrics);
  EXPECT_EQ(metrics["view_overlaps"], 1);
  EXPECT_EQ(metrics["view_jumps"], 1);
  EXPECT_NEAR(metrics["view_jump_max_m"].number(), 5, 0.01);
  EXPECT_EQ(metrics["view_speed_mean"], 5);
}

class TrafficViewers : public runner::Product {
 protected:
  runner::Outcome measure(std::string_view params, std::string_view variants, int replicates = 1) {
    runner::Outcome outcome = run(
        fmt::format(R"({{"scenario": "traffic", "replicates": {}, "gates": [], "variants": [{}], "params": {{{}}}}})",
                    replicates, variants, params));
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return outcome;
  }

  static double mean(const runner::Outcome& outcome, std::string_view variant, std::string_view metric) {
    const std::vector<double> values = outcome.samples(variant, metric);
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }
};

TEST_F(TrafficViewers, AViewerDoesNotChangeTheFullModelAndCutsInTimeChangeNothing) {
  const std::string city = R"("city_size": 4, "warmup_s": 10.02, "duration_s": 60)";
  EXPECT_EQ(measure(city, R"("full")").samples("full", "road_time_sd_s"),
            measure(city + R"(, "viewers": 2)", R"("full")").samples("full", "road_time_sd_s"));
  measure(city + R"(, "viewers": 1)", R"("proxy")");
  const auto hash = [this](const std::string& every) {
    return runner::json_lines(call({"trace", path("config.json"), "--every", every}).out).back()["state_hash"];
  };
  EXPECT_EQ(hash("0.37"), hash("100"));
}

TEST_F(TrafficViewers, InALargeCityTheProxyTakesUnderAHundredthOfTheCarStepsAndReplayLags) {
  const auto outcome =
      measure(R"("cars": 12800, "loops": 0.2, "viewers": 1, "warmup_s": 100, "duration_s": 200)",
              R"("proxy", {"name": "replayed", "method": "proxy", "params": {"exposure": "replayed"}})");
  EXPECT_LT(mean(outcome, "proxy", "car_steps"), 0.01 * 12800 * 200 * 100);
  EXPECT_GT(mean(outcome, "proxy", "view_cars"), 5);
  EXPECT_EQ(mean(outcome, "proxy", "view_jumps"), 0);
  EXPECT_GT(mean(outcome, "replayed", "worst_frame_work"), 5 * mean(outcome, "proxy", "worst_frame_work"));
}

TEST_F(TrafficViewers, ALoneProbeTakesTheSameTimesOnEverySeedAndByEveryMethod) {
  const auto outcome = measure(R"("city_size": 3, "cars": 1, "probes": {}, "duration_s": 20000)",
                               R"("no_queues", "proxy", "paper_proxy")", 3);
  // The first leg includes the turn onto the route, which may be from any side.
  const auto rest_s = [&outcome](const char* method, std::size_t seed) {
    return outcome.samples(method, "waypoint_10_s")[seed] - outcome.samples(method, "waypoint_1_s")[seed];
  };
  EXPECT_GT(rest_s("no_queues", 0), 9 * run_time_s({}, 13.9, 58));
  for (const char* method : {"no_queues", "proxy", "paper_proxy"}) {
    for (std::size_t seed = 0; seed < 3; ++seed)
      EXPECT_NEAR(rest_s(method, seed), rest_s("no_queues", 0), 0.1) << method;
  }
}

TEST_F(TrafficViewers, ProbesKeepToTheirRouteInAPackedCity) {
  const auto outcome =
      measure(R"("city_size": 4, "density": 0.6, "probes": {"cars": 3}, "duration_s": 4000)", R"("proxy")", 4);
  EXPECT_EQ(mean(outcome, "proxy", "probes_finished_share"), 1);
}

TEST_F(TrafficViewers, TheBubbleLooksRightAndGetsTripsWrong) {
  const auto outcome = measure(R"("city_size": 12, "viewers": 1, "probes": {"cars": 3})", R"("proxy", "bubble")", 12);
  for (const char* metric : {"view_cars", "view_speed_mean"})
    EXPECT_NEAR(mean(outcome, "bubble", metric) / mean(outcome, "proxy", metric), 1, 0.15) << metric;
  EXPECT_EQ(mean(outcome, "bubble", "view_overlaps"), 0);
  for (const char* metric : {"trip_time_mean_s", "waypoint_10_s"})
    EXPECT_GT(mean(outcome, "bubble", metric) / mean(outcome, "proxy", metric), 1.3) << metric;
}

TEST_F(TrafficViewers, WhatNeedsAViewerOrAProbeIsRefusedWithout) {
  EXPECT_THAT(run(R"({"scenario": "traffic", "variants": ["full", "bubble"]})").err,
              HasSubstr("bubble cannot run, as there is no viewer"));
  const auto outcome =
      run(R"({"scenario": "traffic", "gates": [{"type": "equivalent", "metric": "waypoint_3_s", "rel": 0.1}]})");
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("there are no probes"));
  EXPECT_EQ(
      run(R"({"scenario": "traffic", "params": {"city_size": 20, "cars": 1, "probes": {}, "duration_s": 5}})").code, 4);
}

}  // namespace
}  // namespace lodbench::traffic
