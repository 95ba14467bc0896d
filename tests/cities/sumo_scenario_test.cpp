#include <filesystem>

#include "scenarios/traffic/town/timetable.hpp"
#include "tests/cities/towns.hpp"

namespace lodbench::traffic::town {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class SumoScenarios : public Towns {
 protected:
  Words timetable_of(std::string_view routes, std::string_view options = "", double scale = 1) {
    const TownSetup setup = setup_of(scenario(priority_crossing(), routes, options));
    Words rows;
    for (const Departure& one : make_timetable(*setup.town, scale, 1e6, 1))
      rows.push_back(fmt::format("{} {:g}", id_of(*setup.town, one), setup.town->begin_s + one.time_s));
    return rows;
  }
  std::string problem_with(std::string_view routes, std::string_view additional = "") {
    return first_problem(scenario(priority_crossing(), routes, "", additional));
  }
};

TEST_F(SumoScenarios, FlowsOfEveryKindGiveSumosVehicles) {
  EXPECT_THAT(timetable_of(R"(<flow id="a" from="w" to="e" begin="5" end="25" period="10"/>
                              <flow id="b" from="w" to="e" end="12" number="2"/>
                              <interval begin="0:01:00" end="100"><flow id="c" from="s" to="n" vehsPerHour="120"/></interval>
                              <flow id="d" from="s" to="n" begin="200" period="7" number="2"/>)"),
              ElementsAre("b.0 0", "a.0 5", "b.1 6", "a.1 15", "c.0 60", "c.1 90", "d.0 200", "d.1 207"));
  // In milliseconds the period is 6.923 s, and 130 of them end just before 900 s.
  EXPECT_EQ(timetable_of(R"(<flow id="f" from="w" to="e" end="900" vehsPerHour="520"/>)").size(), 131);
  for (const char* rate : {R"(probability="0.25")", R"-(period="exp(0.25)")-"}) {
    const Words rows = timetable_of(fmt::format(R"(<flow id="f" from="w" to="e" end="20000" {}/>)", rate));
    EXPECT_NEAR(static_cast<double>(rows.size()), 5000, 250) << rate;
  }
}

TEST_F(SumoScenarios, TheClockAndTheScaleSelectVehicles) {
  const std::string routes = R"(<trip id="a" depart="5" from="w" to="e"/><trip id="b" depart="15" from="w" to="e"/>
                                <trip id="c" depart="25" from="w" to="e"/>)";
  EXPECT_THAT(timetable_of(routes, R"(<time><begin value="10"/><end value="20"/></time>)"), ElementsAre("b 15"));
  EXPECT_THAT(timetable_of(routes, "", 0.5), ElementsAre("a 5", "c 25"));
  EXPECT_THAT(timetable_of(routes, "", 4.0 / 3), ElementsAre("a 5", "a.1 5", "b 15", "c 25"));
}

