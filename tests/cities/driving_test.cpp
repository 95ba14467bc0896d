// The rules of the road with demand, each on a scenario so small that its outcome can be worked out by hand.
#include <numeric>

#include "tests/cities/towns.hpp"

namespace lodbench::traffic::town {
namespace {

/// Every rule holds for every method.
class TownRules : public Towns, public testing::WithParamInterface<std::string> {
 protected:
  static Way way() { return GetParam() == "queues" ? as_queues : Way(GetParam() == "proxy" ? as_proxy : as_full); }
  static Finished outcome(const std::string& sumocfg) { return drive(setup_of(sumocfg), way()); }

  /// It starts at the very beginning of its road, at full speed, so 210 m take 21 s.
  static std::string flying(std::string_view id, std::string_view roads, double depart_s = 0) {
    return fmt::format(R"(<vehicle id="{}" depart="{}" departPos="0" departSpeed="max"><route edges="{}"/></vehicle>)",
                       id, depart_s, roads);
  }

  static std::string stream(std::string_view id, std::string_view roads, double period_s, double end_s) {
    return fmt::format(
        R"(<flow id="{}" period="{}" end="{}" departPos="0" departSpeed="max"><route edges="{}"/></flow>)", id,
        period_s, end_s, roads);
  }

  /// Two lanes, of which the one at the kerb leads to the road r, and the other to l.
  static std::string fork(const Words& lanes = {"", ""}) {
    return "<net>" + edge("a", "A", "X", "0,0 100,0", lanes) + edge("r", "X", "R", "100,0 100,-100") +
           edge("l", "X", "L", "100,0 100,100") +
           R"(<connection from="a" to="r" fromLane="0" toLane="0"/>
              <connection from="a" to="l" fromLane="1" toLane="0"/></net>)";
  }
};

INSTANTIATE_TEST_SUITE_P(Methods, TownRules, testing::Values("full", "proxy", "queues"),
                         [](const auto& method) { return method.param; });

TEST_P(TownRules, ALoneVehicleTakesTheTimeOfItsAccelerationAndItsLimit) {
  const Finished run = outcome(scenario(priority_crossing(), flying("fast", "w e") + R"(
    <vehicle id="still" depart="50" departPos="0"><route edges="w e"/></vehicle>
    <vType id="slow" accel="1" maxSpeed="5" sigma="0"/>
    <vehicle id="lorry" type="slow" depart="100" departPos="10" arrivalPos="-50"><route edges="w e"/></vehicle>)"));
  EXPECT_NEAR(run.time_s.at("fast"), 21, 0.01);
  EXPECT_NEAR(run.time_s.at("still"), 21 + 2.5, 0.01);
  EXPECT_NEAR(run.time_s.at("lorry"), 30 + 2.5, 0.01);
}

TEST_P(TownRules, ARedLightHoldsAVehicleUntilItIsGreen) {
  const std::string net = signal_crossing(R"(<phase duration="40" state="rG"/><phase duration="40" state="Gr"/>)");
  const Finished run = outcome(scenario(net, flying("red", "w e") + flying("green", "s n")));
  EXPECT_NEAR(run.time_s.at("green"), 21, 0.01);
  // From rest, 1 m before the line.
  EXPECT_NEAR(run.time_s.at("red"), 40 + 11.1 + 2.5, 0.1);
}

TEST_P(TownRules, OnYellowOnlyThoseGoOnWhoCannotStop) {
  const std::string net = signal_crossing(
      R"(<phase duration="9" state="Gr"/><phase duration="4" state="yr"/><phase duration="47" state="rr"/>)");
  const Finished run = outcome(scenario(net, flying("near", "w e") + flying("far", "w e", 2)));
  EXPECT_NEAR(run.time_s.at("near"), 21, 0.01);
  EXPECT_GT(run.arrival_s("far"), 60);
}

TEST_P(TownRules, TheMinorRoadWaitsForAGapAndTheMajorOneLosesNothing) {
  const std::string green = R"(<phase duration="60" state="Gg"/>)";
  for (const std::string& net : {priority_crossing(), signal_crossing(green)}) {
    const Finished run = outcome(scenario(net, stream("major", "w e", 3, 30) + flying("minor", "s n", 1)));
    for (int i = 0; i < 10; ++i) EXPECT_NEAR(run.time_s.at(fmt::format("major.{}", i)), 21, 0.01);
    // The last of the stream reaches the junction at 37 s.
    EXPECT_NEAR(run.arrival_s("minor"), 38 + 13.5, 1.1);
  }
}

TEST_P(TownRules, ADriverSlowsToLookEvenAtAnEmptyJunctionAndHaltsAtAStopSign) {
  const auto time_with = [this](std::string_view state) {
    return outcome(scenario(crossing("", fmt::format("state=\"{}\"", state)), flying("v", "s n"))).time_s.at("v");
  };
  EXPECT_NEAR(time_with("M"), 21, 0.01);
  EXPECT_NEAR(time_with("m"), 22.2, 0.5);
  // Braking loses 1.25 s, and starting 2.5 s; the driver sets off on a whole second.
  EXPECT_NEAR(time_with("s"), 25.25, 0.51);
}

TEST_P(TownRules, ImpatienceEndsTheWaitAtAStreamWithoutGaps) {
  const auto wait_with = [this](std::string_view option) {
    const std::string routes = stream("major", "w e", 4, 600) + flying("minor", "s n", 1);
    return outcome(scenario(priority_crossing(), routes, option)).time_s.at("minor");
  };
  EXPECT_LT(wait_with(""), 200);
  EXPECT_GT(wait_with(R"(<time-to-impatience value="-1"/><time-to-teleport value="-1"/>)"), 600);
}

TEST_P(TownRules, ADriverWhoHasHaltedLetsFasterTrafficPassBeforeJoiningItsLane) {
  const std::string net = "<net>" + edge("w", "W", "X", "-105,0 -5,0") + edge("e", "X", "E", "5,0 105,0") +
                          edge("s", "S", "X", "0,-105 0,-5") + R"(<junction id="X" incLanes="w_0 s_0">
    <request index="0" response="00" foes="10"/><request index="1" response="01" foes="01"/></junction>
    <connection from="w" to="e" fromLane="0" toLane="0" state="M"/>
    <connection from="s" to="e" fromLane="0" toLane="0" state="s"/></net>)";
  // The one halts after 11.25 s, when the other is nearly 10 s away.
  const std::string routes = flying("joining", "s e") + flying("major", "w e", 11);
  const Finished wary = outcome(scenario(net, routes));
  EXPECT_GT(wary.arrival_s("joining"), wary.arrival_s("major"));
  const Finished bold = outcome(scenario(net, routes, R"(<time-to-impatience value="0"/>)"));
  EXPECT_LT(bold.arrival_s("joining"), bold.arrival_s("major"));
}

TEST_P(TownRules, AnAllWayStopServesItsRoadsInTurn) {
  const Finished run = outcome(
      scenario(crossing(R"(state="w")", R"(state="w")"), stream("a", "w e", 2, 20) + stream("b", "s n", 2, 20)));
  for (int i = 0; i < 9; ++i) {
    EXPECT_LT(run.arrival_s(fmt::format("a.{}", i)) + 1, run.arrival_s(fmt::format("b.{}", i)));
    EXPECT_LT(run.arrival_s(fmt::format("b.{}", i)) + 1, run.arrival_s(fmt::format("a.{}", i + 1)));
  }
}

TEST_P(TownRules, NobodyBlocksAJunctionWhoseWayOutIsFull) {
  const std::string net = signal_crossing(R"(<phase duration="100" state="Gr"/><phase duration="100" state="rG"/>)");
  const Finished run = outcome(scenario(net, R"(<vehicle id="plug" depart="0"><route edges="e"/>
      <stop lane="e_0" endPos="30" duration="200"/></vehicle>)" +
                                                 stream("jam", "w e", 3, 60) + flying("across", "s n", 100)));
  EXPECT_NEAR(run.time_s.at("across"), 21, 0.01);
  EXPECT_GT(run.arrival_s("jam.0"), 200);
}

