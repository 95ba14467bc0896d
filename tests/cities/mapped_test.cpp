// Junction rules from the tags of a map, and generated trips.
#include "scenarios/traffic/formats/network_file.hpp"
#include "scenarios/traffic/mapped/lay_out.hpp"
#include "scenarios/traffic/mapped/right_of_way.hpp"
#include "scenarios/traffic/network/clean_up.hpp"
#include "tests/cities/towns.hpp"

namespace lodbench::traffic::town {
namespace {

class MappedJunctions : public Towns {
 protected:
  /// Two streets cross at node 1. Node 6 lies on the one from the south, 11 m before the junction.
  std::string osm(std::string_view main_street, std::string_view on_junction = "", std::string_view before = "") {
    return write("t.osm", fmt::format(R"(<osm version="0.6"><node id="1" lat="0" lon="0">{}</node>
      <node id="2" lat="0" lon="-0.001"/><node id="3" lat="0" lon="0.001"/><node id="4" lat="-0.001" lon="0"/>
      <node id="5" lat="0.001" lon="0"/><node id="6" lat="-0.0001" lon="0">{}</node>
      <way id="1"><nd ref="2"/><nd ref="1"/><nd ref="3"/>{}</way>
      <way id="2"><nd ref="4"/><nd ref="6"/><nd ref="1"/><nd ref="5"/>{}</way></osm>)",
                                      on_junction, before, main_street, highway("residential")));
  }

  static std::string highway(std::string_view value) { return fmt::format(R"(<tag k="highway" v="{}"/>)", value); }

  std::string gmns(std::string_view control) {
    std::filesystem::create_directory(path("gmns"));
    write("gmns/node.csv", fmt::format("node_id,x_coord,y_coord,ctrl_type\nx,0,0,{}\nw,-200,0,\ne,200,0,\ns,0,-200,\n"
                                       "n,0,200,\n",
                                       control));
    write("gmns/link.csv",
          "from_node_id,to_node_id,directed,facility_type\nw,x,false,arterial\ne,x,false,arterial\ns,x,false,local\n"
          "n,x,false,local\n");
    return path("gmns");
  }

  void load(const std::string& file, bool drives_on_left = false) {
    Problems problems;
    RoadMap map = read_network(file, problems).value();
    map.drives_on_left = drives_on_left;
    clean_up_for_trips(map);
    network_ = lay_out(map);
    counts_ = settle_right_of_way(map, 60, network_);
    network_.finish();
  }

  /// Such as "wn", for the path from the west to the north.
  [[nodiscard]] std::string name_of(const Track& path) const {
    const auto side = [](Vec2 outwards) {
      if (std::abs(outwards.x) > std::abs(outwards.y)) return outwards.x > 0 ? 'e' : 'w';
      return outwards.y > 0 ? 'n' : 's';
    };
    const std::vector<Vec2>& in = network_.tracks[path.from].shape;
    const std::vector<Vec2>& out = network_.tracks[path.to].shape;
    return {side(in.front() - in.back()), side(out.back() - out.front())};
  }
  [[nodiscard]] const Track& way(std::string_view name) const {
    return *std::ranges::find_if(network_.tracks,
                                 [&](const Track& one) { return one.is_path() && name_of(one) == name; });
  }
  [[nodiscard]] std::string yielded_to_by(std::string_view name) const {
    Words names;
    for (const Conflict& conflict : way(name).conflicts) {
      if (conflict.yields) names.push_back(name_of(network_.tracks[conflict.path]));
    }
    std::ranges::sort(names);
    return joined(names, " ");
  }

