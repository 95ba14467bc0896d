#include "lodbench/cells.hpp"

#include <gtest/gtest.h>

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
  tracker.remove(1);
  EXPECT_TRUE(tracker.begin_frame().empty());
  EXPECT_EQ(times_in(tracker.grid(), 1, {0, 9, 0, 9}), 0);
}

}  // namespace
}  // namespace lodbench::lod
