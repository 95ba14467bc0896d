#include <cmath>

#include "runners/workflows/tune/outcome.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class Tune : public Product {
 protected:
  Outcome tune(const std::string& settings, Words flags = {}) {
    flags.insert(flags.begin(),
                 {"tune", write("config.json", R"({"scenario": "toy", "tune": )" + settings + "}"), "--no-timing"});
    return call(flags);
  }
};

Words marks(const Outcome& outcome) {
  Words lines;
  for (const Value& candidate : outcome.result["tune"]["candidates"].list()) {
    lines.push_back(candidate["verdict"].text() + (candidate["frontier"].boolean() ? " frontier" : "") +
                    (candidate["winner"].boolean() ? " winner" : ""));
  }
  return lines;
}

constexpr const char* uneven =
    R"("search": [{"work": 40, "bias": 0}, {"work": 30, "bias": 0.3}, {"work": 20, "bias": 0.03}, {"work": 10, "bias": -0.2}], "cost": "work")";

TEST_F(Tune, ItFindsTheCheapestPassBeyondAFailureAndShowsTheFrontier) {
  const Outcome outcome = tune(std::string("{") + uneven + "}");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(marks(outcome), ElementsAre("fail frontier", "pass frontier winner", "fail", "pass frontier"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("work=10 bias=-0.2 +fail +0.2 +[0-9.]+ +score -"));
  EXPECT_THAT(report("summary.md"), HasSubstr("frontier, winner"));
}

TEST_F(Tune, ItReplacesOnlyWhatAnEarlierSearchWrote) {
  const auto tune_to = [this](const std::string& file) {
    return tune(std::string("{") + uneven + "}", {"--to", file});
  };
  ASSERT_EQ(tune_to(path("tuned.json")).code, 0);
  EXPECT_EQ(tune_to(path("tuned.json")).code, 0);
  for (const std::string& text : {std::string("#!/bin/sh\n"), "// Mine now\n" + text_of(path("tuned.json"))}) {
    EXPECT_EQ(tune_to(write("mine", text)).code, 2);
    EXPECT_EQ(text_of(path("mine")), text);
  }
}

TEST_F(Tune, ACandidateThatFailsWhileBeingTimedIsTheOnlyOneOut) {
  const Outcome outcome = call({"tune", "--allow-commands", write("config.json", R"({"scenario": "external",
    "replicates": 4, "params": {"command": ["echo", "{\"m\": 1, \"t\": {t}}"], "values": {"t": 9}, "cost_metric": "t"},
    "variants": [{"name": "full"}, {"name": "cheap"}], "tune": {"search": {"values.t": [2, 0, 5]}}})")});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(marks(outcome), ElementsAre("pass frontier winner", "pass", "error"));
  EXPECT_THAT(outcome.result["tune"]["candidates"].list()[2]["failure"].text(), HasSubstr("cost_metric is 0"));
}

TEST_F(Tune, ItCanMinimizeErrorInstead) {
  EXPECT_EQ(marks(tune(std::string(R"({"minimize": "error", )") + uneven + "}")).back(), "pass frontier winner");
}

TEST_F(Tune, TheWinnerIsConfirmedOnUnusedSeedsAndItsConfigRuns) {
  write("data.txt", "");
  const Outcome outcome = tune(std::string("{") + uneven + "}",
                               {"--set", "file=" + path("data.txt"), "--to", path("elsewhere/tuned.json")});
  EXPECT_EQ(outcome.experiment()["seeds"].list()[0], 129);
  const Value tuned = json(text_of(path("elsewhere/tuned.json")));
  EXPECT_EQ(tuned["variants"].list()[1]["params"], json(R"({"work": 20, "bias": 0.03})"));
  EXPECT_EQ(tuned["params"]["file"], "../data.txt");
  EXPECT_EQ(call({"run", path("elsewhere/tuned.json"), "--no-timing"}).code, 0);
}

TEST_F(Tune, AWinnerThatWasOnlyLuckyGetsNoConfigAndNoSecondTry) {
  const Outcome outcome = tune(R"({"search": [{"work": 1, "stuck_on": 130}, {"work": 2}], "cost": "work"})",
                               {"--set", R"(gates=[{"type": "limit", "metric": "stuck", "max": 0}])"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("was not confirmed"));
  EXPECT_FALSE(std::filesystem::exists(path("out/tuned.json")));
}

TEST_F(Tune, ACandidateThatCrashesIsOnlyOutOfTheRunning) {
  const Outcome outcome = tune(R"({"search": [{"work": 1, "throw_on": 2}, {"work": 2}], "cost": "work"})");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("the toy broke"));
}

TEST_F(Tune, WhenNothingPassesTheNearestMissIsShown) {
  const Outcome outcome = tune(R"({"search": {"bias": [0.5, 0.1, -0.3]}, "minimize": "error"})");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_NEAR(outcome.check()["diff"].number(), 10, 1);
}

TEST_F(Tune, ASearchThatCannotWorkIsRefused) {
  for (const auto& [settings, message] :
       {std::pair("null", "tune: this is missing"),
        {"{}", "tune.search: this is missing"},
        {R"({"search": {"bais": [1]}})", "tune.search.bais: unknown parameter"},
        {R"({"search": {"bias": [1]}, "variant": "exact"})", "the first variant is the reference"},
        {R"({"search": {"noise": [1, -1]}, "cost": "work"})", "noise: it is negative"},
        {R"({"search": {"bias": [1]}})", "without timing there is no cost"}}) {
    const Outcome outcome = tune(settings);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(Tune, ASpeedupGateRulesCandidatesOutAndAnUnusedValueIsRefused) {
  const std::string config = write("c.json", R"({"scenario": "external", "replicates": 2, "timing": {"pairs": 10},
    "params": {"command": ["echo", "{\"m\": 100.{t}, \"seed\": {seed}, \"t\": {t}}"], "values": {"t": 9}, "cost_metric": "t"},
    "variants": [{"name": "full"}, {"name": "cheap"}], "tune": {"search": {"values.t": [4, 3, 2, 1]}, "minimize": "error"},
    "gates": [{"type": "equivalent", "metric": "m", "rel": 0.05}, {"type": "speedup", "min": 4}]})");
  const Outcome outcome = call({"tune", config, "--allow-commands"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(marks(outcome), ElementsAre("pass frontier", "pass frontier winner", "fail frontier", "fail frontier"));
  EXPECT_THAT(call({"tune", config, "--allow-commands", "--set", R"(tune.search={"values.tt": [1]})"}).err,
              HasSubstr("the variant does not use this"));
}

TEST(TuneChoice, WhereTimeIsFlatTheLeastErrorWins) {
  Problems problems;
  std::vector<Candidate> candidates;
  for (const auto& [cost, error] : {std::pair(1.0, 0.9), {1.05, 0.2}, {2.0, 0.0}}) {
    candidates.push_back(
        {.prepared = {{{.source = Source("", problems)}}}, .verdict = Verdict::pass, .error = error, .cost = cost});
  }
  EXPECT_EQ(choose_winner(candidates, {}), &candidates[1]);
  EXPECT_EQ(choose_winner(candidates, {.cost_metric = "work"}), candidates.data());
}

class Selfcheck : public Product {
 protected:
  Value findings(Words arguments) {
    arguments.insert(arguments.begin(), "selfcheck");
    arguments.insert(arguments.end(), {"--out", path("self")});
    const Outcome outcome = call(arguments);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return json(text_of(path("self/selfcheck.json")))["configs"].list().at(0);
  }
};

TEST_F(Selfcheck, WhatItPredictsOfAConfigComesTrue) {
  const std::string config = R"({"scenario": "toy", "params": {"noise": 5, "bias": 0.5}})";
  const Value found = findings({write("config.json", config)});
  EXPECT_LE(found["against_itself"]["false_alarm_rate"].number(), 0.002);
  EXPECT_GT(found["without_drift"]["pass_rate"].number(), 0.99);

  const Value& check = found["checks"].list().at(0);
  const auto share_with_code = [&](int code, const std::string& bias, const std::string& margin) {
    int count = 0;
    for (int night = 0; night < 40; ++night) {
      const std::string gates = R"(gates=[{"type": "equivalent", "metric": "score", "rel": )" + margin + "}]";
      count += run(config, {"--seed-from", std::to_string(night), "--set", "bias=" + bias, "--set", gates}).code == code
                   ? 1
                   : 0;
    }
    return count / 40.0;
  };
  const double caught = check["smallest_drift_caught"].number() / 100;
  EXPECT_GE(share_with_code(1, std::to_string(caught), "0.05"), 0.7);
  EXPECT_LE(share_with_code(1, std::to_string((caught + 0.05) / 2), "0.05"), 0.5);
  const double provable = check["provable_margin"].number() / 100;
  EXPECT_GE(share_with_code(0, "0", std::to_string(provable)), 0.7);
  EXPECT_LE(share_with_code(0, "0", std::to_string(provable / 2)), 0.3);
}

TEST_F(Selfcheck, ItWorksOnSavedSamplesAndFourTimesTheMinutesHalveTheMargin) {
  run(R"({"scenario": "toy", "replicates": 32})");
  EXPECT_EQ(findings({path("out")})["checks"].list()[0]["variant"], "cheap");

  std::string table = "m\n";
  for (int i = 0; i < 40; ++i) table += std::to_string(100 + 3 * std::sin(i)) + "\n";
  const auto within = [&](const char* minutes) {
    return findings({write("t.csv", table), "--minutes", minutes, "--seconds-per-run", "1", "--threads", "2"});
  };
  const Value hour = within("60");
  EXPECT_EQ(hour["budget"]["seeds"], 3600);
  // Welch's test on 40 runs a side: the margin, plus (3.4 + 1.3) standard errors.
  EXPECT_NEAR(hour["checks"].list()[0]["smallest_drift_caught"].number(), 5 + 4.7 * 3 / std::sqrt(40), 0.4);
  EXPECT_NEAR(hour["checks"].list()[0]["provable_margin_in_budget"].number() /
                  within("240")["checks"].list()[0]["provable_margin_in_budget"].number(),
              2, 0.01);
  EXPECT_THAT(call({"selfcheck", write("few.csv", "m\n1\n2\n")}).err, HasSubstr("too little about the noise"));
}

TEST_F(Selfcheck, ItSeesASimulatorThatDoesNotRepeat) {
  const std::string config = write(
      "c.json",
      R"({"scenario": "external", "replicates": 8, "params": {"command": ["sh", "-c", "echo \"{\\\"m\\\": $$}\"", "{seed}"]}})");
  EXPECT_THAT(call({"selfcheck", config, "--allow-commands"}).out,
              HasSubstr("m of command changes between runs of one seed"));
}

}  // namespace
}  // namespace lodbench::runner
