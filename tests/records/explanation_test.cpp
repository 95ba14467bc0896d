// Explanations, through `compare` on folders of runs whose rows share each run's luck.
#include <fmt/format.h>

#include <cmath>
#include <iostream>

#include "core/support/random.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

struct PlantedTrip {
  std::string_view zone;
  double at_s;
  double x_m;
  double y_m;
};

/// What the candidate's trip takes, as a multiple of the reference's.
using Slowdown = std::function<double(const PlantedTrip&)>;

class Explanation : public Product {
 protected:
  Outcome gate_trips(const Slowdown& slowdown, std::uint64_t suite = 0, std::uint32_t trips = 400,
                     std::string_view harbour = "harbour") {
    const std::array<std::string_view, 8> zones{"north", "south", harbour, "east", "west", "hill", "park", "mall"};
    for (std::uint32_t side = 0; side < 2; ++side) {
      for (std::uint32_t run = 0; run < 16; ++run) {
        const std::uint64_t seed = 100 * suite + 2 * std::uint64_t{run} + side;
        std::string text = "zone,at_s,x_m,y_m,time_s\n";
        for (std::uint32_t row = 0; row < trips; ++row) {
          const auto draw = [&](std::uint32_t purpose) { return to_unit_interval(random_bits(seed, row, purpose, 7)); };
          const auto zone = static_cast<std::uint32_t>(8 * draw(0));
          const PlantedTrip trip{zones.at(zone), 3600 * draw(1), 1000 * draw(2), 1000 * draw(3)};
          // A run is lucky as a whole, and in each zone.
          const double time_s =
              100 + 10 * normal_draw(seed, 0, row) + normal_draw(seed, 1) + 2 * normal_draw(seed, 2, zone);
          text += fmt::format("{},{:.0f},{:.0f},{:.0f},{:.1f}\n", trip.zone, trip.at_s, trip.x_m, trip.y_m,
                              time_s * (side == 1 ? slowdown(trip) : 1));
        }
        write(fmt::format("{}/trips{:02}.csv", side == 0 ? "old" : "new", run), text);
      }
    }
    const std::string gates =
        write("gates.json", R"json([{"type": "equivalent", "metric": "mean(time_s)", "rel": 0.005}])json");
    return call({"compare", path("old"), path("new"), "--records", "--gates", gates});
  }

  static const List& first_conditions(const Outcome& outcome) {
    return outcome.check()["explanation"].list().at(0)["where"].list();
  }
};

TEST_F(Explanation, AWrongZoneIsNamedInEveryReport) {
  const Outcome outcome = gate_trips([](const PlantedTrip& trip) { return trip.zone == "harbour" ? 1.64 : 1; });
  ASSERT_EQ(outcome.code, 1) << outcome.err;
  EXPECT_THAT(first_conditions(outcome), ElementsAre(json(R"({"column": "zone", "values": ["harbour"]})")));
  EXPECT_EQ(outcome.check()["explanation"].list().size(), 1);
  for (const std::string& text : {outcome.out, report("summary.md"), report("junit.xml"), report("report.html")})
    EXPECT_THAT(text, testing::ContainsRegex("zone = harbour: 1[23]% of [a-z]+, with time.?_s 6[2-6]% higher"));
  EXPECT_EQ(call({"report", path("out"), "--out", path("again")}).code, 0);
  EXPECT_THAT(text_of(path("again/summary.md")), HasSubstr("zone = harbour"));
}

TEST_F(Explanation, AZonesNameStaysText) {
  gate_trips([](const PlantedTrip& trip) { return trip.zone[0] == '<' ? 1.64 : 1; }, 0, 100, "<script>&");
  for (const char* file : {"summary.md", "junit.xml", "report.html"}) {
    EXPECT_THAT(report(file), HasSubstr("zone = ")) << file;
    EXPECT_THAT(report(file), Not(HasSubstr("zone = <script>"))) << file;
  }
}

TEST_F(Explanation, AStretchOfTimeIsFound) {
  const Outcome outcome =
      gate_trips([](const PlantedTrip& trip) { return std::abs(trip.at_s - 2000) < 300 ? 1.5 : 1; });
  const Value& when = first_conditions(outcome).at(0);
  EXPECT_EQ(when["column"].text(), "at_s");
  EXPECT_NEAR(when["min"].number(), 1700, 100);
  EXPECT_NEAR(when["max"].number(), 2300, 100);
}

TEST_F(Explanation, ACornerOfTheMapTakesTwoConditionsAndIsDrawn) {
  const Outcome outcome =
      gate_trips([](const PlantedTrip& trip) { return trip.x_m > 700 && trip.y_m < 300 ? 1.8 : 1; });
  ASSERT_EQ(first_conditions(outcome).size(), 2);
  const Value& map = outcome.check()["difference_map"];
  const std::vector<double> squares = numbers(map["squares"]);
  const std::vector<double> differences = numbers(map["values"]);
  std::array<int, 2> coloured{};
  for (std::size_t i = 0; i < differences.size(); ++i)
    coloured.at(squares[4 * i + 2] > 700 && squares[4 * i + 1] < 300 ? 1 : 0) += differences[i] != 0 ? 1 : 0;
  EXPECT_LE(coloured[0], 8);
  EXPECT_GE(coloured[1], 20);
  EXPECT_THAT(report("report.html"), HasSubstr("differs"));
}

TEST_F(Explanation, AShiftOfEveryRowBlamesNoGroup) {
  constexpr int suites = 100;
  int stories = 0;
  for (int suite = 0; suite < suites; ++suite) {
    const Outcome outcome = gate_trips([](const PlantedTrip&) { return 1.05; }, suite, 100);
    ASSERT_EQ(outcome.code, 1);
    const auto blames = [](const Value& finding) { return !finding["where"].items().empty(); };
    stories += std::ranges::any_of(outcome.check()["explanation"].list(), blames) ? 1 : 0;
  }
  std::cout << "a story in " << stories << " of " << suites << '\n';
  EXPECT_LE(stories, 1);
}

TEST_F(Explanation, TheReplayShowsTheWorstSeedOfTheFirstPointThatFails) {
  const Outcome outcome = run(R"({"scenario": "toy", "replicates": 16, "sweep": {"bias": [0, 0.2]}})");
  EXPECT_EQ(outcome.experiment(0)["recording"]["seed"].number(), 1);
  EXPECT_EQ(outcome.experiment(1)["recording"]["seed"],
            outcome.experiment(1)["checks"].list()[0]["worst_seeds"].list()[0]);
}

}  // namespace
}  // namespace lodbench::runner