TEST_P(TownRules, VehiclesWaitToEnterAFullRoadAndThatCounts) {
  const std::string net = signal_crossing(R"(<phase duration="200" state="rr"/><phase duration="900" state="Gr"/>)");
  const TownSetup setup = setup_of(scenario(net, R"(<flow id="f" number="30" end="1" from="w" to="e"/>)"), 150);
  const auto simulation = start(setup, way());
  simulation->advance_to(150, one_by_one);
  // 99 m hold 13 vehicles of 5 m with their gaps of 2.5 m.
  EXPECT_EQ(simulation->frame()["entities"].list().size(), 13);
  EXPECT_EQ(simulation->metrics()["arrived_share"], Value(0));
  EXPECT_NEAR(simulation->metrics()["journey_mean_s"].number(), 149.5, 0.1);
  EXPECT_GT(simulation->metrics()["entry_wait_mean_s"].number(), 149.0 * 17 / 30);
}

TEST_P(TownRules, ADeadlockEndsInATeleportThatIsCounted) {
  const std::string net = signal_crossing(R"(<phase duration="60" state="rr"/>)");
  const Finished run = outcome(scenario(net, flying("v", "w e"), R"(<time-to-teleport value="50"/>)"));
  EXPECT_EQ(run.metrics["teleports"], Value(1));
  // It is put down at full speed beyond the junction, but a queue sends it over its line from rest.
  EXPECT_NEAR(run.time_s.at("v"), 11 + 50 + (way() ? 9.5 : 13.5), 1.5);
  const Finished stuck = outcome(scenario(net, flying("v", "w e"), R"(<time-to-teleport value="-1"/>)"));
  EXPECT_EQ(stuck.metrics["arrived_share"], Value(0));
}

