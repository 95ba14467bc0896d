#include <pugixml.hpp>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

constexpr std::string_view city = R"({"name": "city", "scenario": "traffic", "replicates": 3, "timing": {"pairs": 2},
    "params": {"viewers": 1, "warmup_s": 5, "duration_s": 120, "probes": {"cars": 3}}, "sweep": {"cars": [30, 60, 120, 240]},
    "gates": [{"type": "equivalent", "metric": "road_time_mean_s", "rel": 1e-6}]})";

class Pages : public Product {
 protected:
  [[nodiscard]] Words charts() const {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(path("out/charts")))
      names.push_back(entry.path().filename());
    return names;
  }
};

TEST_F(Pages, ChartsFollowFromTheDataAndAreSavedAsWellFormedSvg) {
  run_timed(city);
  EXPECT_THAT(charts(), testing::IsSupersetOf({"city-speed-up_over_cars.svg", "city-cpu_time_over_cars.svg",
                                               "city_cars=30_-waypoint_n_s.svg", "city_cars=30_-checks.svg",
                                               "city_cars=30_-cars_entering_each_road_an_event_each_proxy.svg"}));
  for (const std::string& name : charts()) {
    const std::string svg = report("charts/" + name);
    EXPECT_TRUE(pugi::xml_document().load_string(svg.c_str())) << name;
    EXPECT_THAT(svg, Not(testing::ContainsRegex("[ ML\"](nan|inf)[ \"]"))) << name;
  }
}

TEST_F(Pages, ReportDrawsFromTheSavedResultWhatTheRunDrew) {
  const Outcome outcome = run_timed(city);
  EXPECT_EQ(call({"report", path("out"), "--out", path("again")}).out, outcome.out);
  for (const std::string name : {"result.json", "report.html", "summary.md", "junit.xml", "samples.csv"})
    EXPECT_TRUE(text_of(path("again/" + name)) == report(name)) << name;
}

TEST_F(Pages, RecordingChangesNoSampleAndItsSizeIsCapped) {
  const std::string config =
      R"({"scenario": "visibility", "replicates": 1, "gates": [], "params": {"objects": 9000, "duration_s": 2.4}})";
  EXPECT_TRUE(run(config, {"--no-replay"}).experiment()["recording"].is_null());
  const std::string samples = report("samples.csv");
  EXPECT_GT(run(config).experiment()["recording"]["replay"]["stride"].number(), 1);
  EXPECT_EQ(report("samples.csv"), samples);
  EXPECT_LT(report("report.html").size(), 2'500'000);
}

TEST_F(Pages, OnlyItsOwnFilesAreReplacedOrRemoved) {
  write("mine/report.html", "<h1>Mine</h1>");
  EXPECT_EQ(run(R"({"scenario": "toy"})", {"--out", path("mine")}).code, 2);
  write("shared/charts/mine.svg", "<svg/>");
  run(R"({"scenario": "toy", "name": "old"})", {"--out", path("shared")});
  write("shared/charts/paper.svg", text_of(path("shared/charts/old-score.svg")));
  write("shared/charts/new-checks.svg", "<svg/>");
  run(R"({"scenario": "toy", "name": "new"})", {"--out", path("shared")});
  EXPECT_TRUE(std::filesystem::exists(path("shared/charts/paper.svg")));
  EXPECT_TRUE(std::filesystem::exists(path("shared/charts/2+new-checks.svg")));
  EXPECT_TRUE(std::filesystem::exists(path("shared/charts/mine.svg")));
  EXPECT_TRUE(std::filesystem::exists(path("shared/charts/new-score.svg")));
  EXPECT_FALSE(std::filesystem::exists(path("shared/charts/old-score.svg")));
  write("shared/summary.md", "My notes");
  EXPECT_EQ(call({"report", path("shared")}).code, 2);
}

TEST_F(Pages, TheSummaryIsAddedToAGitHubStep) {
  const std::string summary = write("step.md", "Earlier\n");
  setenv("GITHUB_STEP_SUMMARY", summary.c_str(), 1);
  run(R"({"scenario": "toy"})");
  unsetenv("GITHUB_STEP_SUMMARY");
  EXPECT_EQ(text_of(summary), "Earlier\n" + report("summary.md") + "\n");
}

TEST_F(Pages, ANameThatASpreadsheetWouldRunStaysTextAndReadsBack) {
  run(R"({"scenario": "toy", "name": "=1+1", "variants": ["exact", {"name": "@x", "method": "cheap"}]})",
      {"--out", path("run")});
  EXPECT_THAT(text_of(path("run/samples.csv")), HasSubstr("\n'=1+1,'@x,1,score,"));
  EXPECT_EQ(call({"compare", path("run/samples.csv"), path("run/result.json")}).code, 0);
}

}  // namespace
}  // namespace lodbench::runner
