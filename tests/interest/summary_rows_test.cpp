#include "scenarios/interest/objects.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::interest {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class SummaryRows : public runner::Product {
 protected:
  /// The places of the problems in a table with the columns name, x, y and radius.
  Words refused_in(const std::string& rows) {
    Problems problems;
    read_objects(write("objects.csv", "name,x,y,radius\n" + rows), problems);
    Words places;
    for (const Problem& problem : problems.listed()) {
      EXPECT_THAT(problem.message, testing::HasSubstr("sums up other rows"));
      places.push_back(problem.place);
    }
    return places;
  }

  const std::string west_ = "barn,10,70,6\nmill,20,10,3\n";
  const std::string east_ = "inn,40,30,2\nwell,61,20,1\n";
};

TEST_F(SummaryRows, ALabelledRowAtTheEndIsRefusedWhateverItsNumbers) {
  for (const std::string label : {"Total", "GRAND TOTAL:", "Sum (4 rows)", "mean", "Std. dev.", "Summe"})
    EXPECT_THAT(refused_in(west_ + east_ + label + ",1,2,3\n"), ElementsAre("row 6")) << label;
  EXPECT_THAT(refused_in(west_ + "Total,1,2,3\nAverage,1,2,3\n"), ElementsAre("row 4", "row 5"));
}

TEST_F(SummaryRows, AnywhereElseItsNumbersGiveItAway) {
  EXPECT_THAT(refused_in("Total,131,130,12\n" + west_ + east_), ElementsAre("row 2"));
  EXPECT_THAT(refused_in(west_ + "West total,30,80,9\n" + east_ + "East total,101,50,3\n"),
              ElementsAre("row 4", "row 7"));
  EXPECT_THAT(refused_in("Mean of all,32.8,32.5,3\n" + west_ + east_), ElementsAre("row 2"));
  EXPECT_THAT(refused_in(west_ + east_ + "Max,61,70,6\n"), ElementsAre("row 6"));
  EXPECT_THAT(refused_in(west_ + east_ + ",131,130,12\n"), ElementsAre("row 6"));
}

TEST_F(SummaryRows, AnObjectThatOnlyHasSuchANameIsKept) {
  EXPECT_THAT(refused_in(west_ + "Total,25,40,8\n" + east_), IsEmpty());
  EXPECT_THAT(refused_in("average,1,1,2\n" + west_ + "average,25,40,2\n"), IsEmpty());
  for (const std::string name : {"Max", "Total Garage", "Summer house", ""})
    EXPECT_THAT(refused_in(west_ + east_ + name + ",25,40,8\n"), IsEmpty()) << name;
}

}  // namespace
}  // namespace lodbench::interest
