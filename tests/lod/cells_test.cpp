#include "lodbench/cells.hpp"

#include <gtest/gtest.h>

#include "lodbench/nearby_grid.hpp"
#include "tests/helpers/allocations.hpp"
#include "tests/helpers/dice.hpp"

namespace lodbench::lod {
namespace {

constexpr CellLayout layout{{-50, -50}, 10, 10, 10};

std::size_t times_in(const CellGrid& grid, std::uint32_t object, CellRange cells) {
  std::size_t found = 0;
  for (int row = cells.first_row; row <= cells.last_row; ++row) {
    for (int column = cells.first_column; column <= cells.last_column; ++column)
      found += std::ranges::count(grid.objects_in(column, row), object);
  }
  return found;
}

TEST(Cells, AnObjectIsInTheCellsThatItTouchesAndTheBorderReachesOutwards) {
  CellGrid grid(layout, 1);
  EXPECT_EQ(layout.under({1, 25}, 2), (CellRange{4, 5, 7, 7}));
  EXPECT_EQ(layout.under({-1e9, 1e9}, 2), (CellRange{0, 0, 9, 9}));
  EXPECT_TRUE(grid.assign(0, {4, 5, 7, 7}));
  EXPECT_FALSE(grid.assign(0, {4, 5, 7, 7}));
  EXPECT_TRUE(grid.assign(0, {5, 6, 7, 8}));
  EXPECT_EQ(times_in(grid, 0, {0, 9, 0, 9}), 4);
  EXPECT_TRUE(grid.objects_in(4, 7).empty());
  EXPECT_TRUE(grid.validate());
}

TEST(Cells, AnObjectThatKeepsItsPromiseIsNeverMissingFromACellThatItTouches) {
  constexpr float frame_s = 0.05F;
  Dice dice(1);
  std::vector<MovingSquare> squares(200);
  std::vector<Float2> pushes(squares.size());
  CellTracker tracker(layout, 200, frame_s);
  for (std::uint32_t i = 0; i < squares.size(); ++i) {
    squares[i] = {dice.point(60).xy(), dice.one_in(4) ? 0 : dice.between(0, 12), dice.point(2).xy(),
                  dice.one_in(4) ? 0 : dice.between(0, 3)};
    tracker.update(i, squares[i]);
  }
  std::size_t events = 0;
  std::size_t lingering = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    for (std::uint32_t i = 0; i < squares.size(); ++i) {
      MovingSquare& square = squares[i];
      // Always as hard as it may, and mostly back towards the middle.
      const Float2 aim = dice.point(80).xy() - square.center - 5 * square.velocity;
      if (dice.one_in(30))
        pushes[i] = {std::copysign(square.max_acceleration, aim.x), std::copysign(square.max_acceleration, aim.y)};
      square.center = square.center + frame_s * (square.velocity + (frame_s / 2) * pushes[i]);
      square.velocity = square.velocity + frame_s * pushes[i];
    }
    for (const std::uint32_t i : tracker.begin_frame()) {
      ++events;
      tracker.update(i, squares[i]);
    }
    ASSERT_TRUE(frame % 20 != 0 || tracker.validate()) << frame;
    for (std::uint32_t i = 0; i < squares.size(); ++i) {
      const CellRange cells = layout.under(squares[i].center, std::max(squares[i].half_extent - 1e-3F, 0.0F));
      const std::size_t touched =
          (cells.last_column - cells.first_column + 1UL) * (cells.last_row - cells.first_row + 1UL);
      ASSERT_EQ(times_in(tracker.grid(), i, cells), touched) << frame;
      if (frame % 50 == 0) lingering += times_in(tracker.grid(), i, {0, 9, 0, 9}) > touched ? 1 : 0;
    }
  }
  EXPECT_LT(events, 200 * 1000 / 10);
  EXPECT_LT(lingering, 200 * 20 / 10);
}

TEST(Cells, AnEventThatIsIgnoredComesAgainUntilItsObjectIsRemoved) {
  CellTracker tracker(layout, 2, 1);
  tracker.update(1, {{7.5F, 5}, 0, {1, 0}, 0});
  EXPECT_TRUE(tracker.begin_frame().empty());
  EXPECT_TRUE(tracker.begin_frame().empty());
  EXPECT_EQ(tracker.begin_frame().size(), 1);
  EXPECT_EQ(tracker.begin_frame().size(), 1);
  EXPECT_TRUE(tracker.validate());
  tracker.remove(1);
  EXPECT_TRUE(tracker.begin_frame().empty());
  EXPECT_EQ(times_in(tracker.grid(), 1, {0, 9, 0, 9}), 0);
}

TEST(NearbyGrid, NoObjectInRangeIsMissingWhateverTheViewersDo) {
  constexpr float frame_s = 0.1F;
  constexpr float speed = 5;
  constexpr CellLayout wide{{-400, -400}, 20, 40, 40};
  Dice dice(2);
  std::vector<Float2> places(300);
  NearbyGrid nearby(wide, 300, speed);
  for (std::uint32_t i = 0; i < places.size(); ++i) nearby.update(i, places[i] = dice.point(500).xy());
  std::vector<Viewer> viewers;
  std::size_t in_range = 0;
  std::size_t updates = 0;
  for (int frame = 0; frame < 1500; ++frame) {
    if (dice.one_in(100)) viewers.resize(dice.below(4), {.position = dice.point(300)});
    for (Viewer& viewer : viewers) {
      viewer.position = viewer.position + dice.point(dice.one_in(200) ? 200.0F : 0.3F);
      if (dice.one_in(200)) viewer.view_range = dice.between(10, 150);
    }
    // Each runs at a viewer as fast as it may, and starts again elsewhere when it is there.
    for (std::uint32_t i = 0; i < places.size() && !viewers.empty(); ++i) {
      const Float2 way = viewers[i % viewers.size()].position.xy() - places[i];
      places[i] = places[i] + (speed * frame_s / length(way)) * way;
      if (length(way) < 5) nearby.update(i, places[i] = dice.point(500).xy());
    }
    for (const std::uint32_t i : nearby.begin_frame(viewers, frame_s)) {
      nearby.update(i, places[i]);
      ++updates;
    }
    ASSERT_TRUE(frame % 20 != 0 || nearby.validate()) << frame;
    for (std::uint32_t i = 0; i < places.size(); ++i) {
      const auto is_near = [&](const Viewer& one) { return length(places[i] - one.position.xy()) <= one.range(); };
      if (std::ranges::none_of(viewers, is_near)) continue;
      ++in_range;
      ASSERT_EQ(times_in(nearby.grid(), i, wide.under(places[i], 0)), 1) << frame;
    }
  }
  EXPECT_GT(in_range, 10'000);
  EXPECT_LT(updates, 2 * in_range);
}

TEST(NearbyGrid, AHundredTimesTheObjectsTakeUnderTwiceTheUpdatesAndNoAllocation) {
  const auto updates = [](std::uint32_t side) {
    const auto cells = static_cast<std::int16_t>(side / 2);
    const float middle_m = 2.5F * static_cast<float>(side);
    const auto place = [side](std::uint32_t i) {
      const std::uint32_t row = i / side;
      return 5.0F * Float2{static_cast<float>(i % side), static_cast<float>(row)};
    };
    NearbyGrid nearby({{}, 10, cells, cells}, side * side, 3);
    const std::array viewers{Viewer{.position = {middle_m, middle_m}}};
    nearby.begin_frame(viewers, 0);
    for (std::uint32_t i = 0; i < side * side; ++i) nearby.update(i, place(i));
    std::size_t count = 0;
    std::size_t before = 0;
    for (int frame = 0; frame < 1000; ++frame) {
      before = allocations();
      for (const std::uint32_t i : nearby.begin_frame(viewers, 0.04F)) {
        nearby.update(i, place(i));
        ++count;
      }
    }
    EXPECT_EQ(allocations(), before);
    return count;
  };
  EXPECT_LT(updates(400), 2 * updates(40));
}

TEST(NearbyGrid, AnObjectThatIsIgnoredComesAgainUntilItIsRemoved) {
  NearbyGrid nearby(layout, 2, 1);
  const std::array viewers{Viewer{.view_range = 10}};
  nearby.begin_frame(viewers, 0);
  nearby.update(1, {14.5F, 0});
  EXPECT_EQ(times_in(nearby.grid(), 1, {0, 9, 0, 9}), 0);
  EXPECT_TRUE(nearby.begin_frame(viewers, 4).empty());
  EXPECT_EQ(nearby.begin_frame(viewers, 1).size(), 1);
  EXPECT_EQ(nearby.begin_frame(viewers, 0).size(), 1);
  nearby.remove(1);
  nearby.update(1, {9.5F, 0});
  EXPECT_TRUE(nearby.validate());
  EXPECT_EQ(nearby.begin_frame(viewers, 0).size(), 1);
  nearby.remove(1);
  EXPECT_TRUE(nearby.begin_frame(viewers, 100).empty());
  EXPECT_EQ(times_in(nearby.grid(), 1, {0, 9, 0, 9}), 0);
}

}  // namespace
}  // namespace lodbench::lod
