#include <algorithm>
#include <random>

#include "runners/platform/parallel.hpp"
#include "scenarios/traffic/dispatch/event_dispatcher.hpp"
#include "scenarios/traffic/driving/profile.hpp"
#include "scenarios/traffic/network/clean_up.hpp"
#include "scenarios/traffic/network/maze.hpp"
#include "tests/helpers/product.hpp"
#include "tests/traffic/city_helpers.hpp"
#include "tests/traffic/lawful.hpp"

namespace lodbench::traffic {
namespace {

using testing::HasSubstr;
constexpr std::array<StartMethod, 5> all_methods{start_full, start_proxy, start_sweep, start_paper_proxy,
                                                 start_no_queues};
constexpr std::array<StartMethod, 4> queueing_methods{start_full, start_proxy, start_sweep, start_paper_proxy};

void expect_lawful_step(const Value& before, const Value& after, const Vehicle& vehicle) {
  const double gain = after["speed"].number() - before["speed"].number();
  ASSERT_LE(gain, vehicle.acceleration * tick_s + 1e-4);
  // At a crawl, the last bit of a position is worth a few millimetres a second.
  ASSERT_GE(gain, -vehicle.braking * tick_s - 0.005);
  if (after["roads_entered"] != before["roads_entered"]) {
    ASSERT_EQ(after["speed"], 0);
    ASSERT_LT(before["to_line_m"].number(), 0.01);
  }
  const std::vector<double> from = runner::numbers(before["position"]);
  const std::vector<double> to = runner::numbers(after["position"]);
  ASSERT_LT(std::hypot(to[0] - from[0], to[1] - from[1]), 0.5);
  ASSERT_LT(std::abs(std::remainder(after["heading_rad"].number() - before["heading_rad"].number(), 2 * M_PI)), 0.06);
}

TEST(Methods, InTheFullModelCarsStopKeepTheirDistanceAndCrossOneAtATime) {
  for (Seed seed = 1; seed <= 4; ++seed) {
    RoadMap map = generate_maze(
        {.size = 3, .shortest_road_m = 10, .longest_road_m = 60, .lanes = seed == 2 ? 2U : 1U, .seed = seed});
    map.roads[0].speed_limit = 3;
    const Vehicle vehicle{.reaction_time_s = seed % 2 == 0 ? 0 : 0.7};
    const auto simulation = start_full(setup_of(map, 45, vehicle, seed > 2 ? 1 : 0.7), seed);
    List before = simulation->frame()["entities"].list();
    for (int tick = 1; tick <= 5000; ++tick) {
      advance(*simulation, tick * tick_s);
      List cars = simulation->frame()["entities"].list();
      ASSERT_NO_FATAL_FAILURE(expect_lawful_places(cars, map, vehicle));
      for (std::size_t car = 0; car < cars.size(); ++car)
        ASSERT_NO_FATAL_FAILURE(expect_lawful_step(before[car], cars[car], vehicle));
      before = std::move(cars);
    }
    EXPECT_GT(simulation->metrics()["moving_share"].number(), 0.5);
  }
}

TEST(Methods, EveryMethodGivesOneCarTheSameMetrics) {
  traffic::Setup setup = setup_of(map_of({{0, 0}, {81, 0}}, {{0, 1, 70}}), 1);
  setup.warmup_ticks = 5000;
  const double road_s = run_time_s({}, 13.9, 70 + 14);
  for (const StartMethod start : all_methods) {
    const Record metrics = metrics_after(start, setup, 5050);
    EXPECT_NEAR(metrics["road_time_mean_s"].number(), road_s, 0.03);
    EXPECT_NEAR(metrics["road_time_p95_s"].number(), road_s, 0.011);
    EXPECT_NEAR(metrics["road_time_sd_s"].number(), 0, 0.011);
    EXPECT_NEAR(metrics["trip_time_mean_s"].number(), 9.5 * road_s, road_s / 2 + 10 * tick_s);
    EXPECT_NEAR(metrics["queue_mean_cars"].number(), 0, 0.001);
    EXPECT_EQ(metrics["trip_finished_share"], 1);
  }
}

TEST(Methods, QueuesAccountForTheTimeThatCarsLose) {
  // Two roads of one length: whatever a road takes beyond its free run is spent queueing.
  traffic::Setup setup = setup_of(map_of({{0, 0}, {81, 0}}, {{0, 1, 70}}), 11);
  setup.warmup_ticks = 10'000;
  for (const StartMethod start : queueing_methods) {
    const Record metrics = metrics_after(start, setup, 3100);
    const double queueing_share = 1 - run_time_s({}, 13.9, 84) / metrics["road_time_mean_s"].number();
    EXPECT_GT(queueing_share, 0.3);
    EXPECT_NEAR(2 * metrics["queue_mean_cars"].number(), 11 * queueing_share, 0.03);
  }
}

TEST(Methods, CarsThatReachAJunctionTogetherGoInLaneOrderAndNoneWaitsForEver) {
  const RoadMap map = map_of({{0, 0}, {90, 0}, {0, 90}, {-90, 0}, {0, -90}, {60, 60}, {-60, 60}},
                             {{1, 0, 80}, {2, 0, 80}, {3, 0, 80}, {4, 0, 80}, {5, 0, 80}, {6, 0, 80}});
  const City city(map, {}, 0.7);
  std::vector<Start> starts(6);
  for (std::uint32_t lane = 0; lane < 6; ++lane) starts[lane] = {5 - lane, lane, 10};
  Routes routes(city, 1);
  Journeys journeys(city, starts, routes);
  Lanes lanes(city, starts, journeys, routes);
  Meter meter(city, 6, 1);
  EventDispatcher dispatcher(city, lanes, meter);
  for (const std::uint32_t lane : {4U, 2U, 0U, 1U, 3U}) dispatcher.arrive(lane, 100);
  dispatcher.arrive(5, 99);

  std::vector<std::pair<Tick, std::uint32_t>> order;
  dispatcher.run_until(5000, [&order](const Move& move) {
    order.emplace_back(move.passage.left, move.passage.lane);
    return Forecast{.clears_junction = move.passage.left + 300};
  });
  EXPECT_EQ(order, (decltype(order){{99, 5}, {399, 0}, {699, 1}, {999, 2}, {1299, 3}, {1599, 4}}));
}

TEST(Methods, OneFreePlaceKeepsACityMovingAndNoneIsGridlock) {
  traffic::Setup setup = maze_setup(2, 0);
  for (const StartMethod start : queueing_methods) {
    setup.cars = static_cast<std::uint32_t>(setup.city->places) - 1;
    const Record moving = metrics_after(start, setup, 600);
    EXPECT_EQ(moving["gridlocked"], 0);
    EXPECT_EQ(moving["moving_share"], 1);

    ++setup.cars;
    const Record locked = metrics_after(start, setup, 600);
    EXPECT_EQ(locked["gridlocked"], 1);
    EXPECT_EQ(locked["moving_share"], 0);
    EXPECT_EQ(locked["road_time_p95_s"], 600);
    EXPECT_EQ(locked["trip_time_mean_s"], 600);
  }
}

TEST(Methods, CarsCanCircleOnARoadThatLeadsToItself) {
  RoadMap map = map_of({{0, 0}, {50, 0}, {25, 40}}, {{0, 1, 50, false}, {1, 2, 50, false}, {2, 0, 50, false}});
  clean_up(map, 6.5);
  ASSERT_EQ(map.roads.size(), 1);
  for (const std::uint32_t cars : {1U, 2U, 12U}) {
    const double full_s = metrics_after(start_full, setup_of(map, cars), 3000)["road_time_mean_s"].number();
    for (const StartMethod start : {start_proxy, start_sweep})
      EXPECT_NEAR(metrics_after(start, setup_of(map, cars), 3000)["road_time_mean_s"].number(), full_s, 0.02 * full_s);
  }
}

TEST(Methods, NeitherObservingNorTheCutsInTimeChangeARun) {
  traffic::Setup setup = maze_setup(4, 0.4);
  setup.warmup_ticks = 3333;
  for (const StartMethod start : all_methods) {
    const auto whole = start(setup, 7);
    advance(*whole, 100);
    const auto watched = start(setup, 7);
    for (int step = 0; step <= 137; ++step) {
      advance(*watched, 100.0 * step / 137);
      ASSERT_EQ(watched->frame()["entities"].list().size(), setup.cars);
      ASSERT_FALSE(watched->metrics().empty());
    }
    EXPECT_EQ(watched->state_hash(), whole->state_hash());
    EXPECT_EQ(Value(watched->metrics()), Value(whole->metrics()));
  }
}

TEST(Methods, ALargeCityGivesTheSameStateOnAnyNumberOfThreads) {
  const traffic::Setup setup = maze_setup(30, 0.5);
  ASSERT_GT(setup.cars, 2 * 8192);
  const auto alone = start_full(setup, 1);
  const auto shared = start_full(setup, 1);
  advance(*alone, 5);
  shared->advance_to(5, runner::parallel_for_on(3));
  EXPECT_EQ(shared->state_hash(), alone->state_hash());
}

TEST(Methods, TheProxyNeedsAboutOneEventARoadAndThePapersTwo) {
  const traffic::Setup setup = maze_setup(6, 0.16);
  const auto events_per_road = [&setup](StartMethod start) {
    const Record metrics = metrics_after(start, setup, 600);
    EXPECT_EQ(metrics["car_steps"], 0);
    return metrics["events"].number() * metrics["road_time_mean_s"].number() / (setup.cars * 600.0);
  };
  EXPECT_NEAR(events_per_road(start_proxy), 1, 0.05);
  EXPECT_GE(events_per_road(start_paper_proxy), 2);
  EXPECT_EQ(metrics_after(start_full, setup, 10)["car_steps"], setup.cars * 1000);
}

// If these change on purpose, results that users have stored will differ too; say so in the commit.
TEST(Methods, ASeedGivesTheSameRunOnEveryMachine) {
  const auto check = [](StartMethod start, double road_time_s, std::uint64_t hash) {
    const auto simulation = start(maze_setup(5, 0.3), 1);
    advance(*simulation, 200);
    EXPECT_NEAR(simulation->metrics()["road_time_mean_s"].number(), road_time_s, 0.001);
    EXPECT_EQ(simulation->state_hash(), hash);
  };
  check(start_full, 39.859, 10320718813251541277U);
  check(start_proxy, 39.915, 1452826060442531112U);
  check(start_sweep, 39.972, 16674015265730113723U);
}

TEST(Methods, LongerStepsCostLessAndStrayFurther) {
  traffic::Setup setup = maze_setup(4, 0.3);
  double shorter_s = 0;
  for (const Tick step_ticks : {1U, 10U, 50U, 100U}) {
    setup.step_ticks = step_ticks;
    const Record metrics = metrics_after(start_full, setup, 600);
    EXPECT_EQ(metrics["car_steps"], setup.cars * 60'000 / step_ticks);
    EXPECT_EQ(metrics["moving_share"], 1);
    EXPECT_GT(metrics["road_time_mean_s"].number(), shorter_s);
    shorter_s = metrics["road_time_mean_s"].number();
  }
}

TEST(Methods, InLongStepsACarLosesUnderAStepARoadHoweverItBendsAndKeepsAPose) {
  RoadMap map = map_of({{0, 0}, {81, 0}}, {{0, 1, 70}});
  map.roads[0].shape.clear();
  for (int point = 0; point <= 70; ++point) map.roads[0].shape.push_back({5.5 + point, point % 2 * 0.001});
  traffic::Setup setup = setup_of(map, 1);
  for (const Tick step_ticks : {7U, 100U}) {
    setup.step_ticks = step_ticks;
    const auto whole = start_full(setup, 1);
    advance(*whole, 2000);
    EXPECT_NEAR(whole->metrics()["road_time_mean_s"].number(), run_time_s({}, 13.9, 84), step_ticks * tick_s + 0.1);
    EXPECT_TRUE(std::isfinite(whole->frame()["entities"].list()[0]["heading_rad"].number()));

    const auto cut = start_scalar(setup, 1);
    for (int slice = 1; slice <= 777; ++slice) advance(*cut, 2000.0 * slice / 777);
    EXPECT_EQ(cut->state_hash(), whole->state_hash());
  }
}

using TrafficConfig = runner::Product;

TEST_F(TrafficConfig, AModelAgainstItselfPasses) {
  const auto outcome = run(R"({"scenario": "traffic", "params": {"city_size": 3, "duration_s": 400},
      "variants": ["full", {"name": "again", "method": "full"}]})");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.check()["diff"], 0);
}

TEST_F(TrafficConfig, AnyTwoOfSizeCarsAndDensityGiveTheThird) {
  const auto facts = [this](const std::string& params) {
    return run(R"({"scenario": "traffic", "variants": ["proxy"], "replicates": 1, "gates": []})",
               {"--set", "params=" + params, "--set", "duration_s=1"})
        .experiment()["facts"];
  };
  const Value sized = facts(R"({"city_size": 12, "density": 0.3})");
  EXPECT_NEAR(sized["density"].number(), 0.3, 0.001);
  EXPECT_EQ(facts(R"({"density": 0.3, "cars": )" + std::to_string(sized["cars"].integer()) + "}"), sized);
  EXPECT_EQ(facts(R"({"city_size": 12, "cars": )" + std::to_string(sized["cars"].integer()) + "}"), sized);
  EXPECT_EQ(sized["roads"], 2 * (143 + 73));
  EXPECT_EQ(facts("{}")["cars"], 400);
}

TEST_F(TrafficConfig, ImpossibleCitiesAreRefused) {
  for (const auto& [params, message] : {std::pair(R"({"city_size": 4, "cars": 40, "density": 0.1})",
                                                  "params.density: city_size, cars and density are all given"),
                                        {R"({"city_size": 4, "cars": 9000})", "params.cars: 9000 cars do not fit"},
                                        {R"({"city_size": 4, "density": 0.9})", "raise packed_share"},
                                        {R"({"city_size": 2, "density": 1e-6})", "params.density: this leaves no cars"},
                                        {R"({"cars": 1e7, "density": 1e-6})", "junctions a side"},
                                        {R"({"time_step_s": 0.025})", "params.time_step_s: found 0.025 s"},
                                        {R"({"time_step_s": 0.075})", "use 0.07 or 0.08"},
                                        {R"({"min_road_length": 200})", "params.min_road_length: found 200 m"}}) {
    const auto outcome = run(R"({"scenario": "traffic", "params": )" + std::string(params) + "}");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace lodbench::traffic
