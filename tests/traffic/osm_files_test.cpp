#include <fmt/format.h>

#include "scenarios/traffic/formats/network_file.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// Four nodes in a row on the equator, a step apart.
class OsmFiles : public runner::Product {
 protected:
  static constexpr double step_km = 0.111195;

  static std::string node(int id, std::string_view attributes = "", std::string_view content = "") {
    return fmt::format("<node id=\"{0}\" lat=\"0\" lon=\"0.00{0}\" {1}>{2}</node>\n", id, attributes, content);
  }
  static std::string nodes() { return node(1) + node(2) + node(3) + node(4); }
  static std::string tag(std::string_view key, std::string_view value) {
    return fmt::format(R"(<tag k="{}" v="{}"/>)", key, value);
  }
  static std::string way(int id, std::initializer_list<int> refs, std::string_view attributes = "",
                         const std::string& tags = tag("highway", "tertiary")) {
    std::string text = fmt::format("<way id=\"{}\" {}>", id, attributes);
    for (const int ref : refs) text += fmt::format(R"(<nd ref="{}"/>)", ref);
    return text + tags + "</way>\n";
  }
  /// From way 1 through node 2 onto way 2.
  static std::string ban(std::string_view attributes = "", const std::string& tags = tag("restriction", "no_entry")) {
    return fmt::format(
        R"(<relation id="1" {}><member type="way" ref="1" role="from"><nd lat="0" lon="0.001"/><nd/></member>)"
        R"(<member type="node" ref="2" role="via" lat="0" lon="0.002"/><member type="way" ref="2" role="to"/>{}{}</relation>)",
        attributes, tag("type", "restriction"), tags);
  }

  RoadMap read(const std::string& body) {
    Problems problems;
    const auto map = read_network(write("line.osm", "<osm version=\"0.6\">\n" + body + "</osm>\n"), problems);
    error_ = problems.empty() ? "" : problems.listed()[0].text();
    return map.value_or(RoadMap());
  }

  std::string error_;
};

TEST_F(OsmFiles, ABarrierMakesADeadEndOnEachSide) {
  const std::string ends = node(1) + node(3);
  const RoadMap map = read(ends + node(2, "", tag("barrier", "bollard")) + way(1, {1, 2, 3}));
  ASSERT_EQ(map.roads.size(), 4) << error_;
  EXPECT_NEAR(map.length_km(), 4 * step_km, 1e-5);
  for (const Road& road : map.roads) {
    ASSERT_EQ(road.exits.size(), 1);
    EXPECT_TRUE(is_u_turn(road, map.roads[road.exits[0].road]));
  }
  EXPECT_THAT(map.notes, Contains("closed to cars, which turn back there: 1 barrier"));
  EXPECT_EQ(read(ends + node(2, "", tag("barrier", "block")) + way(1, {1, 2}) + way(2, {2, 3})).junctions, 4);

  const RoadMap gated = read(ends + node(2, "", tag("barrier", "gate")) + way(1, {1, 2, 3}));
  EXPECT_EQ(gated.roads.size(), 2);
  EXPECT_THAT(gated.notes, Contains("without access tags, and taken to be open: 1 gate"));
}

TEST_F(OsmFiles, WhatAnEditorDeletedIsNotRead) {
  const std::string streets = way(1, {1, 2}) + way(2, {2, 3, 4});
  EXPECT_EQ(read(nodes() + streets + ban()).roads.at(0).exits.size(), 1) << error_;
  for (const char* mark : {"action='delete'", "visible='false'"}) {
    const RoadMap map = read(nodes() + way(1, {1, 2}) + way(2, {2, 3}, mark));
    EXPECT_EQ(map.roads.size(), 2);
    EXPECT_THAT(map.notes, Contains("marked as deleted, and not read: 1 object"));
    EXPECT_NEAR(read(node(1) + node(2) + node(3) + node(4, mark) + streets).length_km(), 4 * step_km, 1e-5);
    EXPECT_EQ(read(nodes() + streets + ban(mark)).roads.at(0).exits.size(), 2);
  }
}

