#include "core/src/stats/least_squares.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "tests/helpers/dice.hpp"

namespace lodbench::stats {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

TEST(NonNegativeLeastSquares, FindsCostsOfVeryDifferentSizesAndLeavesAnUnusedColumnOpen) {
  Dice dice(1);
  NonNegativeLeastSquares fit(4);
  for (int frame = 0; frame < 200; ++frame) {
    const std::array<double, 4> row{1, dice.between(400, 500), 0, dice.between(0, 3)};
    fit.add(row, 2000 * row[0] + 30 * row[1] + 50'000 * row[3]);
  }
  EXPECT_THAT(fit.solve(),
              ElementsAre(DoubleNear(2000, 2), DoubleNear(30, 0.01), testing::IsNan(), DoubleNear(50'000, 1)));
}

TEST(NonNegativeLeastSquares, AFallingLineIsFittedByItsWeightedMean) {
  NonNegativeLeastSquares fit(2);
  fit.add(std::array{1.0, 0.0}, 10, 3);
  fit.add(std::array{1.0, 1.0}, 6);
  EXPECT_THAT(fit.solve(), ElementsAre(DoubleNear(9, 1e-9), 0));
}

}  // namespace
}  // namespace lodbench::stats
