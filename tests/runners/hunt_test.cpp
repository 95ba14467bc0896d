#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include "runners/cli/command_line.hpp"
#include "runners/formats/json/json.hpp"
#include "tests/helpers/planted_scenario.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

constexpr std::string_view whole_box = R"({"a": [0, 1], "b": [0, 1], "c": [0, 1], "d": [0, 1], "e": [0, 1]})";

class Hunting : public Product {
 protected:
  /// `more` has further keys of the config, each with a comma after it.
  Outcome hunt(std::string_view params, std::string_view ranges = whole_box, const Words& flags = {},
               std::string_view more = "") {
    const std::string config =
        fmt::format(R"({{"scenario": "planted", "replay": false, {} "params": {}, "hunt": {{"ranges": {}}}}})", more,
                    params, ranges);
    Words arguments{"hunt", write("config.json", config)};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return call_planted(arguments);
  }

  Outcome call_planted(Words arguments) {
    arguments.insert(arguments.begin(), "lodbench");
    if (std::ranges::count(arguments, "--out") == 0) arguments.insert(arguments.end(), {"--out", path("out")});
    if (std::ranges::count(arguments, "--threads") == 0) arguments.insert(arguments.end(), {"--threads", "1"});
    std::ostringstream out;
    std::ostringstream err;
    const ExitCode code = run_command_line(arguments, {planted_scenario()}, {out, err, {}, {}});
    return {static_cast<int>(code), out.str(), err.str(),
            code == ExitCode::bad_input ? Value() : json(report("result.json"))};
  }

  /// Another fault, and other seeds, for each `number`. One to five of the parameters matter.
  Outcome numbered_hunt(std::string_view shape, int number, const Words& flags = {}) {
    return hunt(fmt::format(R"({{"shape": "{}", "place": {}, "matter": {}}})", shape, number, 1 + number % 5),
                whole_box, flags, fmt::format(R"("seed": {},)", 1 + 1'000'000.0 * number));
  }
};

/// The rates in docs/hunt.md come from the same tests, with LODBENCH_HUNTS set to 50.
int hunts_to_try(int usual) {
  const char* factor = std::getenv("LODBENCH_HUNTS");  // NOLINT(concurrency-mt-unsafe)
  return usual * (factor != nullptr ? std::stoi(factor) : 1);
}

/// Of both variants, before the find was shrunk and confirmed. A world's looks have 2, 6, 18 and more seeds.
double runs_of_search(const Outcome& outcome) {
  double seeds = 0;
  for (const Value& world : outcome.result["hunt"]["worlds"].list()) {
    for (int look = 2; look < world["seeds"].number(); look *= 3) seeds += look;
    seeds += world["seeds"].number();
  }
  return 2 * seeds;
}

TEST_F(Hunting, AFaultThatFillsAHundredthOfTheBoxIsFoundNineTimesInTen) {
  const int hunts = hunts_to_try(20);
  int found = 0;
  for (int number = 0; number < hunts; ++number) {
    const Outcome outcome = numbered_hunt("cliff", number);
    EXPECT_LE(outcome.result["hunt"]["runs"].number(), 3000);
    found += outcome.code == 1 ? 1 : 0;
  }
  std::cout << "found " << found << " of " << hunts << '\n';
  EXPECT_GE(found, 0.9 * hunts);
}

TEST_F(Hunting, AnErrorThatGrowsTowardsTheFaultTakesAThirdOfTheRunsOfARandomSearch) {
  const int hunts = hunts_to_try(20);
  // A peak is much harder, and so near a third that it takes hundreds of hunts to tell.
  for (const std::string& shape : hunts < 500 ? Words{"corner"} : Words{"corner", "peak"}) {
    double guided = 0;
    double random = 0;
    for (int number = 0; number < hunts; ++number) {
      const Outcome outcome = numbered_hunt(shape, number);
      EXPECT_EQ(outcome.code, 1) << shape << number;
      guided += runs_of_search(outcome) / hunts;
      random += runs_of_search(numbered_hunt(shape, number, {"--set", "scrambled=true"})) / hunts;
    }
    std::cout << shape << ": " << guided << " runs, and " << random << " at random\n";
    EXPECT_LE(guided, random / 3) << shape;
  }
}

TEST_F(Hunting, AProxyThatLiesOnItsMarginEverywhereIsNotReported) {
  // No sound proxy is harder: half of all its worlds look wrong.
  const int hunts = hunts_to_try(10);
  int found = 0;
  for (int number = 0; number < hunts; ++number)
    found += numbered_hunt("margin", number, {"--trials", "1000"}).code == 0 ? 0 : 1;
  std::cout << "reported " << found << " of " << hunts << '\n';
  EXPECT_LE(found, hunts / 1000);
}

TEST_F(Hunting, AFindKeepsOnlyTheParametersThatMatterAndFailsOnOtherSeeds) {
  const Outcome outcome = hunt(R"({"shape": "cliff", "matter": 2})");
  ASSERT_EQ(outcome.code, 1) << outcome.err;
  const Value params = json(report("found.json"))["params"];
  EXPECT_TRUE(params["a"].is_number() && params["b"].is_number());
  for (const char* name : {"c", "d", "e"}) EXPECT_TRUE(params[name].is_null()) << name;
  EXPECT_THAT(outcome.out, testing::ContainsRegex("It fails with a = [0-9.]+ and b = [0-9.]+, also on fresh seeds"));
  EXPECT_THAT(report("report.html"), HasSubstr("Where it held"));
  const std::string found = write("found.json", report("found.json"));
  EXPECT_EQ(call_planted({"run", found, "--no-timing", "--set", "seed=424242"}).code, 1);
}

