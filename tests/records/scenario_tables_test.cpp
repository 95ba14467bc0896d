// The tables of records of the built-in scenarios, through the interface that any scenario has.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <stdexcept>

#include "runners/config/conform.hpp"
#include "scenarios/built_in.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::scenario_tables {
namespace {

using testing::HasSubstr;
using Cells = std::vector<double>;

/// The ParallelFor that is least like `one_by_one`.
void last_job_first(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = count; i > 0; --i) job(i - 1);
}

/// A built-in scenario with its world.
struct Prepared {
  Prepared(std::string_view name, const Record& params) {
    const Scenarios all = built_in_scenarios();
    const auto& scenario = **std::ranges::find(all, name, [](const auto& each) { return each->info().name; });
    info = scenario.info();
    SharedInputs shared;
    Problems problems;
    const Value filled = runner::with_defaults(Parameter::record("params", "", info.parameters), params);
    world = scenario.prepare(filled.record(), shared, problems);
    if (!world) throw std::runtime_error(problems.listed().at(0).text());
    std::erase_if(info.methods, [this](const Method& method) { return !world->why_not_run(method.name).empty(); });
    std::erase_if(info.tables, [this](const TableInfo& table) {
      return !world->why_not_recorded(table.name, info.methods.at(0).name).empty();
    });
  }

  [[nodiscard]] std::unique_ptr<Simulation> start(std::string_view method) const {
    world->get_ready(method, one_by_one);
    return world->start(method, 7);
  }
  void keep_all(Simulation& simulation) const {
    for (const TableInfo& table : info.tables) simulation.keep_records(table.name);
  }
  void finish(Simulation& simulation, int calls = 1, const ParallelFor& parallel_for = one_by_one) const {
    for (int call = 1; call < calls; ++call)
      simulation.advance_to(world->timeline().end_s() * call / calls, parallel_for);
    simulation.advance_to(world->timeline().end_s(), parallel_for);
  }
  /// A whole run that keeps every table.
  [[nodiscard]] std::unique_ptr<Simulation> recorded(std::string_view method) const {
    std::unique_ptr<Simulation> simulation = start(method);
    keep_all(*simulation);
    finish(*simulation);
    return simulation;
  }

  /// With only the methods and tables that this world has.
  ScenarioInfo info;
  std::unique_ptr<World> world;
};

/// Small worlds in which every table has rows. "town" is traffic with demand, which has other methods and tables.
const std::map<std::string, Record> small_worlds{
    {"traffic",
     {{"city_size", 4}, {"density", 0.2}, {"viewers", 1}, {"warmup_s", 20}, {"duration_s", 90}, {"trip_roads", 4}}},
    {"town", {{"sumocfg", (runner::source_dir() / "examples/town/town.sumocfg").string()}, {"duration_s", 200}}},
    {"crowd", {{"field", Record{{"agents", 300}}}, {"warmup_s", 2}, {"duration_s", 10}}},
    {"market", {{"entities", 40}, {"budgets", Record{{"cpu", 2000}}}, {"warmup_s", 0.5}, {"duration_s", 2}}},
    {"bots", {{"bots", 100}, {"map_size", 40}, {"warmup_s", 20}, {"duration_s", 80}, {"calibration_runs", 2}}},
    {"interest",
     {{"objects", 500},
      {"scene", "heavy_tailed"},
      {"queriers", 6},
      {"servers", 4},
      {"changing_share", 0.05},
      {"duration_s", 0.5}}},
    {"visibility",
     {{"objects", 1500}, {"world_size", 200}, {"speed", 30}, {"prediction", "straight"}, {"duration_s", 4}}}};

Prepared small(const std::string& scenario, const Record& changes = {}) {
  Record params = small_worlds.at(scenario);
  for (const auto& [name, value] : changes) params.set(name, value);
  return {scenario == "town" ? "traffic" : scenario, params};
}

Cells cells(const RecordTable& table, std::string_view name) {
  const auto found = std::ranges::find(table.columns, name, &RecordColumn::name);
  if (found == table.columns.end()) throw std::runtime_error("no column " + std::string(name));
  return found->values;
}

double sum(const Cells& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double mean(const Cells& values) {
  return sum(values) / static_cast<double>(values.size());
}

double weighted_mean(const Cells& values, const Cells& weights) {
  return std::inner_product(values.begin(), values.end(), weights.begin(), 0.0) / sum(weights);
}

double spread(const Cells& values) {
  return std::sqrt(mean(values) * (weighted_mean(values, values) - mean(values)));
}

#define EXPECT_IS_METRIC(found, simulation, metric) \
  EXPECT_NEAR(found, (simulation).metrics()[metric].number(), 1e-8) << (metric)

void expect_declared_columns(const RecordTable& table, const TableInfo& declared) {
  ASSERT_EQ(table.columns.size(), declared.columns.size());
  EXPECT_GT(table.rows(), 0);
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    EXPECT_EQ(table.columns[i].name, declared.columns[i].name);
    EXPECT_EQ(table.columns[i].values.size(), table.rows());
    EXPECT_TRUE(std::ranges::none_of(table.columns[i].values, [](double cell) { return std::isinf(cell); }));
  }
}

