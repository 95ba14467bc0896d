// What a red build leaves behind: the outputs of its trials, its revisions, and its exit code for git bisect.
#include <fmt/format.h>

#include <set>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

class Evidence : public Product {
 protected:
  /// Each launch writes 10 kB. `cheap` is `gap` times the seed off, and crashes on the seed `crash`.
  Outcome run_writer(int gap, int crash, Words flags = {}) {
    write("sim.sh", R"sh(head -c 10000 /dev/zero >"$1/dump"; [ "$3" != "$2" ] || exit 1
        echo "{\"m\": $((1000 + $4 * (20 + $2)))}")sh");
    flags.emplace_back("--allow-commands");
    return run(fmt::format(R"({{"scenario": "external", "replicates": 6, "name": "w",
        "params": {{"command": ["sh", "sim.sh", "{{out}}", "{{seed}}", "{{crash}}", "{{gap}}"], "values": {{"gap": 0, "crash": 0}}}},
        "variants": [{{"name": "full"}}, {{"name": "cheap", "params": {{"values": {{"gap": {}, "crash": {}}}}}}}]}})",
                           gap, crash),
               flags);
  }

  [[nodiscard]] std::set<std::string> kept() const {
    std::set<std::string> names;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(path("out/outputs"), absent)) {
      EXPECT_EQ(std::filesystem::file_size(entry.path() / "dump"), 10000);
      names.insert(entry.path().stem().string());
    }
    return names;
  }
};

TEST_F(Evidence, TheWorstSeedsAndFailedTrialsAreKeptAndNoOthers) {
  const Outcome failed = run_writer(10, 0);
  EXPECT_EQ(failed.code, 1);
  EXPECT_THAT(kept(), testing::IsSupersetOf({"w-cheap-6", "w-full-6"}));
  EXPECT_THAT(kept(), Not(testing::Contains("w-cheap-1")));
  EXPECT_THAT(failed.out, HasSubstr("outputs: " + failed.check()["outputs"].list().at(0).text()));
  EXPECT_EQ(run_writer(0, 2).code, 4);
  EXPECT_THAT(kept(), ElementsAre("w-cheap-2"));
  EXPECT_EQ(run_writer(0, 0).code, 0);
  EXPECT_THAT(kept(), testing::IsEmpty());
}

TEST_F(Evidence, AllOrNoneAreKeptOnRequestAndNeverMoreThanTheLimit) {
  run_writer(0, 0, {"--keep", "all"});
  EXPECT_EQ(kept().size(), 12);
  run_writer(10, 0, {"--keep", "none"});
  EXPECT_THAT(kept(), testing::IsEmpty());
  EXPECT_THAT(run_writer(0, 0, {"--keep", "all", "--keep-limit", "0.035"}).out, HasSubstr("Raise --keep-limit"));
  EXPECT_EQ(kept().size(), 3);
}

TEST_F(Evidence, ARunRemovesItsOwnEarlierOutputsAndNothingElse) {
  run_writer(10, 0, {"--out", path("out")});
  write("out/outputs/mine/dump", std::string(10000, 'x'));
  run_writer(0, 0, {"--out", path("out")});
  EXPECT_THAT(kept(), ElementsAre("mine"));
}

TEST_F(Evidence, ThePrintedCommandBringsBackTheOutputsThatACacheDidNotHold) {
  run_writer(10, 0, {"--cache", path("cache")});
  const Outcome cached = run_writer(10, 0, {"--cache", path("cache")});
  EXPECT_THAT(kept(), testing::IsEmpty());
  Words command = split(cached.check()["repeat"].text(), ' ');
  command.erase(command.begin());
  EXPECT_EQ(call(command).code, 0);
  EXPECT_THAT(kept(), testing::Contains("w-cheap-6"));
}

TEST_F(Evidence, BisectSkipsWhatItCannotJudge) {
  EXPECT_EQ(run_writer(0, 0, {"--bisect"}).code, 0);
  EXPECT_EQ(run_writer(10, 0, {"--bisect"}).code, 1);
  EXPECT_EQ(run_writer(0, 2, {"--bisect"}).code, 125);
  EXPECT_EQ(run(R"({"scenario": "toy", "replicates": 4, "params": {"bias": 0.05}})", {"--bisect"}).code, 125);
  EXPECT_EQ(run("{", {"--bisect"}).code, 125);
  EXPECT_EQ(call({"run", "--bisect", "--no-such-flag"}).code, 125);
}

class ChangedSince : public Product {
 protected:
  static constexpr const char* config = R"({"scenario": "toy", "replicates": 16, "params": {"file": "map.txt"}})";

  ChangedSince() {
    write("map.txt", "a street");
    run(config, {"--revision", "abc123"});
    call({"accept", path("out"), "--to", path("baseline.json")});
  }

  Outcome run_again(Words flags) {
    flags.insert(flags.end(), {"--baseline", path("baseline.json"), "--revision", "def456"});
    return run(config, flags);
  }
};

TEST_F(ChangedSince, AFailureAgainstABaselineNamesTheRevisionsBetweenWhichToLook) {
  const Outcome outcome = run_again({"--set", R"(variants=["exact", {"method": "cheap", "params": {"work": 99}}])"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("the change lies in abc123..def456"));
  EXPECT_THAT(report("junit.xml"), HasSubstr("abc123..def456"));
}

TEST_F(ChangedSince, AChangedWorldIsRefusedUnlessAllowedAndThenNamedAndGated) {
  write("map.txt", "two streets");
  const Outcome refused = run_again({});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("--allow-changed-world"));
  const Outcome harmless = run_again({"--allow-changed-world"});
  EXPECT_EQ(harmless.code, 0);
  EXPECT_THAT(harmless.out, testing::ContainsRegex("since the baseline, in the world: .*file"));
  const Outcome harmful = run_again({"--set", "baseline.allow_changed_world=true", "--set", "work=70"});
  EXPECT_EQ(harmful.code, 1) << harmful.err;
  EXPECT_THAT(harmful.out, Not(HasSubstr("the change lies in")));
}

}  // namespace
}  // namespace lodbench::runner