TEST_P(TownRules, DriversChangeToTheLaneOfTheirTurnEvenWhenEachNeedsTheOthers) {
  const Finished run = outcome(scenario(fork(), R"(
    <flow id="left" from="a" to="l" number="20" end="40" departLane="0"/>
    <flow id="right" from="a" to="r" number="20" end="40" departLane="1"/>
    <trip id="x" from="a" to="l" depart="300" departLane="0" departPos="99"/>
    <trip id="y" from="a" to="r" depart="300" departLane="1" departPos="99"/>)"));
  EXPECT_EQ(run.metrics["arrived_share"], Value(1));
  EXPECT_EQ(run.metrics["teleports"], Value(0));
  EXPECT_LT(run.time_s.at("x"), 16);
}

TEST_P(TownRules, ABusServesItsStopAndIsPassedOnlyOnALaneThatOthersMayUse) {
  const auto run_with = [this](const Words& lanes, std::string_view stop) {
    return outcome(scenario(fork(lanes),
                            fmt::format(R"(<vType id="bus" vClass="bus" sigma="0"/>
      <trip id="bus" type="bus" depart="0" from="a" to="a"><stop busStop="s" {}/></trip>
      <trip id="car" depart="5" from="a" to="a"/>)",
                                        stop),
                            "", R"(<busStop id="s" lane="a_0" startPos="50" endPos="70"/>)"));
  };
  const Words bus_lane{"", R"(allow="bus")"};
  EXPECT_LT(run_with({"", ""}, R"(duration="60")").time_s.at("car"), 20);
  EXPECT_GT(run_with(bus_lane, R"(duration="60")").time_s.at("car"), 65);
  EXPECT_LT(run_with(bus_lane, R"(duration="60" parking="true")").time_s.at("car"), 20);
  // From rest, the last 30 m take 7.1 s.
  EXPECT_NEAR(run_with(bus_lane, R"(until="100")").time_s.at("bus"), 107.1, 0.2);
  EXPECT_NEAR(run_with(bus_lane, R"(until="100" parking="true")").time_s.at("bus"), 107.1, 0.2);
}

