#include <fmt/format.h>

#include "scenarios/traffic/formats/network_file.hpp"
#include "scenarios/traffic/view/streets.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::traffic {
namespace {

using testing::HasSubstr;

class SumoFiles : public runner::Product {
 protected:
  /// A one-way triangle of two lanes, anticlockwise if `apex_y` is positive. The edges are on lines 2, 4 and 6.
  static std::string triangle(std::string_view attributes, int apex_y) {
    const std::array corners{std::string("0,0"), std::string("90,0"), fmt::format("90,{}", apex_y)};
    std::string text = fmt::format("<net {}>\n", attributes);
    for (std::size_t from = 0; from < 3; ++from) {
      const std::size_t to = (from + 1) % 3;
      const std::string lane =
          fmt::format(R"(<lane speed="9" length="90" shape="{} {}"/>)", corners[from], corners[to]);
      text += fmt::format("<edge id=\"e{0}\" from=\"{0}\" to=\"{1}\">{2}{2}</edge>\n", from, to, lane);
      text += fmt::format("<connection from=\"e{}\" to=\"e{}\" fromLane=\"0\" toLane=\"0\"/>\n", from, to);
    }
    return text + "</net>\n";
  }

  City city_of(const std::string& text) {
    Problems problems;
    return {read_network(write("t.net.xml", text), problems).value(), Vehicle(), 0.7};
  }

  std::string error_of(const std::string& text) {
    Problems problems;
    read_network(write("t.net.xml", text), problems);
    return problems.listed().at(0).text();
  }
};

TEST_F(SumoFiles, ALeftHandNetworkIsTheMirrorImageOfARightHandOne) {
  const City left = city_of(triangle(R"(lefthand="1")", 60));
  const City mirror = city_of(triangle(R"(lefthand="false")", -60));
  const auto expect_mirrored = [](Vec2 point, Vec2 image) { EXPECT_LT(length(point - Vec2{image.x, -image.y}), 1e-9); };
  for (std::size_t turn = 0; turn < 3; ++turn) {
    EXPECT_EQ(left.crossings.at(turn).length_m, 8);
    EXPECT_EQ(mirror.crossings.at(turn).length_m, 8);
  }
  EXPECT_EQ(city_of(triangle("", 60)).crossings[0].length_m, 14);
  for (std::uint32_t lane = 0; lane < 6; ++lane) expect_mirrored(left.position(lane, 30), mirror.position(lane, 30));

  const Streets streets(left);
  const Streets mirrored_streets(mirror);
  for (std::size_t portal = 0; portal < 6; ++portal)
    expect_mirrored(streets.portals.at(portal).left, mirrored_streets.portals.at(portal).right);
  EXPECT_THAT(error_of(triangle(R"(lefthand="left")", 60)), HasSubstr(R"(lefthand is "left", not true or false)"));
}

TEST_F(SumoFiles, ASlipHasItsLineInEveryEncodingAndOnlyAShortFileIsCalledShort) {
  const std::string whole = triangle("", 60);
  std::string slipped = whole;
  slipped.replace(slipped.find(R"(id="e1")"), 7, "id=e1");
  const std::string accents = "<!--" + std::string(400, '\xe9') + "-->";
  std::string utf16 = "\xff\xfe";
  for (const char letter : accents + slipped) utf16 += {letter, '\0'};

  const std::string latin1 = R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + accents + slipped;
  for (const std::string& text : {slipped, latin1, utf16}) {
    EXPECT_THAT(error_of(text), HasSubstr("line 4: not valid XML"));
    EXPECT_THAT(error_of(text), testing::Not(HasSubstr("cut short")));
  }
  EXPECT_THAT(error_of(whole.substr(0, 300)), HasSubstr("the file is cut short"));
}

}  // namespace
}  // namespace lodbench::traffic
