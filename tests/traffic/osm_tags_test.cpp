#include <gtest/gtest.h>

#include <map>
#include <memory>

#include "scenarios/traffic/formats/osm/access.hpp"
#include "scenarios/traffic/formats/osm/car_way.hpp"

namespace lodbench::traffic {
namespace {

/// From text such as "oneway=yes & lanes=2".
TagLookup tags_from(std::string_view text) {
  const auto tags = std::make_shared<std::map<std::string, std::string, std::less<>>>();
  for (const std::string& pair : split(text, '&')) {
    const Words sides = split(trimmed(pair), '=');
    if (sides.size() == 2) (*tags)[sides[0]] = sides[1];
  }
  return [tags](std::string_view key) {
    const auto found = tags->find(key);
    return found == tags->end() ? std::string_view() : std::string_view(found->second);
  };
}

CarWay street_with(const std::string& tags) {
  return read_car_way(tags_from("highway=residential & " + tags)).value();
}

struct LanesCase {
  const char* tags;
  std::uint32_t forward;
  std::uint32_t backward;
};

void expect_lanes(std::initializer_list<LanesCase> cases) {
  for (const auto& [tags, forward, backward] : cases) {
    const CarWay way = street_with(tags);
    EXPECT_EQ(std::pair(way.forward.lanes, way.backward.lanes), std::pair(forward, backward)) << tags;
    EXPECT_FALSE(way.closed) << tags;
  }
}

TEST(OsmTags, ARoadIsOpenIfItsNarrowestAccessTagAdmitsThePublic) {
  for (const char* tags :
       {"", "access=destination", "access=customers", "access=no & motorcar=yes", "vehicle=delivery; destination",
        "hgv=no", "bus=designated", "access=sometimes", "highway=service & service=driveway",
        "highway=service & service=emergency_access & motor_vehicle=yes"})
    EXPECT_FALSE(street_with(tags).closed) << tags;
  for (const char* tags :
       {"access=private", "access=permit", "access=bus", "vehicle=forestry; delivery", "motorcar=Delivery",
        "access=yes & motor_vehicle=no", "access=no & motorcar=unknown", "area=yes", "smoothness=impassable",
        "highway=service & service=emergency_access", "vehicle:forward=no & vehicle:backward=private",
        "oneway=yes & motorcar:forward=no", "oneway=reversible", "oneway:motor_vehicle=reversible"})
    EXPECT_TRUE(street_with(tags).closed) << tags;
  EXPECT_TRUE(street_with("access=sometimes").has_unknown_access);
  EXPECT_FALSE(read_car_way(tags_from("highway=busway")));
}

TEST(OsmTags, DirectionsAreThoseOfCars) {
  expect_lanes({{"oneway=yes", 1, 0},
                {"oneway=-1", 0, 1},
                {"oneway=alternating", 1, 1},
                {"junction=roundabout", 1, 0},
                {"highway=motorway & oneway=no", 1, 1},
                {"oneway:hgv=yes", 1, 1},
                {"oneway=yes & oneway:bicycle=no", 1, 0},
                {"oneway:motorcar=-1", 0, 1},
                {"oneway:vehicle=yes", 1, 0},
                {"oneway=yes & oneway:motorcar=no", 1, 1},
                {"oneway=yes & motor_vehicle:backward=destination", 1, 1},
                {"vehicle:forward=no", 0, 1},
                {"access:backward=psv", 1, 0},
                {"vehicle:backward=no & motorcar=yes", 1, 1},
                {"access=no & motorcar:backward=yes", 0, 1}});
}

TEST(OsmTags, LanesAreSharedBetweenTheDirections) {
  expect_lanes({{"lanes=1", 1, 1},
                {"lanes=4", 2, 2},
                {"lanes=5 & lanes:both_ways=1", 2, 2},
                {"lanes=3 & lanes:backward=2", 1, 2},
                {"lanes:forward=3", 3, 1},
                {"oneway=yes & lanes=3", 3, 0},
                {"oneway=yes & lanes=99", 16, 0}});
}

TEST(OsmTags, CarsDoNotGetTheReservedLanesOfAOneWayStreet) {
  expect_lanes(
      {{"oneway=yes & lanes=4 & lanes:bus=2", 2, 0},
       {"oneway=-1 & lanes=4 & lanes:psv:backward=1", 0, 3},
       {"oneway=yes & lanes=4 & lanes:psv=1 & lanes:bus=1 & busway:right=lane & psv:lanes=|||designated", 3, 0},
       {"oneway=yes & lanes=4 & lanes:hov=1 & lanes:bus=1", 2, 0},
       {"oneway=yes & lanes=3 & access:lanes=no|yes|yes", 2, 0},
       {"oneway=yes & lanes=2 & bus:lanes=|designated & motorcar:lanes=yes|yes", 2, 0},
       {"oneway=yes & motor_vehicle:lanes=yes|yes|no", 2, 0},
       {"oneway=yes & lanes=2 & busway=lane", 1, 0},
       {"oneway=yes & lanes=1 & busway=lane", 1, 0},
       // A cycle lane is in the lists, but not in the count.
       {"oneway=yes & lanes=2 & vehicle:lanes=yes|no|yes", 2, 0},
       {"oneway=yes & lanes=3 & bus:lanes=|||designated & bicycle:lanes=||designated|", 2, 0},
       // Buses go the other way.
       {"oneway=yes & lanes=3 & lanes:backward=1", 2, 0},
       {"oneway=yes & lanes=3 & oneway:bus=no & lanes:bus=1", 2, 0},
       {"oneway=yes & lanes=3 & busway:left=opposite_lane", 2, 0}});
  EXPECT_TRUE(street_with("oneway=yes & lanes=1 & lanes:bus=1").closed);
}

TEST(OsmTags, CarsDoNotGetTheReservedLanesOfATwoWayStreet) {
  expect_lanes({{"lanes=6 & lanes:psv=2", 2, 2},
                {"lanes=5 & lanes:bus=1", 2, 2},
                {"lanes=4 & busway:both=lane", 1, 1},
                {"lanes=5 & lanes:bus:forward=1", 2, 2},
                {"lanes=5 & lanes:forward=2 & lanes:bus=1", 2, 2},
                {"lanes=4 & lanes:forward=2 & lanes:psv:backward=1", 2, 1},
                {"lanes=4 & bus:lanes:forward=|designated", 1, 2},
                {"lanes=2 & lanes:bus:backward=1", 1, 0},
                {"lanes:bus:backward=1", 1, 1}});
  EXPECT_TRUE(street_with("lanes=2 & lanes:psv=2").closed);
  EXPECT_TRUE(street_with("lanes=4 & lanes:psv=2").has_reserved_lanes);
  for (const char* tags : {"", "lanes=1", "lanes=3", "lanes=3 & lanes:forward=2", "oneway=yes & lanes=2"})
    EXPECT_FALSE(street_with(tags).has_reserved_lanes) << tags;
}

TEST(OsmTags, LimitsAreReadInEveryUnitAndFromEveryTag) {
  constexpr double mph = 1.609344;
  const std::vector<std::pair<const char*, double>> cases{{"maxspeed=30", 30},
                                                          {"maxspeed=30;50", 30},
                                                          {"maxspeed=25mph", 25 * mph},
                                                          {"maxspeed=5 knots", 9.26},
                                                          {"maxspeed=DE:zone:20", 20},
                                                          {"maxspeed=UK:zone40", 40 * mph},
                                                          {"maxspeed=GB:nsl_dual", 70 * mph},
                                                          {"maxspeed=GB-WLS:nsl_restricted", 20 * mph},
                                                          {"maxspeed=GB:urban", 30 * mph},
                                                          {"maxspeed=FR:urban", 50},
                                                          {"maxspeed=AT:rural", 100},
                                                          {"maxspeed=IT:motorway", 130},
                                                          {"maxspeed=walk", 7},
                                                          {"maxspeed=70 & maxspeed:forward=60", 60},
                                                          {"maxspeed=70 & maxspeed:forward=signals", 70},
                                                          {"maxspeed=70 & maxspeed:hgv=60", 70},
                                                          {"maxspeed=70 & maxspeed:motorcar=80", 80},
                                                          {"maxspeed=70 & maxspeed:type=DE:rural", 70},
                                                          {"maxspeed:lanes=|80|60", 80},
                                                          {"maxspeed:lanes:forward=30 mph|20 mph", 30 * mph},
                                                          {"zone:maxspeed=GB:20", 20 * mph},
                                                          {"maxspeed:type=GB:nsl_single", 60 * mph},
                                                          {"source:maxspeed=NL:zone60", 60},
                                                          {"zone:traffic=CH:rural", 80}};
  for (const auto& [tags, kmh] : cases) {
    EXPECT_NEAR(street_with(tags).forward.speed_limit * 3.6, kmh, 1e-9) << tags;
  }
  for (const char* tags : {"maxspeed=0", "maxspeed=signals", "maxspeed=nan", "maxspeed=DE:zone", "maxspeed:type=sign",
                           "source:maxspeed=12 May, survey", "maxspeed:backward=70"}) {
    EXPECT_DOUBLE_EQ(street_with(tags).forward.speed_limit * 3.6, 40) << tags;
    EXPECT_TRUE(street_with(tags).speed_assumed) << tags;
  }
}

TEST(OsmTags, ABarrierStopsCarsByItsAccessTagsOrElseByItsKind) {
  for (const char* tags : {"", "access=private", "barrier=toll_booth", "barrier=kerb", "barrier=height_restrictor",
                           "barrier=gate & access=yes", "barrier=chain & access=no & motorcar=destination"})
    EXPECT_EQ(read_barrier(tags_from(tags)), Barrier::passable) << tags;
  for (const char* tags :
       {"barrier=bollard & bicycle=yes", "barrier=bus_trap", "barrier=jersey_barrier", "barrier=yes",
        "barrier=kerb & kerb=raised", "barrier=gate & locked=yes", "barrier=lift_gate & access=private",
        "barrier=cattle_grid & vehicle=agricultural;forestry", "barrier=gate;bollard"})
    EXPECT_EQ(read_barrier(tags_from(tags)), Barrier::blocking) << tags;
  EXPECT_EQ(read_barrier(tags_from("barrier=swing_gate")), Barrier::untagged_gate);
}

TEST(OsmTags, ATurnRestrictionBindsCarsOnlyIfItIsMeantForThem) {
  const auto rule_with = [](const std::string& tags) {
    return read_turn_rule(tags_from("type=restriction & restriction=no_right_turn & " + tags));
  };
  for (const char* tags : {"", "except=hgv; taxi", "except=motorcycle", "type=restriction:motor_vehicle",
                           "restriction= & restriction:vehicle=no_entry", "restriction:hgv=only_left_turn"}) {
    ASSERT_TRUE(rule_with(tags)) << tags;
    EXPECT_FALSE(rule_with(tags)->only || rule_with(tags)->conditional) << tags;
  }
  for (const char* tags :
       {"type=route", "type=restriction:bus", "except=bus; motorcar", "except=vehicle", "restriction:motorcar=none",
        "restriction= & restriction:hgv=no_u_turn", "restriction= & restriction:hgv:conditional=no_u_turn @ (Mo-Fr)"})
    EXPECT_FALSE(rule_with(tags)) << tags;
  for (const char* tags : {"restriction= & restriction:conditional=no_u_turn @ (Mo-Fr)", "hour_on=07:00",
                           "restriction=no_right_turn_on_red"})
    EXPECT_TRUE(rule_with(tags).value().conditional) << tags;
}

}  // namespace
}  // namespace lodbench::traffic