TEST_F(Hunting, AChoiceIsFoundAmongNumbers) {
  ASSERT_EQ(hunt("{}", R"({"a": [0, 1], "weather": ["dry", "rain", "snow", "fog"]})").code, 1);
  EXPECT_EQ(json(report("found.json"))["params"], json(R"({"weather": "snow"})"));
}

TEST_F(Hunting, WithoutAFindItSaysWhatItCoveredAndRemovesAnEarlierFind) {
  ASSERT_EQ(hunt(R"({"shape": "cliff", "matter": 1})").code, 1);
  const Outcome outcome = hunt("{}", whole_box, {"--trials", "600"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("a fault that fills under [0-9.]+% of the ranges could have been"));
  EXPECT_FALSE(std::filesystem::exists(path("out/found.json")));
  EXPECT_THAT(hunt("{}", R"({"weather": ["dry", "rain", "fog"]})", {"--trials", "300"}).out,
              HasSubstr("all 3 different worlds"));
}

TEST_F(Hunting, ItGoesTheSameWayOnAnyNumberOfThreads) {
  const Value alone = hunt(R"({"shape": "peak"})").result["hunt"];
  EXPECT_EQ(hunt(R"({"shape": "peak"})", whole_box, {"--threads", "3"}).result["hunt"], alone);
}

TEST_F(Hunting, ACrashOfTheCandidateIsAFindAndARefusedWorldIsNot) {
  const Outcome crash = hunt(R"({"shape": "crash", "matter": 1})");
  EXPECT_EQ(crash.code, 4);
  EXPECT_TRUE(json(report("found.json"))["params"]["a"].is_number());
  const Outcome refused = hunt("{}", R"({"noise": [-1, 1]})", {"--trials", "400"});
  EXPECT_EQ(refused.code, 0);
  EXPECT_THAT(refused.out, testing::ContainsRegex("worlds could not be judged, such as .*it is negative"));
  EXPECT_THAT(hunt("{}", R"({"noise": [-2, -1]})", {"--trials", "400"}).err, HasSubstr("no world in these ranges"));
}

TEST_F(Hunting, MistakesAreNamedBeforeAnythingRuns) {
  for (const auto& [ranges, message] :
       {std::pair(R"({"a": [1, 0]})", "hunt.ranges.a: found 1 to 0"),
        {R"({"wether": ["dry", "fog"]})", R"(did you mean "weather")"},
        {R"({"a": [0, 2]})", "hunt.ranges.a"},
        {R"({"weather": ["dry", "hail"]})", "hail"},
        {R"({"a": {"min": 0, "max": 1, "scale": "log"}})", "a log scale needs a min above 0"},
        {"{}", "give 1 to 32"}}) {
    const Outcome outcome = hunt("{}", ranges);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(hunt("{}", whole_box, {"--trials", "50"}).err, HasSubstr("50 runs are too few"));
  write("out/found.json", "my own file");
  EXPECT_EQ(hunt("{}").code, 2);
  EXPECT_EQ(report("found.json"), "my own file");
}

TEST_F(Hunting, AHuntThatHadNoTimeForItsRangesIsInconclusive) {
  // Only the config's own world ends within the time.
  const std::string config = write("slow.json", R"json({"scenario": "external", "replicates": 4,
      "params": {"command": ["sh", "-c", "[ {k} = -1 ] || sleep 60; echo '{\"m\": 1}'"], "values": {"k": -1}},
      "hunt": {"ranges": {"values.k": [0, 1]}}, "gates": [{"type": "limit", "metric": "m", "max": 2}]})json");
  EXPECT_EQ(call({"hunt", config, "--allow-commands", "--out", path("hunted"), "--time-limit", "1"}).code, 3);
}

TEST_F(Hunting, AProgramIsHuntedAndItsFindRunsFromTheOutputFolder) {
  write("sim.sh", R"sh(for seed in $(echo "$1" | tr , ' '); do
      echo "{\"seed\": $seed, \"m\": $((1000 + seed % 7 + ($2 == 1 && $3 > 70 ? 300 : 0)))}"; done)sh");
  const std::string config = write("sim.json", R"({"scenario": "external", "replicates": 8,
      "params": {"command": ["sh", "sim.sh", "{seeds}", "{cheap}", "{load}"], "values": {"load": 10}},
      "variants": [{"name": "full", "params": {"values": {"cheap": 0}}}, {"name": "cheap", "params": {"values": {"cheap": 1}}}],
      "hunt": {"ranges": {"values.load": [0, 100]}}, "gates": [{"type": "equivalent", "metric": "m", "rel": 0.05}]})");
  EXPECT_THAT(call({"hunt", config, "--out", path("hunted")}).err, HasSubstr("--allow-commands"));
  ASSERT_EQ(call({"hunt", config, "--allow-commands", "--out", path("hunted")}).code, 1);
  const double load = json(text_of(path("hunted/found.json")))["params"]["values"]["load"].number();
  EXPECT_TRUE(load > 70 && load < 78) << load;
  EXPECT_EQ(call({"run", path("hunted/found.json"), "--allow-commands", "--no-timing"}).code, 1);
}

}  // namespace
}  // namespace lodbench::runner
