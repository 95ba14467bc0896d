#include <fmt/format.h>

#include "scenarios/traffic/formats/gmns/crs.hpp"
#include "scenarios/traffic/formats/network_file.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// One link between nodes that are 600 units apart.
class GmnsCells : public runner::Product {
 protected:
  GmnsCells() {
    std::filesystem::create_directory(path("net"));
    write("net/node.csv", "node_id,x_coord,y_coord\n1,500000,8399738\n2,500600,8399738\n");
  }

  RoadMap link_with(std::string_view columns, std::string_view cells) {
    write("net/link.csv", fmt::format("from_node_id,to_node_id,{}\n1,2,{}\n", columns, cells));
    Problems problems;
    const std::optional<RoadMap> map = read_network(path("net"), problems);
    error_ = problems.empty() ? "" : problems.listed()[0].text();
    return map.value_or(RoadMap());
  }

  RoadMap cell(std::string_view column, std::string_view text) {
    return link_with(column, fmt::format("\"{}\"", text));
  }

  std::string error_;
};

TEST_F(GmnsCells, ACellsOwnUnitOverridesTheNetworks) {
  write("net/config.csv", "long_length,speed\nm,mph\n");
  const std::vector<std::pair<const char*, double>> speeds{{"10", 4.4704},
                                                           {"54 km/h", 15},
                                                           {"10MPH", 4.4704},
                                                           {"12 m/s", 12},
                                                           {"36 knots", 18.52},
                                                           {"PL:rural", 25},
                                                           {"['20', '10 mph', nan]", 4.4704},
                                                           {"72 kph;36 kph", 10}};
  for (const auto& [text, speed] : speeds)
    EXPECT_NEAR(cell("free_speed", text).roads.at(0).speed_limit, speed, 1e-9) << text;
  EXPECT_DOUBLE_EQ(cell("length", "0.7 km").length_km(), 0.7);
  EXPECT_DOUBLE_EQ(cell("length", "2000 ft").length_km(), 0.6096);
}

TEST_F(GmnsCells, AListGivesItsFewestLanesAndIsCounted) {
  for (const char* text : {"['4', '3', '5']", "[3, 4]", "4;3", "3|3"}) {
    const RoadMap map = cell("lanes", text);
    EXPECT_EQ(map.roads.at(0).lanes, 3) << text;
    EXPECT_THAT(map.notes, Contains("with a list of lanes or speeds, of which the lowest is taken: 1 link"));
  }
}

TEST_F(GmnsCells, ACellThatMeansNothingIsRefused) {
  for (const auto& [column, text] : {std::pair("free_speed", "30 ft"),
                                     {"free_speed", "['30', 'slow']"},
                                     {"free_speed", "inf"},
                                     {"lanes", "['2', '-1']"},
                                     {"lanes", "2 mph"},
                                     {"length", "600 kg"}}) {
    cell(column, text);
    EXPECT_THAT(error_, HasSubstr(fmt::format(R"(row 2, column "{}": found "{}"; expected a number)", column, text)));
  }
}

TEST_F(GmnsCells, NanIsBlankInEveryColumn) {
  write("net/config.csv", "long_length,short_length,speed,crs\nm,NaN,NaN,NaN\n");
  write("net/geometry.csv", "geometry_id,geometry\n7,NaN\n");
  const RoadMap map = link_with("link_id,directed,length,lanes,free_speed,allowed_uses,geometry,geometry_id",
                                "NaN,NaN,NaN,nan,NaN,NaN,NaN,NaN");
  ASSERT_EQ(map.roads.size(), 1) << error_;
  EXPECT_DOUBLE_EQ(map.length_km(), 0.6);
  EXPECT_EQ(map.roads[0].lanes, 1);
}

TEST_F(GmnsCells, ALinkWithoutLanesIsAPath) {
  for (const char* text : {"0", "0.0"}) {
    const RoadMap map = cell("lanes", text);
    EXPECT_TRUE(map.roads.empty());
    EXPECT_THAT(map.notes, Contains("with 0 lanes for motor vehicles, and not read: 1 link"));
  }
}

TEST_F(GmnsCells, DirFlagDecidesOnlyWhereDirectedIsBlankAndThereIsAGeometry) {
  write("net/geometry.csv", "geometry_id,geometry\n7,\"LINESTRING (500000 8399738, 500600 8399738)\"\n");
  const auto with = [this](const char* cells) { return link_with("directed,dir_flag,geometry_id", cells); };
  EXPECT_EQ(with(",0,7").roads.size(), 2);
  EXPECT_EQ(with(",0.0,7").roads.size(), 2);
  EXPECT_EQ(with("1,0,7").roads.size(), 1);
  EXPECT_EQ(with(",-1,7").roads.size(), 1);
  EXPECT_EQ(with(",0,").roads.size(), 1);
  EXPECT_THAT(with(",0,").notes, Contains(HasSubstr("taken as one-way")));
}

