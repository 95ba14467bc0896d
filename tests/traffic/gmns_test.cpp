#include <fmt/format.h>

#include "scenarios/traffic/formats/network_file.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Gmns : public runner::Product {
 protected:
  Gmns() {
    std::filesystem::create_directory(path("net"));
    write("net/node.csv", "node_id,x_coord,y_coord\na,0,0\nb,300,0\nc,300,400\n");
    links("300", "400", "500");
  }

  void links(std::string_view first, std::string_view second, std::string_view third) {
    write("net/link.csv", fmt::format("link_id,from_node_id,to_node_id,directed,length,free_speed,lanes\n1,a,b,true,{},"
                                      "36,2\n2,b,c,,{},,\n3,c,a,FALSE,{},72,1\n",
                                      first, second, third));
  }

  RoadMap read() {
    Problems problems;
    const std::optional<RoadMap> map = read_network(path("net"), problems);
    errors_.clear();
    for (const Problem& problem : problems.listed()) errors_ += problem.text() + "\n";
    return map.value_or(RoadMap());
  }

  std::string errors_;
};

TEST_F(Gmns, TwoTablesInMetresAreEnough) {
  const RoadMap map = read();
  ASSERT_EQ(map.roads.size(), 4) << errors_;
  EXPECT_DOUBLE_EQ(map.length_km(), 1.7);
  EXPECT_DOUBLE_EQ(map.roads[0].speed_limit, 10);
  EXPECT_EQ(map.roads[0].lanes, 2);
  EXPECT_EQ(map.roads[3].to, 2);
  EXPECT_TRUE(map.notes.empty());
  const auto outcome = run(
      R"({"scenario": "traffic", "replicates": 2, "gates": [], "params": {"network": "net", "cars": 9, "viewers": 1}})");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
}

TEST_F(Gmns, WrongUnitsAreCorrectedWithAWarning) {
  write("net/config.csv", "short_length,long_length,speed\nfoot,mile,mph\n");
  EXPECT_DOUBLE_EQ(read().length_km(), 1.7 * 0.3048);
  EXPECT_THAT(read().notes, Contains(HasSubstr("the lengths are in feet, not miles as config.csv says")));
  EXPECT_DOUBLE_EQ(read().roads[0].speed_limit, 36 * 0.44704);

  write("net/config.csv", "short_length,long_length\nfoot,km\n");
  links("0.3", "0.4", "0.5");
  EXPECT_DOUBLE_EQ(read().length_km(), 1.7);
  EXPECT_THAT(read().notes, Contains(HasSubstr("the coordinates are in metres, not feet")));

  links("3", "4", "5");
  EXPECT_DOUBLE_EQ(read().length_km(), 17);
  EXPECT_THAT(read().notes, Contains(HasSubstr("no unit explains")));
}

TEST_F(Gmns, AMissingLengthComesFromDegreesAndGeometry) {
  write("net/node.csv", "node_id,x_coord,y_coord\n1,10,60\n2,10.01,60\n");
  write("net/link.csv", "from_node_id,to_node_id,geometry_id,allowed_uses\n1,2,,\n2.0,1,g,\"bike, auto\"\n1,2,,walk\n");
  write("net/geometry.csv", "geometry_id,geometry\ng,\"LINESTRING(10 60, 10 60.001, 10.01 60.001, 10.01 60)\"\n");
  const RoadMap map = read();
  ASSERT_EQ(map.roads.size(), 2) << errors_;
  EXPECT_NEAR(map.roads[0].length_m, 556, 0.1);
  EXPECT_NEAR(map.roads[1].length_m, 556 + 2 * 111.2, 0.1);
  EXPECT_THAT(map.notes, Contains("not for cars by allowed_uses, and not read: 1 link"));
}

TEST_F(Gmns, StatedUnitsHoldWhereTheyCanAndOddLengthsAreNamed) {
  write("net/config.csv", "dataset_name,Speed\nLima; Ohio,mph\n");
  links("300", "40000", "0");
  EXPECT_DOUBLE_EQ(read().roads[0].speed_limit, 36 * 0.44704);
  links("300", "40000", "500");
  EXPECT_THAT(read().notes, Contains(HasSubstr(R"(row 3, column "length" says 40000 m for 400 m)")));

  write("net/config.csv", "Short Length,long_length\nkm,mile\n");
  write("net/node.csv", "node_id,x_coord,y_coord\na,0,0\nb,0.03,0\nc,0.03,0.04\n");
  links("0.03", "0.04", "0.05");
  EXPECT_DOUBLE_EQ(read().length_km(), 0.17);
  EXPECT_THAT(read().notes, Contains(HasSubstr("the lengths are in kilometres, not miles")));
}