TEST_P(TownRules, ABusLeavesTheLaneOfItsStopForThatOfItsTurn) {
  const Finished run = outcome(scenario(fork(), R"(
    <trip id="bus" depart="0" departPos="0" from="a" to="l"><stop lane="a_0" endPos="50" duration="30"/></trip>)"));
  // 8.75 s to the stop, and 17.5 s from there.
  EXPECT_NEAR(run.time_s.at("bus"), 8.75 + 30 + 17.5, 1);
}

TEST_P(TownRules, AJourneyThatEndsShortOfAQueueDoesNotWaitInIt) {
  const std::string net = signal_crossing(R"(<phase duration="100" state="rr"/><phase duration="900" state="Gr"/>)");
  const Finished run = outcome(scenario(net, stream("queue", "w e", 3, 9) + R"(
    <trip id="short" depart="30" departPos="0" departSpeed="max" from="w" to="w" arrivalPos="40"/>)"));
  EXPECT_NEAR(run.time_s.at("short"), 4, 0.01);
}

TEST_P(TownRules, TheLastPlaceToEnterIsJustBehindTheLastVehicle) {
  const Finished run = outcome(scenario(priority_crossing(), flying("first", "w e") + R"(
    <trip id="next" depart="8" departPos="last" departSpeed="max" from="w" to="e"/>)"));
  EXPECT_NEAR(run.arrival_s("next") - run.arrival_s("first"), 1.75, 0.05);
}

TEST_P(TownRules, AQueueLeavesAtTheHeadwayOfItsTypeWhateverTheStep) {
  const std::string net = signal_crossing(R"(<phase duration="100" state="rr"/><phase duration="900" state="Gr"/>)");
  const Finished run = outcome(scenario(net, R"(<flow id="f" number="12" end="50" from="w" to="e"/>)"));
  // 1 s, and 7.5 m at 10 m/s.
  EXPECT_NEAR(run.arrival_s("f.11") - run.arrival_s("f.10"), 1.75, 0.03);
}

TEST_F(Towns, ARunDoesNotDependOnHowItsTimeIsCutOrOnBeingLookedAt) {
  const TownSetup setup = setup_of(shipped_town(), 300);
  for (const Way& way : {Way(as_full), Way(as_proxy), Way({.step_ticks = 30}), as_queues}) {
    const auto whole = start(setup, way, 3);
    const auto cut = start(setup, way, 3);
    whole->advance_to(300, one_by_one);
    for (int piece = 1; piece <= 130; ++piece) {
      cut->advance_to(piece * 300.0 / 130, one_by_one);
      for (const Record frame = cut->frame(); const Value& entity : frame["entities"].list())
        ASSERT_TRUE(std::isfinite(entity["position"].list()[0].number() + entity["speed"].number()));
    }
    EXPECT_EQ(cut->state_hash(), whole->state_hash());
    EXPECT_EQ(Value(cut->metrics()["journey_mean_s"]), whole->metrics()["journey_mean_s"]);
  }
}

TEST_F(Towns, EveryTrackKeepsItsVehiclesInOrderEvenInAJam) {
  const TownSetup setup = setup_of(shipped_town());
  Network broken = setup.town->network;
  EXPECT_TRUE(broken.validate());
  broken.tracks[broken.tracks.back().from].exits.clear();
  EXPECT_FALSE(broken.validate());
  for (const Commute::Settings& settings : {as_full, as_proxy}) {
    Journal journal(*setup.town, make_timetable(*setup.town, 3, 900, 1), 0);
    Commute commute(*setup.town, journal, settings, 1);
    for (int second = 0; second < 900; ++second) {
      commute.begin_second({});
      commute.move_until(ticks_a_second);
      commute.end_second();
      ASSERT_TRUE(commute.occupancy().validate()) << second;
    }
    commute.occupancy().each_occupied([&](Index track) { commute.occupancy().file(track).last->x += 1000; });
    EXPECT_FALSE(commute.occupancy().validate());
  }
}

TEST_F(Towns, AGreenLetsAsManyOutOfAQueueAsInTheFullModel) {
  for (const int green_s : {8, 15, 25}) {
    const std::string phases = fmt::format(
        R"(<phase duration="60" state="rr"/><phase duration="{}" state="Gr"/><phase duration="3" state="yr"/>)",
        green_s);
    const TownSetup setup = setup_of(scenario(signal_crossing(phases), R"(<vType id="usual"/>
      <flow id="f" type="usual" number="200" end="1" from="w" to="e"/>)"),
                                     10'000);
    // The mean wait of so long a queue is in inverse proportion to the signal's capacity.
    const auto wait_s = [&setup](const Way& way) { return drive(setup, way).metrics["journey_mean_s"].number(); };
    EXPECT_NEAR(wait_s(as_queues) / wait_s(as_full), 1, 0.05) << green_s;
  }
}

TEST_F(Towns, QueuesTakeAboutOneEventForEachRoadAndLoseNobodyInAJam) {
  TownSetup setup = setup_of(shipped_town(), 20'000);
  const auto simulation = start_queues(setup, 1);
  simulation->advance_to(setup.end_s, one_by_one);
  const std::vector<double> entered = simulation->records("roads").columns[1].values;
  const double passages = std::accumulate(entered.begin(), entered.end(), 0.0);
  EXPECT_THAT(simulation->metrics()["events"].number() / passages, testing::AllOf(testing::Ge(1), testing::Lt(1.6)));

  setup.scale = 6;
  const Record jam = drive(setup, as_queues).metrics;
  EXPECT_GT(jam["entry_wait_mean_s"].number(), 100);
  EXPECT_EQ(jam["arrived_share"], Value(1));
}

TEST_F(Towns, TheProxyTakesOneStrideWhereTheFullModelTakesTwentySteps) {
  const TownSetup setup = setup_of(shipped_town());
  const Record full = drive(setup).metrics;
  const Record proxy = drive(setup, as_proxy).metrics;
  EXPECT_EQ(proxy["car_steps"], Value(0));
  EXPECT_NEAR(full["car_steps"].number() / proxy["events"].number(), 20, 0.5);
  // Those who rest in a queue are passed over.
  EXPECT_LT(proxy["events"].number(), 0.9 * 562 * proxy["journey_mean_s"].number());
}

}  // namespace
}  // namespace lodbench::traffic::town