  Network network_;
  JunctionCounts counts_;
};

TEST_F(MappedJunctions, TheLesserRoadGivesWayAndALeftTurnWaitsWithinForOncomingTraffic) {
  for (const std::string& file : {osm(highway("primary")), gmns("")}) {
    load(file);
    EXPECT_EQ(way("we").rule, Rule::go);
    EXPECT_EQ(yielded_to_by("sn"), "en es ew we wn");
    EXPECT_EQ(yielded_to_by("se"), "we");
    EXPECT_EQ(yielded_to_by("wn"), "en ew");
    EXPECT_GT(way("wn").wait_m, 0);
    EXPECT_EQ(way("sn").wait_m, 0);
  }
}

TEST_F(MappedJunctions, BetweenEqualRoadsRightGoesBeforeLeftAndDrivingOnTheLeftMirrorsThat) {
  load(osm(highway("residential")));
  EXPECT_EQ(yielded_to_by("sn"), "en es ew");
  EXPECT_EQ(yielded_to_by("se"), "");
  load(osm(highway("residential")), true);
  EXPECT_EQ(yielded_to_by("sn"), "we wn ws");
  EXPECT_EQ(yielded_to_by("sw"), "");
  EXPECT_LT(network_.tracks[way("sn").from].shape.back().x, network_.tracks[way("ns").to].shape.front().x);
}

TEST_F(MappedJunctions, SignsOutrankTheClassOfARoad) {
  load(osm(highway("service"), "", highway("stop")));
  EXPECT_EQ(way("sn").rule, Rule::stop);
  EXPECT_EQ(way("ns").rule, Rule::go);
  EXPECT_THAT(yielded_to_by("sn"), testing::HasSubstr("we"));
  load(osm(highway("service"), "", highway("stop") + R"(<tag k="direction" v="backward"/>)"));
  EXPECT_EQ(way("sn").rule, Rule::go);
  EXPECT_EQ(counts_.stray_controls, 1);
  load(gmns("stop"));
  EXPECT_EQ(way("sn").rule, Rule::stop);
  EXPECT_EQ(way("we").rule, Rule::go);
  for (const std::string& file :
       {osm(highway("primary"), highway("stop") + R"(<tag k="stop" v="all"/>)"), gmns("4_stop")}) {
    load(file);
    EXPECT_EQ(way("we").rule, Rule::all_way_stop);
  }
}

TEST_F(MappedJunctions, ARoundaboutGoesBeforeThoseWhoEnter) {
  load(osm(highway("service") + R"(<tag k="junction" v="roundabout"/>)"));
  EXPECT_EQ(way("we").rule, Rule::go);
  EXPECT_EQ(yielded_to_by("se"), "we");
  EXPECT_EQ(counts_.roundabouts, 1);
}

TEST_F(MappedJunctions, ASignalNeverLetsTwoStreamsThatMeetBothGo) {
  for (const std::string& file :
       {gmns("signal"), osm(highway("primary") + R"(<tag k="lanes" v="4"/>)", "", highway("traffic_signals"))}) {
    load(file);
    const Signal& signal = network_.signals.at(0);
    std::map<Index, int> greens;
    for (const Signal::Phase& phase : signal.phases) {
      std::map<Index, Rule> rules;
      for (const Signal::Head& head : signal.heads) rules[head.path] = phase.rules[head.light];
      for (const auto& [number, rule] : rules) {
        greens[number] += rule == Rule::go || rule == Rule::give_way ? 1 : 0;
        const auto also_goes = [&rules](const Conflict& conflict) { return rules.at(conflict.path) == Rule::go; };
        EXPECT_FALSE(rule == Rule::go && std::ranges::any_of(network_.tracks[number].conflicts, also_goes));
      }
    }
    EXPECT_GE(greens.size(), 12);
    EXPECT_THAT(greens, testing::Each(testing::Pair(testing::_, 1)));
  }
}

class MappedTrips : public MappedJunctions {
 protected:
  runner::Outcome run_on(const std::string& network, int trips) {
    return run(fmt::format(R"({{"scenario": "traffic", "replicates": 1, "gates": [], "variants": ["proxy"],
      "params": {{"network": "{}", "junctions": "mapped", "cars": {}, "trips": {{"over_s": 600}}}}}})",
                           network, trips),
               {"--no-replay"});
  }
};

TEST_F(MappedTrips, TripsUseAOneWayStreetAcrossTheMapThatWanderingCarsLose) {
  const runner::Outcome outcome = run_on(osm(highway("primary") + R"(<tag k="oneway" v="yes"/>)"), 100);
  const Value& facts = outcome.experiment()["facts"];
  EXPECT_NEAR(facts["kept_km"].number(), 6 * 0.1112, 0.001);
  EXPECT_EQ(facts["vehicles"], Value(100));
  EXPECT_EQ(outcome.samples("proxy", "arrived_share").at(0), 1);
  EXPECT_EQ(outcome.samples("proxy", "teleports").at(0), 0);
}

using MappedReference = MappedTrips;

TEST_F(MappedReference, NearlyAllOfEachRealNetworkIsKeptAndEveryTripArrives) {
  SKIP_WITHOUT_REFERENCE();
  for (const char* name : {"bologna_acosta.net.xml", "berlin_doerpfeldstrasse.net.xml", "west_oakland.osm",
                           "bad_hersfeld.osm", "lima_gmns", "cambridge_intersection_gmns"}) {
    const runner::Outcome outcome = run_on((runner::reference_path("traffic/networks") / name).string(), 150);
    const Value& facts = outcome.experiment()["facts"];
    EXPECT_GT(facts["kept_km"].number(), 0.85 * facts["drivable_km"].number()) << name;
    EXPECT_EQ(outcome.samples("proxy", "arrived_share").at(0), 1) << name;
    EXPECT_EQ(outcome.samples("proxy", "teleports").at(0), 0) << name;
  }
}

}  // namespace
}  // namespace lodbench::traffic::town
