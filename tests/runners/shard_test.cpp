#include <fmt/format.h>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

/// Its points stop at different looks, and one fails.
constexpr std::string_view sweep = R"({"name": "s", "scenario": "toy", "replicates": {"first": 4, "max": 64},
    "sweep": {"bias": [0, 0.04, 0.2]}, "gates": [{"type": "equivalent", "metric": "score", "rel": 0.05}]})";

class Shards : public Product {
 protected:
  Outcome shard(int index, int count, Words flags = {}, std::string_view config = sweep) {
    flags.insert(flags.end(),
                 {"--shard", fmt::format("{}/{}", index, count), "--out", path(fmt::format("shards/{}", index))});
    return run_timed(config, flags);
  }
  Outcome merge(const Words& folders = {"shards"}) {
    Words arguments{"merge", "--out", path("merged")};
    for (const std::string& folder : folders) arguments.push_back(path(folder));
    Outcome outcome = call(arguments);
    if (outcome.code != 2) outcome.result = json(text_of(path("merged/result.json")));
    return outcome;
  }
};

TEST_F(Shards, AnyNumberOfThemGivesTheSamplesAndChecksOfOneProcess) {
  call({"run", write("first.json", sweep), "--no-timing", "--set", "seed=500"});
  call({"accept", path("out"), "--to", path("baseline.json")});
  const Words flags{"--no-timing", "--baseline", path("baseline.json")};
  const Outcome whole = run_timed(sweep, flags);
  ASSERT_NE(whole.experiment(0)["seeds"], whole.experiment(1)["seeds"]);
  for (const int count : {1, 3, 70}) {
    for (int index = 0; index < count; ++index) ASSERT_EQ(shard(index, count, flags).code, 0);
    const Outcome merged = merge();
    EXPECT_EQ(merged.code, 1);
    EXPECT_EQ(text_of(path("merged/samples.csv")), report("samples.csv"));
    for (std::size_t point = 0; point < 3; ++point) {
      for (const char* field : {"checks", "variants", "config"})
        EXPECT_EQ(merged.experiment(point)[field], whole.experiment(point)[field]);
    }
    // A shard records before any verdict is known, and so has no replay of a worst seed.
    EXPECT_EQ(merged.experiment(0)["recording"], whole.experiment(0)["recording"]);
  }
  EXPECT_FALSE(std::filesystem::exists(path("shards/0/result.json")));
}

TEST_F(Shards, AConfigIsTimedOnOneMachineWhichTheResultNames) {
  for (int index = 0; index < 2; ++index) shard(index, 2);
  EXPECT_THAT(text_of(path("shards/1/journal.jsonl")), Not(HasSubstr("cpu_s")));
  const Outcome merged = merge();
  EXPECT_EQ(merged.experiment(2)["variants"].list()[1]["cpu_s"].list().size(), 4);
  EXPECT_EQ(merged.experiment(2)["timed_on"], merged.result["context"]["shards"].list()[0]);
}

TEST_F(Shards, MissingDoubledForeignAndUnfinishedOnesAreNamed) {
  shard(0, 3);
  shard(2, 3);
  EXPECT_THAT(merge().err, HasSubstr("missing: shard 1/3"));
  shard(1, 3, {"--set", "seed=2"});
  EXPECT_THAT(merge().err,
              testing::ContainsRegex("shards/1/journal.jsonl: it is not of the same run .* s: seed was 1 and is 2"));
  EXPECT_EQ(shard(1, 3, {"--time-limit", "1e-9"}).code, 3);
  EXPECT_THAT(merge().err, HasSubstr("shard 1/3 is not finished"));
  EXPECT_EQ(shard(1, 3, {"--resume"}).code, 0);
  EXPECT_THAT(merge({"shards", "shards/2"}).err, HasSubstr("this is shard 2/3, and so is"));
  EXPECT_FALSE(std::filesystem::exists(path("merged")));
  EXPECT_EQ(merge().code, 1);
  EXPECT_THAT(shard(3, 3).err, HasSubstr("--shard, the I of I/N"));
}

TEST_F(Shards, AFailedTrialIsTheMergesToReport) {
  for (int index = 0; index < 2; ++index) EXPECT_EQ(shard(index, 2, {"--set", "throw_on=2"}).code, 0);
  const Outcome merged = merge();
  EXPECT_EQ(merged.code, 4);
  EXPECT_THAT(merged.out, HasSubstr("cheap failed on seed 2"));
}

TEST_F(Shards, ALaunchOfManySeedsIsNotSpoiltByOneThatTheLooksNeverReach) {
  write(
      "sim",
      R"(for seed in $(echo "$1" | tr , ' '); do [ $seed != 8 ] || exit 1; echo "{\"seed\": $seed, \"x\": 1}"; done)");
  const std::string config =
      R"({"scenario": "external", "replicates": {"first": 2, "max": 8}, "variants": [{"name": "a"}, {"name": "b"}],
      "params": {"command": ["sh", "sim", "{seeds}"]}, "gates": [{"type": "equivalent", "metric": "x", "rel": 0.1}]})";
  for (int index = 0; index < 2; ++index) shard(index, 2, {"--allow-commands", "--no-timing"}, config);
  EXPECT_EQ(merge().code, 0);
}

using Resume = Product;

TEST_F(Resume, AnEarlierResultIsNotTakenForThatOfTheUnfinishedRun) {
  run(sweep);
  EXPECT_THAT(run(sweep, {"--shard", "0/2", "--out", path("out")}).err, HasSubstr("would pass for this shard's"));
  EXPECT_THAT(call({"report", path("out")}).err, Not(HasSubstr("has not finished")));
  write("out/journal.jsonl", "");
  std::filesystem::last_write_time(path("out/result.json"),
                                   std::filesystem::last_write_time(path("out/journal.jsonl")) - std::chrono::hours(1));
  EXPECT_THAT(call({"report", path("out")}).err, HasSubstr("has not finished"));
}

TEST_F(Resume, RunsOnlyWhatIsMissingOrFailedEvenAfterATornLine) {
  const std::string config =
      write("c.json", R"({"scenario": "external", "replicates": 6, "gates": [], "variants": ["command"],
      "params": {"command": ["sh", "-c", "echo {seed} >> ran; [ -e fixed -o {seed} != 4 ] && echo '{\"x\": {seed}}'"]}})");
  Words command{"run", config, "--allow-commands", "--no-timing", "--out", path("kept"), "--resume"};
  EXPECT_EQ(call(command).code, 4);
  write("kept/journal.jsonl", text_of(path("kept/journal.jsonl")) + R"({"trial": [0, 0)");
  write("fixed", "");
  write("ran", "");
  EXPECT_EQ(call(command).code, 0);
  EXPECT_EQ(text_of(path("ran")), "4\n");
  EXPECT_THAT(text_of(path("kept/samples.csv")), HasSubstr("c,command,6,x,6"));
  EXPECT_FALSE(std::filesystem::exists(path("kept/journal.jsonl")));
}

TEST_F(Resume, AnotherConfigIsRefusedAndTheJournalIsKept) {
  run(sweep, {"--time-limit", "1e-9", "--out", path("kept")});
  const std::string journal = text_of(path("kept/journal.jsonl"));
  const Outcome outcome = run(sweep, {"--resume", "--set", "work=9", "--out", path("kept")});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("cannot be resumed, as .*work was .* and is 9"));
  EXPECT_EQ(text_of(path("kept/journal.jsonl")), journal);
}

}  // namespace
}  // namespace lodbench::runner
