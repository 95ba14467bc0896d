#include <bzlib.h>
#include <zlib.h>

#include "scenarios/traffic/formats/network_file.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic {
namespace {

using runner::text_of;
using testing::HasSubstr;

std::string fixture(const std::string& name) {
  return (runner::source_dir() / "tests/traffic" / name).string();
}

RoadMap read(const std::string& path) {
  Problems problems;
  return read_network(path, problems).value();
}

std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

class Networks : public runner::Product {
 protected:
  runner::Outcome run_on(const std::string& network) {
    return run(R"({"scenario": "traffic", "variants": ["proxy"], "replicates": 2, "gates": [], "params": {"cars": 9}})",
               {"--set", "network=" + network});
  }

  std::string gzipped(const std::string& name, const std::string& content) {
    gzFile file = gzopen(path(name).c_str(), "wb");
    gzwrite(file, content.data(), static_cast<unsigned>(content.size()));
    gzclose(file);
    return path(name);
  }

  std::string bzipped(const std::string& name, std::string content) {
    std::string packed(content.size() + 1000, '\0');
    auto size = static_cast<unsigned>(packed.size());
    BZ2_bzBuffToBuffCompress(packed.data(), &size, content.data(), static_cast<unsigned>(content.size()), 9, 0, 0);
    return write(name, packed.substr(0, size));
  }
};

TEST_F(Networks, OpenStreetMapGivesLanesDirectionsLimitsAndTurns) {
  const RoadMap map = read(fixture("village.osm"));
  ASSERT_EQ(map.roads.size(), 14);
  const Road& eastwards = map.roads[0];
  EXPECT_NEAR(eastwards.length_m, 111.195, 0.001);
  EXPECT_NEAR(eastwards.speed_limit, 8.9408, 1e-9);
  EXPECT_EQ(eastwards.lanes, 2);
  EXPECT_EQ(map.roads[1].lanes, 1);
  EXPECT_EQ(map.roads[10].from, eastwards.to) << "the service road is one way, against its drawing";

  ASSERT_EQ(eastwards.exits.size(), 2) << "straight on and left, but no U-turn";
  EXPECT_EQ(eastwards.exits[0].road, 2);
  ASSERT_EQ(map.roads[2].exits.size(), 1) << "only left";
  EXPECT_EQ(map.roads[2].exits[0].road, 9);
}

TEST_F(Networks, WhatWasDroppedIsCountedAndSaid) {
  const auto outcome = run_on(fixture("village.osm"));
  const Value& facts = outcome.experiment()["facts"];
  EXPECT_EQ(facts["closed_roads"], 2);
  EXPECT_EQ(facts["cut_off_roads"], 1);
  EXPECT_NEAR(facts["network_km"].number(), 13 * 0.111195, 1e-5);
  EXPECT_NEAR(facts["read_km"].number(), 16 * 0.111195, 1e-5);
  EXPECT_THAT(outcome.out, HasSubstr("every junction is an all-way stop"));
  EXPECT_THAT(outcome.out, HasSubstr("cut where the file lacks a node: 1 way\n"));
}

TEST_F(Networks, SumoGivesOnlyWhatCarsMayUse) {
  const RoadMap map = read(fixture("triangle.net.xml"));
  ASSERT_EQ(map.roads.size(), 6);
  EXPECT_EQ(map.roads[0].lanes, 2);
  EXPECT_EQ(map.roads[0].speed_limit, 10);
  EXPECT_EQ(map.roads[0].exits.size(), 1);
  EXPECT_DOUBLE_EQ(run_on(fixture("triangle.net.xml")).experiment()["facts"]["network_km"].number(), 0.4);
}

TEST_F(Networks, EveryPackingGivesTheSameRunWhateverTheFileIsCalled) {
  const auto samples_on = [this](const std::string& network) { return run_on(network).experiment()["variants"]; };
  const std::string village = text_of(fixture("village.osm"));
  for (const std::string& file : {gzipped("v.osm.gz", village), bzipped("v.osm.bz2", village),
                                  fixture("village.osm.pbf"), write("my map (1)", "\xef\xbb\xbf" + village)}) {
    EXPECT_EQ(samples_on(file), samples_on(fixture("village.osm"))) << file;
  }
  EXPECT_EQ(samples_on(gzipped("t.net.xml.gz", text_of(fixture("triangle.net.xml")))),
            samples_on(fixture("triangle.net.xml")));
}

TEST_F(Networks, ABadFileIsNamedWithItsFault) {
  const std::string village = text_of(fixture("village.osm"));
  const std::string triangle = text_of(fixture("triangle.net.xml"));
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "the file is empty"},
      {"<html>Too many requests</html>", "this is not a road network"},
      {R"(<osm version="0.6"/>)", "it has no roads for cars"},
      {village.substr(0, 900), "not readable as OpenStreetMap data (XML parsing error at line"},
      {replaced(village, R"(lat="0.001")", R"(lat="91")"), "not readable as OpenStreetMap data (node 4 lies outside"},
      {replaced(village, R"(lat="0.001")", R"(lat="1e308")"),
       "not readable as OpenStreetMap data (a lat has an exponent"},
      {text_of(fixture("village.osm.pbf")).substr(0, 200), "not readable as OpenStreetMap data"},
      {text_of(gzipped("whole.gz", triangle)).substr(0, 300), "it is damaged or cut short"},
      {triangle.substr(0, 700), "line 10: not valid XML"},
      {replaced(triangle, R"(<connection from="ca" to="ab" fromLane="0" toLane="1"/>)", ""),
       "no car could drive on for ever"},
  };
  for (const auto& [content, message] : cases) {
    const auto outcome = run_on(write("town.xml", content));
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("town.xml: " + message));
  }
}