void expect_same_rows(const RecordTable& found, const RecordTable& expected) {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  for (const RecordColumn& column : expected.columns)
    EXPECT_TRUE(std::ranges::equal(cells(found, column.name), column.values, same)) << column.name;
}

class TablesOfEveryMethod : public testing::TestWithParam<std::string> {};

TEST_P(TablesOfEveryMethod, HaveTheirDeclaredColumnsAndChangeNeitherMetricsNorState) {
  const Prepared scenario = small(GetParam());
  ASSERT_FALSE(scenario.info.tables.empty());
  for (const Method& method : scenario.info.methods) {
    SCOPED_TRACE(method.name);
    const auto plain = scenario.start(method.name);
    scenario.finish(*plain);
    const auto recorded = scenario.recorded(method.name);
    for (const auto& [metric, value] : plain->metrics())
      EXPECT_TRUE(recorded->metrics()[metric] == value || !scenario.world->why_not_measured(metric).empty()) << metric;
    EXPECT_EQ(recorded->state_hash(), plain->state_hash());
    for (const TableInfo& table : scenario.info.tables) {
      SCOPED_TRACE(table.name);
      EXPECT_EQ(scenario.world->why_not_recorded(table.name, method.name), "");
      expect_declared_columns(recorded->records(table.name), table);
      // A town's metrics come from the same rows, so it always has them.
      EXPECT_EQ(plain->records(table.name).rows() > 0, GetParam() == "town");
    }
  }
}