TEST_F(Gmns, MovementsLimitTheTurns) {
  EXPECT_EQ(read().roads[2].exits.size(), 2);
  write("net/movement.csv", "node_id,ib_link_id,ob_link_id\na,3,1\n");
  ASSERT_EQ(read().roads[2].exits.size(), 1);
  EXPECT_EQ(read().roads[2].exits[0].road, 0);
}

TEST_F(Gmns, ASpreadsheetsFileGivesTheSameNetwork) {
  std::filesystem::remove(path("net/node.csv"));
  write("net/Node.CSV", "\xef\xbb\xbfNode_ID;X_coord;Y_coord\r\na;0;0\r\nb;300,0;0\r\nc;300,0;400,0\r\n");
  links("", "", "");
  EXPECT_DOUBLE_EQ(read().length_km(), 1.7) << errors_;
}

TEST_F(Gmns, ABrokenRowIsNamed) {
  const auto errors_with = [this](const std::string& name, std::string_view content) {
    const std::string before = runner::text_of(path("net/node.csv"));
    write("net/" + name, content);
    read();
    std::filesystem::remove(path("net/" + name));
    write("net/node.csv", before);
    links("300", "400", "500");
    return errors_;
  };
  EXPECT_THAT(errors_with("link.csv", "from_node_id,to_node_id\na,b\nb,z\n"),
              HasSubstr(R"(link.csv: row 3, column "to_node_id": node.csv has no node "z")"));
  EXPECT_THAT(errors_with("link.csv", "from_node_id,to_node_id,length\na,b,-4\n"),
              HasSubstr(R"(row 2, column "length": found "-4")"));
  EXPECT_THAT(errors_with("link.csv", "from_node_id,to_node_id,directed\na,b,maybe\n"),
              HasSubstr("expected true or false"));
  EXPECT_THAT(errors_with("link.csv", "from_node_id,to_node_id,geometry\na,b,POINT(1 2)\n"),
              HasSubstr("expected LINESTRING"));
  EXPECT_THAT(errors_with("link.csv", "from_node_id,to_node_id,geometry\na,b,\"LINESTRING(7000 0, 7300 0)\"\n"),
              HasSubstr("over 200 m from its nodes"));
  EXPECT_THAT(errors_with("link.csv", "from,to\na,b\n"), HasSubstr(R"(no column "from_node_id")"));
  EXPECT_THAT(errors_with("node.csv", "node_id,x_coord,y_coord\na,0,0\na,1,NaN\n"),
              HasSubstr(R"(row 3, column "y_coord")"));
  EXPECT_THAT(errors_, HasSubstr("an earlier node has the id"));
  EXPECT_THAT(errors_with("config.csv", "long_length,speed\nfurlong,mph\n"), HasSubstr("unknown unit \"furlong\""));
  EXPECT_THAT(errors_with("movement.csv", "node_id,ib_link_id,ob_link_id\nb,2,2\n"),
              HasSubstr("does not end at the movement's node"));
  std::filesystem::remove(path("net/link.csv"));
  read();
  EXPECT_THAT(errors_, HasSubstr("this folder has no link.csv"));
}

TEST_F(Gmns, ABaselineKnowsTheNetworkByItsTables) {
  const std::string config =
      R"({"scenario": "traffic", "replicates": 4, "gates": [], "variants": ["proxy"], "params": {"network": "net", "cars": 9}})";
  run(config);
  ASSERT_EQ(call({"accept", path("out/result.json"), "--to", path("baseline.json")}).code, 0);
  EXPECT_EQ(run(config, {"--baseline", path("baseline.json")}).code, 0);
  links("301", "400", "500");
  EXPECT_EQ(run(config, {"--baseline", path("baseline.json")}).code, 2);
}

}  // namespace
}  // namespace lodbench::traffic