TEST_F(GmnsCells, GroupsOfUsesMayHoldGroupsAndOverrideTheUsualNames) {
  write("net/use_group.csv",
        "use_group,uses\nAny Traffic,\"light, truck\"\nlight,\"sov, Any Traffic\"\nmotor,\"bus, truck\"\nauto,\"auto, "
        "bus\"\n"
        "first,second\nsecond,first\n");
  for (const char* uses : {"any traffic", "walk, LIGHT", "auto", "bike hov2", "['bike', 'car']"})
    EXPECT_EQ(cell("allowed_uses", uses).roads.size(), 1) << uses << error_;
  for (const char* uses : {"motor", "first", "bike, bus"}) {
    EXPECT_THAT(cell("allowed_uses", uses).notes,
                testing::ElementsAre("not for cars by allowed_uses, and not read: 1 link"))
        << uses;
  }
  EXPECT_THAT(cell("allowed_uses", "tram").notes, Contains(HasSubstr("taken to admit no cars: tram;")));
}

TEST_F(GmnsCells, UsesMayBePartedBySemicolonsUnderAHeadingThatAShapefileCut) {
  EXPECT_EQ(cell("allowed_us", "bike;auto").roads.size(), 1) << error_;
  EXPECT_THAT(cell("allowed_us", "bike;walk").notes, Contains(HasSubstr("not for cars")));
}

TEST_F(GmnsCells, TheCrsGivesTheUnitOfCoordinatesWhateverThatOfWidths) {
  const auto km_with = [this](std::string_view config, std::string_view stated_length) {
    write("net/config.csv", fmt::format("short_length,long_length,crs\n{}\n", config));
    return cell("length", stated_length).length_km();
  };
  EXPECT_DOUBLE_EQ(km_with("foot,mile,EPSG:25833", ""), 0.6);
  EXPECT_DOUBLE_EQ(km_with("meter,km,2263", ""), 0.6 * 0.3048);
  EXPECT_NEAR(km_with("meter,km,3857", ""), 0.3, 1e-6) << "at 60 degrees north";
  EXPECT_DOUBLE_EQ(km_with("foot,mile,32633", "600"), 0.6) << "the lengths are corrected";
  EXPECT_DOUBLE_EQ(km_with("foot,meter,", "600"), 0.6) << "the lengths outweigh the widths";
  EXPECT_DOUBLE_EQ(km_with("foot,mile,local", ""), 0.6 * 0.3048);
  EXPECT_THAT(cell("length", "").notes, Contains(HasSubstr("taking feet, as for widths")));
}

TEST_F(GmnsCells, OneStrayGeometryInAHundredIsMadeStraightAndMoreAreRefused) {
  const std::string stray = "\"LINESTRING (0 0, 1 1)\"";
  std::string cells = stray;
  for (int link = 1; link < 100; ++link) cells += "\n1,2,\"LINESTRING (500000 8399738, 500600 8399738)\"";
  const RoadMap map = link_with("geometry", cells);
  EXPECT_DOUBLE_EQ(map.length_km(), 60) << error_;
  EXPECT_THAT(map.notes, Contains(HasSubstr("over 200 m from the nodes: 1 link; the first is at row 2")));
  link_with("geometry", cells + "\n1,2," + stray);
  EXPECT_THAT(error_, HasSubstr("give both in the same coordinates"));
}

TEST_F(GmnsCells, TablesThatAreNotModelledAreNamed) {
  write("net/segment.csv", "segment_id\n1\n");
  EXPECT_THAT(cell("lanes", "1").notes, Contains("not modelled, and not read: segment.csv"));
}

TEST_F(GmnsCells, ATotalBelowTheNodesIsRefused) {
  write("net/node.csv", "node_id,x_coord,y_coord\n1,0,0\n2,600,0\nTotal,600,0\n");
  cell("lanes", "1");
  EXPECT_THAT(error_, HasSubstr(R"(node.csv: row 4: "Total, 600, 0" sums up other rows)"));
}

TEST(GmnsCrs, IsReadFromACodeAProjStringOrAName) {
  const std::vector<std::pair<const char*, CrsUnit>> cases{{"27700", CrsUnit::metres},
                                                           {"urn:ogc:def:crs:epsg::2154", CrsUnit::metres},
                                                           {"wgs 84 / utm zone 33n", CrsUnit::metres},
                                                           {"+proj=lcc +units=m", CrsUnit::metres},
                                                           {"+proj=utm +zone=9 +units=us-ft", CrsUnit::feet},
                                                           {"epsg:3735", CrsUnit::feet},
                                                           {"epsg:4326", CrsUnit::degrees},
                                                           {"wgs84", CrsUnit::degrees},
                                                           {"6539", CrsUnit::unknown},
                                                           {"esri:102718", CrsUnit::unknown},
                                                           {"", CrsUnit::unknown}};
  for (const auto& [crs, unit] : cases) EXPECT_EQ(unit_of_crs(crs), unit) << crs;
}

}  // namespace
}  // namespace lodbench::traffic