TEST_P(TablesOfEveryMethod, AreTheSameAloneWithoutMetricsAndHoweverTheWorkIsCut) {
  const Prepared scenario = small(GetParam());
  for (const Method& method : scenario.info.methods) {
    const auto expected = scenario.recorded(method.name);
    for (const TableInfo& table : scenario.info.tables) {
      for (const bool skips_first : {true, false}) {
        SCOPED_TRACE(method.name + ", " + table.name + (skips_first ? ", skipped and kept" : ", kept and skipped"));
        const auto simulation = scenario.start(method.name);
        if (skips_first) simulation->skip_metrics();
        simulation->keep_records(table.name);
        if (!skips_first) simulation->skip_metrics();
        scenario.finish(*simulation, 7, last_job_first);
        expect_same_rows(simulation->records(table.name), expected->records(table.name));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(ScenarioTables, TablesOfEveryMethod,
                         testing::Values("traffic", "town", "crowd", "market", "bots", "interest", "visibility"),
                         [](const auto& tested) { return tested.param; });

TEST(ScenarioTables, TheSmallWorldsLeaveOutNoMethodAndNoTable) {
  std::set<std::string> tried;
  for (const auto& [name, params] : small_worlds) {
    const ScenarioInfo info = small(name).info;
    for (const Method& method : info.methods) tried.insert(info.name + " " + method.name);
    for (const TableInfo& table : info.tables) tried.insert(info.name + " " + table.name);
  }
  for (const auto& scenario : built_in_scenarios()) {
    const ScenarioInfo info = scenario->info();
    if (info.tables.empty()) continue;
    for (const Method& method : info.methods) EXPECT_THAT(tried, testing::Contains(info.name + " " + method.name));
    for (const TableInfo& table : info.tables) EXPECT_THAT(tried, testing::Contains(info.name + " " + table.name));
  }
}

TEST(ScenarioTables, TrafficAgreesWithItsMetrics) {
  const Prepared traffic = small("traffic", {{"bubble_radius", 60}});
  const Record facts = traffic.world->facts();
  const double cars = facts["cars"].number();
  for (const Method& method : traffic.info.methods) {
    SCOPED_TRACE(method.name);
    const auto run = traffic.recorded(method.name);
    const Cells entered = cells(run->records("roads"), "entered");
    EXPECT_EQ(entered.size(), facts["roads"].number());
    EXPECT_IS_METRIC(cars * 90 / sum(entered), *run, "road_time_mean_s");

    const RecordTable trips = run->records("trips");
    EXPECT_IS_METRIC(mean(cells(trips, "trip_s")), *run, "trip_time_mean_s");
    EXPECT_IS_METRIC(mean(cells(trips, "finished")), *run, "trip_finished_share");

    const RecordTable passages = run->records("passages");
    EXPECT_IS_METRIC(spread(cells(passages, "road_s")), *run, "road_time_sd_s");
    EXPECT_IS_METRIC(1 - (static_cast<double>(passages.rows()) - sum(entered)) / cars, *run, "moving_share");
    EXPECT_EQ(sum(cells(passages, "queued_s")) == 0, method.name == "no_queues");
  }
}

TEST(ScenarioTables, TripsThatLastTheWholeRunHoldAllItsQueueing) {
  const Prepared traffic = small("traffic", {{"trip_roads", 1000}});
  const Cells queued_s = cells(traffic.recorded("proxy")->records("trips"), "trip_queued_s");
  EXPECT_GT(sum(queued_s), 0);
  EXPECT_IS_METRIC(sum(queued_s) / 90 / traffic.world->facts()["lanes"].number(), *traffic.recorded("proxy"),
                   "queue_mean_cars");
}

TEST(ScenarioTables, TheCarsThatEnterARoadLeaveItOrAreStillOnIt) {
  const Prepared traffic = small("traffic", {{"warmup_s", 0}, {"duration_s", 600}, {"lanes", 2}});
  const auto run = traffic.start("proxy");
  traffic.keep_all(*run);
  Cells balance(traffic.world->facts()["roads"].integer<std::size_t>());
  const auto count_cars = [&](double sign) {
    const Record frame = run->frame();
    for (const Value& car : frame["entities"].list()) balance.at(car["road"].integer<std::size_t>()) += sign;
  };
  count_cars(-1);
  traffic.finish(*run);
  count_cars(1);
  ASSERT_EQ(run->metrics()["moving_share"].number(), 1);
  for (const double road : cells(run->records("passages"), "road")) ++balance.at(static_cast<std::size_t>(road));
  EXPECT_EQ(cells(run->records("roads"), "entered"), balance);
}

TEST(ScenarioTables, CrowdAgreesWithItsMetrics) {
  const Prepared crowd("crowd", {{"rings", List{Record{{"agents", 30}}}}, {"warmup_s", 1}});
  for (const Method& method : crowd.info.methods) {
    SCOPED_TRACE(method.name);
    const auto run = crowd.recorded(method.name);
    const RecordTable agents = run->records("agents");
    const auto over_time = [&](const char* name) {
      return weighted_mean(cells(agents, name), cells(agents, "present_s"));
    };
    EXPECT_IS_METRIC(mean(cells(agents, "arrival_s")), *run, "arrival_mean_s");
    EXPECT_IS_METRIC(mean(cells(agents, "path_m")), *run, "path_mean_m");
    EXPECT_IS_METRIC(mean(cells(agents, "arrived")), *run, "arrived_share");
    EXPECT_IS_METRIC(over_time("mean_speed_m_per_s"), *run, "speed_mean");
    EXPECT_IS_METRIC(over_time("mean_acceleration_m_per_s2"), *run, "acceleration_mean");
    EXPECT_IS_METRIC(over_time("mean_overlaps"), *run, "overlaps_per_agent");
    EXPECT_IS_METRIC(over_time("stalled_share"), *run, "stalled_share");
    EXPECT_IS_METRIC(over_time("view_share") * 30, *run, "view_agents");

    const RecordTable sightings = run->records("sightings");
    EXPECT_IS_METRIC(mean(cells(sightings, "speed_m_per_s")), *run, "view_speed_mean");
    EXPECT_IS_METRIC(mean(cells(sightings, "acceleration_m_per_s2")), *run, "view_acceleration_mean");
    EXPECT_IS_METRIC(mean(cells(sightings, "overlaps")), *run, "view_overlaps_per_agent");
  }
}

TEST(ScenarioTables, AnAgentHasNoCellsForAGoalThatItLacksOrATimeThatItMisses) {
  const List agents{Record{{"position", List{0, 0}}, {"preferred_velocity", List{1, 0}}},
                    Record{{"position", List{0, 50}}, {"goal", List{0, 51}}, {"leave_on_arrival", true}},
                    Record{{"position", List{0, 100}}, {"goal", List{0, 900}}}};
  const Prepared crowd("crowd", {{"agents", agents}, {"warmup_s", 5}, {"duration_s", 5}});
  const RecordTable table = crowd.recorded("full")->records("agents");
  EXPECT_THAT(cells(table, "arrived"), testing::ElementsAre(testing::IsNan(), 1, 0));
  EXPECT_THAT(cells(table, "present_s"), testing::ElementsAre(5, 0, 5));
  EXPECT_THAT(cells(table, "mean_speed_m_per_s"),
              testing::ElementsAre(testing::Gt(0), testing::IsNan(), testing::Gt(0)));
}

TEST(ScenarioTables, MarketAgreesWithItsMetrics) {
  const Prepared market = small("market", {{"entities", 200}, {"duration_s", 20}});
  const auto run = market.recorded("frustum_fill");
  const RecordTable frames = run->records("frames");
  EXPECT_EQ(frames.rows(), 600);
  EXPECT_NEAR(cells(frames, "clock_s").back(), 20.5, 1e-9);
  EXPECT_GT(sum(cells(frames, "faults")), 0);
  EXPECT_IS_METRIC(mean(cells(frames, "faults")), *run, "faults");
  EXPECT_IS_METRIC(mean(cells(frames, "cpu_units")), *run, "cpu_per_frame");
  EXPECT_IS_METRIC(mean(cells(frames, "updates")), *run, "updates_per_frame");
  EXPECT_IS_METRIC(std::ranges::max(cells(frames, "budget_use")), *run, "budget_use_peak");
  for (const std::string lasting : {"people", "missing", "overlaps", "jerks", "aimless"})
    EXPECT_IS_METRIC(mean(cells(frames, lasting)), *run, lasting + "_in_view");
  for (const std::string sudden : {"pops", "changes"})
    EXPECT_IS_METRIC(sum(cells(frames, sudden)) / 20, *run, sudden + "_per_s");
}

TEST(ScenarioTables, BotsAgreeWithTheirMetrics) {
  const Prepared bots = small("bots");
  for (const Method& method : bots.info.methods) {
    SCOPED_TRACE(method.name);
    const auto run = bots.recorded(method.name);
    const RecordTable trips = run->records("trips");
    EXPECT_IS_METRIC(static_cast<double>(trips.rows()), *run, "arrivals");
    EXPECT_IS_METRIC(mean(cells(trips, "trip_s")), *run, "arrival_mean_s");
    EXPECT_IS_METRIC(mean(cells(trips, "length_tiles")) * 0.5 + mean(cells(trips, "delay_s")), *run, "arrival_mean_s");
    EXPECT_EQ(sum(cells(trips, "delay_s")) == 0, method.name == "no_delays");
    EXPECT_GT(std::ranges::min(cells(trips, "clock_s")), 20);
  }
}

TEST(ScenarioTables, InterestAgreesWithItsMetrics) {
  const Prepared interest = small("interest");
  for (const Method& method : interest.info.methods) {
    SCOPED_TRACE(method.name);
    const auto run = interest.recorded(method.name);
    const RecordTable queries = run->records("queries");
    EXPECT_EQ(queries.rows(), 6 * 5);
    EXPECT_IS_METRIC(mean(cells(queries, "results")), *run, "results_per_query");
    EXPECT_IS_METRIC(mean(cells(queries, "additions")) + mean(cells(queries, "removals")), *run, "changes_per_query");
    // The metric also counts the frame at time 0, which is not measured.
    const double wrong_at_first = interest.start(method.name)->metrics()["wrong_results"].number();
    EXPECT_IS_METRIC(wrong_at_first + sum(cells(queries, "wrong")), *run, "wrong_results");
    EXPECT_EQ(sum(cells(queries, "wrong")) > 0, method.name == "distance");
  }
}

TEST(ScenarioTables, VisibilityAgreesWithItsMetrics) {
  const Prepared visibility = small("visibility");
  const auto run = visibility.recorded("events");
  const RecordTable frames = run->records("frames");
  EXPECT_IS_METRIC(mean(cells(frames, "visible")), *run, "visible_mean");
  EXPECT_GT(sum(cells(frames, "missed")), 0);
  for (const char* count : {"missed", "candidates", "objects_touched"})
    EXPECT_IS_METRIC(sum(cells(frames, count)), *run, count);
}

TEST(ScenarioTables, ATableThatWouldNotFitIsRefusedWithTheLimitAndARemedy) {
  const auto refusal = [](const char* scenario, const char* table, Record changes) {
    changes.set("duration_s", 1e6);
    const Prepared large = small(scenario, changes);
    return large.world->why_not_recorded(table, large.info.methods[0].name);
  };
  const auto is_refused = testing::AllOf(HasSubstr("the limit is 20000000"), HasSubstr("duration_s"));
  EXPECT_THAT(refusal("traffic", "passages", {{"city_size", 10}}), is_refused);
  EXPECT_THAT(refusal("crowd", "sightings", {}), is_refused);
  EXPECT_THAT(refusal("market", "frames", {}), is_refused);
  EXPECT_THAT(refusal("bots", "trips", {{"bots", 600}}), is_refused);
  EXPECT_THAT(refusal("interest", "queries", {}), is_refused);
  EXPECT_THAT(refusal("visibility", "frames", {}), is_refused);
  EXPECT_EQ(refusal("traffic", "roads", {{"city_size", 10}}), "");
  EXPECT_EQ(refusal("crowd", "agents", {}), "");
}

TEST(ScenarioTables, SightingsNeedAViewer) {
  EXPECT_THAT(small("crowd", {{"viewers", 0}}).world->why_not_recorded("sightings", "full"), HasSubstr("no viewer"));
}

}  // namespace
}  // namespace lodbench::scenario_tables