TEST_F(Networks, EveryMistakeInASumoFileIsListedByLine) {
  std::string text = replaced(text_of(fixture("triangle.net.xml")), R"(length="90")", R"(length="9,0")");
  text = replaced(replaced(text, "48,140 48,80", "48,140 48"), R"(from="bc" to="cd")", R"(from="bc" to="dc")");
  const std::string err = run_on(write("t.net.xml", replaced(text, R"(fromLane="2")", R"(fromLane="3")"))).err;
  EXPECT_THAT(err, HasSubstr(R"(t.net.xml: line 10, lane "bc_0": length is "9,0", not a number)"));
  EXPECT_THAT(err, HasSubstr(R"(t.net.xml: line 13, lane "-cd_0": its shape has the point "48")"));
  EXPECT_THAT(err, HasSubstr(R"(t.net.xml: line 17, connection: fromLane is "3", not a number from 0 to 2)"));
  EXPECT_THAT(err, HasSubstr(R"(t.net.xml: line 21, connection: to="dc" names no edge; correct it)"));
}

using NetworksReference = Networks;

TEST_F(NetworksReference, TheLengthsReadAreThoseOfIndependentTools) {
  SKIP_WITHOUT_REFERENCE();
  const std::filesystem::path folder = runner::reference_path("traffic/networks");
  const Value expected = runner::json(text_of(folder / "expected.json"));
  for (const char* name :
       {"bologna_acosta.net.xml", "berlin_doerpfeldstrasse.net.xml", "west_oakland.osm", "bad_hersfeld.osm"}) {
    EXPECT_NEAR(read((folder / name).string()).length_km(), expected[name]["car_km"].number(), 0.001) << name;
  }
}

TEST_F(NetworksReference, TheProxyHoldsOnARealTown) {
  SKIP_WITHOUT_REFERENCE();
  for (const char* name : {"bologna_acosta.net.xml", "berlin_doerpfeldstrasse.net.xml", "west_oakland.osm"}) {
    const auto outcome = run(R"({"scenario": "traffic", "replicates": {"first": 32, "max": 512}})",
                             {"--set", "network=" + runner::reference_path("traffic/networks").append(name).string()});
    EXPECT_EQ(outcome.code, 0) << outcome.out;
  }
}

}  // namespace
}  // namespace lodbench::traffic
