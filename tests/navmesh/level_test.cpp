#include "tests/helpers/dice.hpp"
#include "tests/navmesh/meshes.hpp"

namespace lodbench::navigation {
namespace {

constexpr std::string_view square_corners = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\n";

/// Seen from above. A triangle that faces down counts against it.
float floor_area_m2(const Level& level) {
  float sum = 0;
  for (const auto [a, b, c] : level.triangles)
    sum += cross((level.vertices[b] - level.vertices[a]).xy(), (level.vertices[c] - level.vertices[a]).xy()) / 2;
  return sum;
}

TEST(NavObj, YIsTurnedToZAndAFloorStaysAFloor) {
  const ObjReading reading = read_obj("v 1 2 3\nv 1 2 5\nv 4 2 3\nf 1 2 3\n");
  EXPECT_EQ(reading.level.vertices.at(0), (Float3{1, -3, 2}));
  EXPECT_EQ(to_y_up(reading.level.vertices[0]), (Float3{1, 2, 3}));
  EXPECT_EQ(floor_area_m2(reading.level), 3);
}

TEST(NavObj, AFileAsToolsSaveItGivesTheSameLevel) {
  const std::string corners(square_corners);
  const Level clean = read_obj(corners + "f 1 2 3 4\n").level;
  ASSERT_EQ(floor_area_m2(clean), 81);
  for (const std::string& text :
       {"\xef\xbb\xbf" + corners + "f 1 2 3 4", "f 1 2 3 4\n" + corners, corners + "f -4 -3 -2 -1 # the floor\n\x1a",
        "mtllib gone.mtl\no caf\xe9\n" + corners + "vt 0 0\nvn 0 1 0\ns off\nf 1/1/1 2//1 \\\n 3/1 4\nl 1 2\n",
        std::string("v\t0 0 0 1\r\nv +0 0.0 9e0 0.5 0.5 0.5\rv 9. 0 9\r\n\r\n  v 9 0 0  \r\nf 1 2 3 4\r\n")}) {
    const ObjReading reading = read_obj(text);
    EXPECT_EQ(reading.error, "") << text;
    EXPECT_EQ(reading.level.vertices, clean.vertices) << text;
    EXPECT_EQ(reading.level.triangles, clean.triangles) << text;
  }
}

TEST(NavObj, AConcaveFaceIsCutWithinItsOutlineFromWhicheverCornerItStarts) {
  for (int first = 0; first < 8; ++first) {
    std::string text = "v 0 0 0\nv 0 0 9\nv 3 0 9\nv 3 0 3\nv 6 0 3\nv 6 0 9\nv 9 0 9\nv 9 0 0\nf";
    for (int i = 0; i < 8; ++i) text += " " + std::to_string((first + i) % 8 + 1);
    const Level level = read_obj(text).level;
    EXPECT_EQ(floor_area_m2(level), 81 - 18);
    for (const auto& triangle : level.triangles) EXPECT_GE(floor_area_m2({level.vertices, {triangle}}), 0) << first;
  }
}

TEST(NavObj, ABadFileIsRefusedByItsLine) {
  const std::string corners(square_corners);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "the file has no faces"},
      {"v 1 2\n", "line 1: a vertex needs three numbers"},
      {"\r\nv 1,5 2 3\n", "line 2: \"1,5\" is not a finite number; write decimals with a point"},
      {"v 1 nan 3\n", "line 1: \"nan\" is not a finite number"},
      {"v 1 2 1e30\n", "line 1: the coordinate \"1e30\" is beyond the limit"},
      {corners + "f 1 2\n", "line 5: a face needs three corners"},
      {corners + "f 0 1 2\n", "line 5: the face names vertex 0"},
      {corners + "f 1 2 5\n", "line 5: the face names vertex 5, but the file has only 4"},
      {corners + "f 1 2 -5\n", "line 5: the face names vertex -5, but only 4 come before it"},
      {corners + "f 1 2 99999999999\n", "line 5: \"99999999999\" is not a corner"},
      {"solid level\n", "line 1: \"solid\" is not a statement"},
      {std::string("\xff\xfev\0", 4), "line 1: the file is binary or UTF-16"}};
  for (const auto& [text, message] : cases) {
    const ObjReading reading = read_obj(text);
    EXPECT_THAT(reading.error, HasSubstr(message));
    EXPECT_TRUE(reading.level.vertices.empty()) << message;
  }
}

TEST(NavObj, EachLimitIsNamed) {
  const std::string text = std::string(square_corners) + "f 1 2 3 4\n";
  EXPECT_THAT(read_obj(text, {.bytes = 20}).error, HasSubstr("more than 20 bytes"));
  EXPECT_THAT(read_obj(text, {.vertices = 3}).error, HasSubstr("line 4: there are more than 3 vertices"));
  EXPECT_THAT(read_obj(text, {.triangles = 1}).error, HasSubstr("line 5: there are more than 1 triangles"));
  EXPECT_THAT(read_obj(text, {.corners_of_a_face = 3}).error, HasSubstr("line 5: the face has more than 3 corners"));
}

TEST(NavSight, WallsAndFloorsHideAndOpeningsDoNot) {
  const LevelSight rooms(microbench::rooms(2, 3));
  EXPECT_FALSE(rooms.is_hidden({5, 7.5F, 1.7F}, {25, 7.5F, 1.7F}));
  EXPECT_TRUE(rooms.is_hidden({5, 3, 1.7F}, {25, 3, 1.7F}));
  EXPECT_FALSE(rooms.is_hidden({5, 3, 9}, {25, 3, 1.7F}));
  EXPECT_TRUE(LevelSight(yard_under_a_deck()).is_hidden({20, 10, 1.7F}, {20, 10, 5.7F}));
  EXPECT_FALSE(LevelSight().is_hidden({0, 0, 0}, {1, 1, 1}));
}

TEST(NavSight, TheTreeAgreesWithEachTriangleByItself) {
  const Level level = microbench::town(3);
  const LevelSight whole(level);
  EXPECT_TRUE(whole.validate());
  std::vector<LevelSight> singles;
  singles.reserve(level.triangles.size());
  for (const auto& triangle : level.triangles) singles.emplace_back(Level{level.vertices, {triangle}});
  Dice dice(1);
  const auto point = [&] { return Float3{dice.between(0, 75), dice.between(0, 75), dice.between(0.1F, 3)}; };
  int hidden = 0;
  std::uint32_t hint = 0;
  for (int i = 0; i < 500; ++i) {
    const std::array ends{point(), point()};
    const auto hides = [&](const LevelSight& sight) { return sight.is_hidden(ends[0], ends[1]); };
    ASSERT_EQ(hides(whole), std::ranges::any_of(singles, hides));
    ASSERT_EQ(whole.is_hidden(ends[0], ends[1], hint), hides(whole));
    hidden += hides(whole) ? 1 : 0;
  }
  EXPECT_THAT(hidden, testing::AllOf(testing::Gt(100), testing::Lt(400)));
}

}  // namespace
}  // namespace lodbench::navigation