TEST_F(OsmFiles, TheNewestVersionCountsWhereverItStands) {
  const std::string old_way = way(1, {1, 2}, "version='9'");
  const std::vector<std::pair<std::string, int>> newer{{way(1, {1, 2, 3}, "version='10'"), 4},
                                                       {way(1, {1, 4}, "version='9' action='modify'"), 6},
                                                       {way(1, {1, 2}, "version='10'", tag("highway", "path")), 0},
                                                       {way(1, {}, "version='10' visible='false'", ""), 0}};
  for (const auto& [new_way, steps] : newer) {
    for (const std::string& ways : {old_way + new_way, new_way + old_way})
      EXPECT_NEAR(read(nodes() + ways).length_km(), steps * step_km, 1e-5) << ways << error_;
  }
  const RoadMap moved = read(node(1) + node(2, "version='1'", tag("barrier", "bollard")) +
                             "<node id='2' version='2' lat='0' lon='0.004'/>" + old_way);
  EXPECT_NEAR(moved.length_km(), 6 * step_km, 1e-5);
  EXPECT_THAT(moved.notes, Contains("replaced by a later version, and not read: 1 object"));
  const std::string lifted = ban("version='1'") + ban("version='2'", tag("restriction:hgv", "no_entry"));
  EXPECT_EQ(read(nodes() + way(1, {1, 2}) + way(2, {2, 3}) + lifted).roads.at(0).exits.size(), 2);
}

TEST_F(OsmFiles, OverpassRepliesAreReadInEveryFormThatHasTheRoads) {
  const std::string located = R"(<way id="1"><bounds minlat="0"/><center lat="0" lon="0.0015"/>
      <nd ref="1" lat="0" lon="0.001"/><nd ref="2" lat="0" lon="0.002"/><tag k="highway" v="service"/></way>)";
  const std::string extras = R"(<remark>runtime remark: fine</remark><count id="0"><tag k="ways" v="2"/></count>)";
  const RoadMap map = read(extras + located + node(3) + way(2, {2, 3}) + ban());
  ASSERT_EQ(map.roads.size(), 4) << error_;
  EXPECT_EQ(map.roads[0].exits.size(), 1);

  const std::string skeletons = nodes() + way(1, {1, 2, 3}, "", "");
  EXPECT_EQ(read(skeletons + way(1, {1, 2, 3}) + node(2, "", tag("barrier", "block")) + skeletons).roads.size(), 4);
}

TEST_F(OsmFiles, AReplyThatTheServerBrokeOffIsRefused) {
  for (const char* ending : {"<remark> runtime error: out of memory </remark>", "<error>out of memory</error>"}) {
    read(nodes() + way(1, {1, 2}) + ending);
    EXPECT_THAT(error_, HasSubstr(R"(the server's reply is incomplete: ")"));
    EXPECT_THAT(error_, HasSubstr(R"(out of memory", at line 7)"));
  }
}

TEST_F(OsmFiles, ASlipIsNamedWithItsLine) {
  read(node(1) + "<node id=2/>\n" + node(3));
  EXPECT_THAT(error_, HasSubstr("XML parsing error at line 3"));
  EXPECT_THAT(error_, testing::Not(HasSubstr("cut short")));
  read(node(1) + "<way id='1'><nd ref='x'/></way>\n");
  EXPECT_THAT(error_, HasSubstr(R"(ref is "x", not a whole number, at line 3)"));
  read("<action><old>" + node(1) + "</old></action>");
  EXPECT_THAT(error_, HasSubstr("a <node> is inside another element"));
}

TEST_F(OsmFiles, WhatIsNotModelledIsCounted) {
  const std::string road = tag("highway", "primary");
  const RoadMap map = read(nodes() + way(1, {1, 2}, "", road + tag("motor_vehicle:conditional", "no @ (Su)")) +
                           way(2, {2, 3}, "", road + tag("lanes", "4") + tag("lanes:bus", "2")) +
                           way(3, {3, 4}, "", road + tag("oneway", "reversible")) +
                           ban("", tag("restriction:conditional", "no_entry @ (Su)")));
  EXPECT_THAT(map.notes, testing::IsSupersetOf({"with conditional tags, which are not applied: 1 way",
                                                "with lanes for buses or others, which are left out: 1 way",
                                                "reversible, and so taken to be barred: 1 way",
                                                "conditional, and not applied: 1 turn restriction"}));
  EXPECT_THAT(read(nodes() + way(1, {1, 2}) + ban()).notes,
              Contains("about no turn between the roads that were read: 1 turn restriction"));
}

}  // namespace
}  // namespace lodbench::traffic