TEST_F(SumoScenarios, TypesAndRoutesAreDrawnByTheirProbabilities) {
  const Finished run = drive(setup_of(scenario(crossing("", ""), R"(
    <vTypeDistribution id="mix"><vType id="quick" sigma="0" speedDev="0" probability="3"/>
      <vType id="slow" sigma="0" maxSpeed="5" probability="1"/></vTypeDistribution>
    <route id="short" edges="w"/>
    <routeDistribution id="ways"><route refId="short" probability="1"/><route edges="w e" probability="1"/></routeDistribution>
    <flow id="f" type="mix" route="ways" period="50" number="800" departPos="0" departSpeed="max"/>)"),
                                      50'000),
                             as_proxy);
  std::map<long, int> counts;
  for (const auto& [id, time_s] : run.time_s) ++counts[std::lround(time_s)];
  EXPECT_NEAR(counts[10], 300, 45);
  EXPECT_NEAR(counts[21], 300, 45);
  EXPECT_NEAR(counts[20], 100, 30);
  EXPECT_NEAR(counts[42], 100, 30);
}

TEST_F(SumoScenarios, TheLastProgramOfASignalRunsFromItsOffset) {
  const std::string net = signal_crossing(R"(<phase duration="60" state="Gr"/>)");
  const std::string trip = R"(<trip id="v" depart="0" from="w" to="e"/>)";
  const Finished run = drive(setup_of(scenario(net, trip, "", R"(<tlLogic id="X" programID="own" offset="30">
    <phase duration="50" state="Gr"/><phase duration="50" state="rG"/></tlLogic>)")));
  EXPECT_NEAR(run.time_s.at("v"), 30 + 13.6, 0.1);
}

TEST_F(SumoScenarios, ASignalMayStartWithTheRunOrBeSwitchedOff) {
  const std::string net = signal_crossing(R"(<phase duration="1000" state="rr"/>)");
  const std::string trip = R"(<trip id="v" depart="70" departPos="0" departSpeed="max" from="w" to="e"/>)";
  const Finished late = drive(setup_of(scenario(net, trip, R"(<begin value="70"/>)", R"(<tlLogic id="X" programID="own"
    offset="begin"><phase duration="50" state="Gr"/><phase duration="50" state="rG"/></tlLogic>)")));
  EXPECT_NEAR(late.time_s.at("v"), 21, 0.01);
  EXPECT_NEAR(drive(setup_of(scenario(net, trip, R"(<tls.all-off value="true"/>)"))).time_s.at("v"), 21, 0.01);
}

TEST_F(SumoScenarios, TripsBetweenDistrictsAndJunctionsTakeTheirQuickestRoads) {
  const Finished run = drive(setup_of(scenario(crossing("", ""), R"(
    <trip id="districts" depart="0" departPos="0" departSpeed="max" fromTaz="in" toTaz="out"/>
    <trip id="junctions" depart="50" departPos="0" departSpeed="max" fromJunction="S" viaJunctions="X" toJunction="N"/>
    <trip id="short" depart="100" departPos="0" departSpeed="max" fromJunction="W" toJunction="X"/>
    <trip id="edges" depart="150" departPos="0" departSpeed="max" from="e" to="e" fromTaz="in" toTaz="out"/>)",
                                               "", R"(<taz id="in" edges="s w"/>
    <taz id="out"><tazSource id="w" weight="1"/><tazSink id="n" weight="1"/></taz>)")));
  EXPECT_NEAR(run.time_s.at("districts"), 21, 0.01);
  EXPECT_NEAR(run.time_s.at("junctions"), 21, 0.01);
  EXPECT_NEAR(run.time_s.at("short"), 10, 0.01);
  EXPECT_NEAR(run.time_s.at("edges"), 10, 0.01);
}

TEST_F(SumoScenarios, WithIgnoreRouteErrorsThoseWhoCannotGetThroughAreLeftOutAndCounted) {
  const std::string routes = R"(<trip id="a" depart="0" from="e" to="w"/><trip id="b" depart="0" from="e" to="w"/>
    <vehicle id="c" depart="0"><route edges="w n"/></vehicle><trip id="sound" depart="1" from="w" to="e"/>)";
  const std::string option = R"(<ignore-route-errors value="true"/>)";
  EXPECT_THAT(timetable_of(routes, option), ElementsAre("sound 1"));
  EXPECT_THAT(setup_of(path("t.sumocfg")).town->notes, ElementsAre(HasSubstr("get through: 2 trip, 1 vehicle")));
  EXPECT_THAT(first_problem(scenario(priority_crossing(), R"(<trip id="a" depart="0" from="x"/>)", option)),
              HasSubstr("no edge"));
}

TEST_F(SumoScenarios, AWaypointIsNoHaltAndAGivenSpeedToEnterAtIsKept) {
  const Finished run = drive(setup_of(scenario(crossing("", ""), R"(<vType id="varied" sigma="0"/>
    <trip id="through" depart="0" departPos="0" departSpeed="max" from="w"><stop edge="e" speed="10" duration="50"/></trip>
    <trip id="hasty" type="varied" depart="50" departPos="0" departSpeed="21" from="w" to="e"/>)")));
  EXPECT_NEAR(run.time_s.at("through"), 21, 0.01);
  EXPECT_NEAR(run.time_s.at("hasty"), 10, 0.01);
}

TEST_F(SumoScenarios, TheTypesOfOneClassShareTheirRoutes) {
  std::string types = R"(<vTypeDistribution id="many"><vType id="bus" vClass="bus"/>)";
  for (int type = 0; type < 500; ++type) types += fmt::format(R"(<vType id="t{}"/>)", type);
  const TownSetup setup = setup_of(scenario(
      priority_crossing(), types + R"(</vTypeDistribution><trip id="v" type="many" depart="0" from="w" to="e"/>)"));
  ASSERT_EQ(setup.town->options.at(0).size(), 2);
  EXPECT_EQ(setup.town->options[0][0].weight_so_far, 1);
  EXPECT_EQ(setup.town->options[0][1].weight_so_far, 501);
}

TEST_F(SumoScenarios, FileNamesAreFoundAsSumoSavesThem) {
  scenario(priority_crossing(), R"(<trip id="v" depart="0" from="w" to="e"/>)");
  std::filesystem::create_directory(path("my town"));
  std::filesystem::rename(path("t.net.xml"), path("my town/t.net.xml"));
  EXPECT_EQ(first_problem(write("u.sumocfg", R"(<c><n v="my%20town\t.net.xml"/><r v="t.rou.xml"/></c>)")), "none");
}

TEST_F(SumoScenarios, InputPastALimitIsRefused) {
  std::string joins;
  for (std::size_t join = 0; join < most_paths_of_a_lane; ++join)
    joins += R"(<connection from="s" to="e" fromLane="0" toLane="0"/>)";
  EXPECT_THAT(first_problem(scenario(crossing("", "", joins), "")), HasSubstr("a lane has over 64 connections"));
  std::string roads;
  for (int road = 0; road < 30; ++road) roads += "w ";
  EXPECT_THAT(problem_with(fmt::format(R"(<route id="r" edges="{}" repeat="1000000"/>)", roads)),
              HasSubstr("over 20000000 roads in all"));
}

TEST_F(SumoScenarios, WhatIsNotModelledIsCountedInTheNotes) {
  const std::string net = signal_crossing(R"(<phase duration="60" state="Gr"/>)", "actuated");
  const TownSetup setup = setup_of(scenario(net, R"(<vType id="t" carFollowModel="IDM" lcKeepRight="0" color="red"/>
    <trip id="v" depart="0" from="w" to="e" arrivalLane="0"/><trip id="u" depart="triggered" from="w" to="e"/>
    <trip id="z" depart="0" fromXY="0,0" toXY="9,9"/><person id="p"/><person id="q"/>)",
                                            R"(<step-length value="0.1"/>)", R"(<rerouter id="r"/>)"));
  EXPECT_THAT(joined(setup.town->notes, "\n"),
              AllOf(HasSubstr("options that are not applied: step-length"), HasSubstr("2 person, 1 rerouter"),
                    HasSubstr("1 trip arrivalLane, 1 vType lcKeepRight\n"), HasSubstr("1 actuated"), HasSubstr("1 IDM"),
                    HasSubstr("would start them: 1 trip"), HasSubstr("give them routes: 1 trip")));
}

TEST_F(SumoScenarios, MistakesAreNamedWithTheirFileAndPlace) {
  EXPECT_THAT(problem_with(R"(<vehicle id="v" depart="0"><route edges="w x"/></vehicle>)"),
              HasSubstr(R"(t.rou.xml: line 2, vehicle "v": the network has no edge "x")"));
  EXPECT_THAT(problem_with("\n<vehicle id='v' depart='0'><route edges='w n'/></vehicle>"),
              AllOf(HasSubstr(R"(line 3, vehicle "v": no connection)"), HasSubstr(R"(edge "w" to "n")")));
  for (const auto& [routes, message] : std::map<std::string, std::string>{
           {R"(<trip id="v" depart="0" from="e" to="w"/>)", "no route that is open"},
           {R"(<trip id="v" type="van" depart="0" from="w" to="e"/>)", R"(the type "van" is not known)"},
           {R"(<vehicle id="v" route="r" depart="0"/>)", R"(the route "r" is not known)"},
           {R"(<trip id="v" depart="0" fromTaz="q" to="e"/>)", "no taz and no junction"},
           {R"(<vehicle id="v" depart="0"/>)", "it has no route"},
           {R"(<trip id="v" depart="soon" from="w" to="e"/>)", R"(depart is "soon")"},
           {R"(<trip id="v" depart="0" departLane="1" from="w" to="e"/>)", "no such lane"},
           {R"(<trip id="v" depart="0" from="w"/><trip id="v" depart="1" from="w"/>)", "the same id"},
           {R"(<trip id="v" depart="0" from="w"><stop busStop="b"/></trip>)", "busStop b is not known"},
           {R"(<vehicle id="v" depart="0"><route edges="w"/><stop lane="s_0"/></vehicle>)", "not on its route"},
           {R"(<flow id="f" from="w" to="e"/>)", "it has no rate"},
           {R"(<flow id="f" from="w" to="e" period="0.001"/>)", "over 5000000 vehicles"},
           {R"(<vType id="t" vClass="hovercraft"/>)", R"(vClass is "hovercraft")"},
           {R"(<include href="t.rou.xml"/>)", ""},
           {R"(<include href="more.xml"/>)", R"(there is no file "more.xml")"},
           {"<trip", "not valid XML"}})
    EXPECT_THAT(problem_with(routes), AllOf(HasSubstr("t.rou.xml: line "), HasSubstr(message)));
  EXPECT_THAT(problem_with("", R"(<tlLogic id="Y"><phase duration="1" state="G"/></tlLogic>)"),
              HasSubstr("t.add.xml: line 1, tlLogic \"Y\": the network has no signal"));
  EXPECT_THAT(problem_with(""), HasSubstr("t.sumocfg: it has no vehicles"));
  std::filesystem::remove(path("t.rou.xml"));
  EXPECT_THAT(first_problem(path("t.sumocfg")),
              HasSubstr(R"(t.sumocfg: line 2, route-files: there is no file "t.rou.xml")"));
}

TEST_F(SumoScenarios, InitGivesAConfigThatRunsUntilTheLastArrivalAndWritesNothingBesideTheScenario) {
  std::filesystem::copy(std::filesystem::path(shipped_town()).parent_path(), path("town"));
  const auto count_files = [this] { return std::distance(std::filesystem::directory_iterator(path("town")), {}); };
  const auto files = count_files();
  const runner::Outcome config = call({"init", "traffic", "--set", "sumocfg=" + path("town/town.sumocfg")});
  const runner::Outcome outcome = run(config.out, {"--set", "replicates=4"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.check()["metric"], Value("journey_mean_s"));
  EXPECT_THAT(outcome.samples("proxy", "arrived_share"), testing::Each(1));
  EXPECT_EQ(outcome.experiment()["facts"]["vehicles"], Value(562));
  EXPECT_EQ(count_files(), files);
}

TEST_F(SumoScenarios, AGivenDurationCapsTheJourneysAndParametersOfTheOtherModelAreRefused) {
  const auto run_with = [this](std::string_view params, std::string_view variant = "proxy") {
    return run(fmt::format(R"({{"scenario": "traffic", "replicates": 1, "gates": [], "variants": ["{}"],
                               "params": {{"sumocfg": "{}", {}}}}})",
                           variant, shipped_town(), params));
  };
  EXPECT_LT(run_with(R"("duration_s": 600)").samples("proxy", "arrived_share").at(0), 0.9);
  EXPECT_THAT(run_with(R"("cars": 10)").err, HasSubstr("params.cars: sumocfg brings its own"));
  EXPECT_THAT(run_with(R"("watch": "nobody")").err, HasSubstr(R"(params.watch: no vehicle "nobody")"));
  EXPECT_THAT(run_with(R"("viewers": 1)", "bubble").err, HasSubstr("bubble cannot run"));
  EXPECT_THAT(run_with(R"("viewers": 1)", "queues").err, HasSubstr("use proxy, or set viewers to 0"));
  EXPECT_THAT(run(R"({"scenario": "traffic", "params": {"watch": "a"}})").err, HasSubstr("this needs demand"));
}

TEST_F(SumoScenarios, AViewerHasOnlyTheRoadsInSightDrivenAndTheReplayShowsTheSignals) {
  const runner::Outcome outcome = run(fmt::format(R"({{"scenario": "traffic", "replicates": 1, "gates": [],
    "variants": ["full", "proxy"], "params": {{"sumocfg": "{}", "viewers": 1, "duration_s": 200}}}})",
                                                  shipped_town()));
  const double share = outcome.samples("proxy", "car_steps").at(0) / outcome.samples("full", "car_steps").at(0);
  EXPECT_THAT(share, AllOf(testing::Gt(0.02), testing::Lt(0.7)));
  EXPECT_EQ(outcome.samples("proxy", "view_jumps").at(0), 0);
  const Value& signals = outcome.experiment()["recording"]["replay"]["signals"];
  const List& colours = signals["colours"].list();
  EXPECT_EQ(signals["places"].list().size(), 2 * colours.at(0).text().size());
  EXPECT_THAT(colours[0].text(), AllOf(HasSubstr("r"), HasSubstr("g")));
  EXPECT_NE(colours[0], colours.at(20));
}

using CitiesReference = Towns;

TEST_F(CitiesReference, TheFullModelLiesInSumosBandAndTheProxyFollowsIt) {
  SKIP_WITHOUT_REFERENCE();
  for (const char* city : {"priority_town", "rilsa1", "acosta"}) {
    const std::filesystem::path folder = runner::reference_path("traffic/cities") / city;
    const Value answers = runner::json(runner::text_of(folder / "answers.json"));
    const TownSetup setup = setup_of((folder / "city.sumocfg").string(), 20'000);
    double full_s = 0;
    double proxy_s = 0;
    double queues_s = 0;
    for (Seed seed = 1; seed <= 3; ++seed) {
      const Finished full = drive(setup, as_full, seed);
      EXPECT_EQ(full.time_s.size(), answers["micro"]["by_vehicle"].fields().size());
      full_s += full.metrics["journey_mean_s"].number() / 3;
      proxy_s += drive(setup, as_proxy, seed).metrics["journey_mean_s"].number() / 3;
      queues_s += drive(setup, as_queues, seed).metrics["journey_mean_s"].number() / 3;
    }
    EXPECT_GT(full_s, 0.9 * answers["micro_fine"]["trip_time_mean_s"].number()) << city;
    EXPECT_LT(full_s, 1.1 * answers["micro"]["trip_time_mean_s"].number()) << city;
    EXPECT_NEAR(proxy_s / full_s, 1, 0.05) << city;
    EXPECT_NEAR(queues_s / full_s, 1, 0.05) << city;
  }
}

}  // namespace
}  // namespace lodbench::traffic::town
