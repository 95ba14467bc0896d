// How often the gates on frames err, from the rows through the real judge, where a run's frames share its luck.
#include <cmath>
#include <iostream>

#include "runners/gates/judge.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/model/records/digest.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {
namespace {

struct GameBuild {
  /// Of every frame.
  double slowdown = 1;
  /// In an average run.
  double hitches = 2;
};

/// Each run has a pace of its own, and its own liking for hitches.
RunTables frames_of(GameBuild build, std::uint64_t suite, std::uint32_t run) {
  constexpr std::size_t frames = 400;
  const double pace_ms = 10 * (1 + 0.02 * normal_draw(suite, run, 0));
  const double chance = build.hitches / frames * std::exp(0.3 * normal_draw(suite, run, 1) - 0.045);
  RecordTable table{{{"frame_ms"}}};
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const double luck = normal_draw(suite, run, 2 + frame);
    const bool is_hitch = std::erfc(luck / std::sqrt(2.0)) / 2 < chance;
    table.columns[0].values.push_back(build.slowdown * (is_hitch ? 60 : pace_ms + 0.4 * luck));
  }
  return {{{"frames", {"frame_ms"}}}, {std::move(table)}};
}

/// The share of suites of ten runs a side that end in `verdict`.
double share_of_suites(Verdict verdict, std::string_view written, GameBuild before, GameBuild after) {
  Gate gate = gate_from_record(json(written).record(), gate_kinds()).value();
  gate.variant = "new";
  gate.against = "old";
  const RecordNeeds needs = record_needs({&gate, 1}, {}, {"frames"});
  constexpr std::uint64_t suites = 1000;
  double count = 0;
  for (std::uint64_t suite = 0; suite < suites; ++suite) {
    Experiment experiment{.setup = {.variants = {{.name = "old"}, {.name = "new"}}},
                          .samples = {.variants = {{"old", {{gate.metric}}}, {"new", {{gate.metric}}}}},
                          .checks = {open_check(gate)}};
    for (std::uint32_t run = 0; run < 20; ++run) {
      const Trial trial = with_records({}, needs, frames_of(run % 2 == 0 ? before : after, suite, run));
      experiment.samples.variants[run % 2].metrics.values_at(0).push_back(trial.metrics[gate.metric].number());
    }
    count += judge_once({std::move(experiment)}, ErrorRates())[0].checks[0].verdict == verdict ? 1 : 0;
  }
  std::cout << gate.metric << ": " << verdict_name(verdict) << " in " << count << " of " << suites << '\n';
  return count / suites;
}

constexpr std::string_view hitch_gate =
    R"json({"type": "no_higher", "metric": "count(frame_ms > 25)", "rel": 0.25, "abs": 1})json";
constexpr std::string_view tail_gate = R"json({"type": "no_higher", "metric": "p99(frame_ms)", "rel": 0.1})json";

TEST(FrameErrorRates, AnIdenticalBuildDoesNotFail) {
  EXPECT_LE(share_of_suites(Verdict::fail, hitch_gate, {}, {}), 0.001);
  // With hitches in about 1% of the frames, a run's 99th percentile is a hitch or not by chance.
  EXPECT_LE(share_of_suites(Verdict::fail, tail_gate, {.hitches = 4}, {.hitches = 4}), 0.001);
}

TEST(FrameErrorRates, ABuildOnTheMarginRarelyPasses) {
  for (const double passed : {share_of_suites(Verdict::pass, hitch_gate, {}, {.hitches = 3.5}),
                              share_of_suites(Verdict::pass, tail_gate, {.hitches = 0}, {1.1, 0})}) {
    EXPECT_LE(passed, 0.065);
    EXPECT_GE(passed, 0.02);
  }
}

}  // namespace
}  // namespace lodbench::runner
