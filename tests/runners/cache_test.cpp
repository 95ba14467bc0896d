#include <fmt/format.h>

#include <algorithm>

#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

/// It notes each launch, and reports the seed plus the number in level/size.
constexpr const char* counting_script = R"sh(echo "$1" >>launches; echo "{\"m\": $(($1 + $(cat level/size)))}")sh";

class Cache : public Product {
 protected:
  Cache() {
    write("sim.sh", counting_script);
    write("level/size", "100");
  }

  /// Of one run on four seeds, which must end with `code`.
  std::size_t launches(const Words& settings = {}, int code = 0) {
    Words flags{"--allow-commands", "--cache", path("cache")};
    for (const std::string& setting : settings) flags.insert(flags.end(), {"--set", setting});
    write("launches", "");
    last_ = run(R"({"scenario": "external", "replicates": 4, "gates": [],
        "params": {"command": ["sh", "sim.sh", "{seed}", "{k}"], "values": {"k": 1}, "inputs": ["level"]}})",
                flags);
    EXPECT_EQ(last_.code, code) << last_.err;
    return std::ranges::count(text_of(path("launches")), '\n');
  }

  [[nodiscard]] std::vector<std::filesystem::path> entries() const {
    if (!std::filesystem::exists(path("cache"))) return {};
    return {std::filesystem::directory_iterator(path("cache")), {}};
  }

  [[nodiscard]] const Outcome& last() const { return last_; }

 private:
  Outcome last_;
};

TEST_F(Cache, OnlyNewSeedsRunAndTheSamplesAreTheSame) {
  EXPECT_EQ(launches(), 4);
  const std::string samples = report("samples.csv");
  EXPECT_EQ(launches({"timeout_s=50", "name=config"}), 0);
  EXPECT_EQ(report("samples.csv"), samples);
  EXPECT_THAT(last().err, HasSubstr("The cache gave 4 trials"));
  EXPECT_EQ(launches({"replicates=6"}), 2);
}

TEST_F(Cache, WhateverCouldChangeATrialRunsItAgain) {
  launches();
  EXPECT_EQ(launches({"values.k=2"}), 4);
  EXPECT_EQ(launches({"env.MODE=fast"}), 4);
  // The same length and the same time, so only the content tells.
  const auto written = std::filesystem::last_write_time(path("level/size"));
  std::filesystem::last_write_time(write("level/size", "200"), written);
  EXPECT_EQ(launches(), 4);
  EXPECT_THAT(report("samples.csv"), HasSubstr(",201\n"));
  write("level/deeper/new", "");
  EXPECT_EQ(launches(), 4);
  write("sim.sh", std::string(counting_script) + " # edited");
  EXPECT_EQ(launches(), 4);
  EXPECT_EQ(launches(), 0);
}

TEST_F(Cache, OneCommandBesideTwoConfigsSharesTrialsOnlyWhereItsInputsAreAlike) {
  const auto first_sample = [this](const std::string& folder, const char* size, const char* inputs) {
    write(folder + "/sim.sh", counting_script);
    write(folder + "/level/size", size);
    const std::string config = write(folder + "/config.json", R"({"scenario": "external", "replicates": 1, "gates": [],
        "params": {"command": ["sh", "sim.sh", "{seed}"]}})");
    const Outcome outcome =
        call({"run", config, "--allow-commands", "--no-timing", "--cache", path("cache"), "--set",
              inputs == nullptr ? "seed=1" : fmt::format(R"(inputs=["{}"])", path(folder + inputs))});
    return outcome.experiment()["variants"].list()[0]["metrics"]["m"].list()[0].number();
  };
  EXPECT_EQ(first_sample("a", "100", nullptr), 101);
  EXPECT_EQ(first_sample("b", "200", nullptr), 201);
  EXPECT_EQ(first_sample("c", "300", "/level"), 301);
  EXPECT_EQ(first_sample("d", "300", "/level"), 301);
  EXPECT_FALSE(std::filesystem::exists(path("d/launches")));
}

TEST_F(Cache, ANamedFileThatTheKeyDoesNotCoverGetsAWarning) {
  write("map.txt", "");
  launches({"values.k=map.txt"});
  EXPECT_THAT(last().err, HasSubstr("names map.txt, whose content the cache does not cover"));
  launches({R"(inputs=["no/such/file"])"}, 2);
}

TEST_F(Cache, FailuresAndTimesAreNeverKept) {
  write("sim.sh", "exit 3");
  launches({}, 4);
  write("sim.sh", counting_script);
  launches({"cacheable=false"});
  write("sim.sh", R"sh(printf 'Application,TimeInSeconds,MsBetweenPresents\ng,0,10\ng,1,11\n' >"$2/f.csv")sh");
  launches({R"(command=["sh", "sim.sh", "{seed}", "{out}"])", R"(records={"frames": {"file": "{out}/f.csv"}})",
            R"json(metrics=["mean(frame_ms)"])json"});
  EXPECT_THAT(last().err, HasSubstr("timings are never cached"));
  EXPECT_THAT(entries(), testing::IsEmpty());
}

TEST_F(Cache, TheTimingPassStillLaunches) {
  launches();
  write("launches", "");
  EXPECT_EQ(call({"run", path("config.json"), "--allow-commands", "--cache", path("cache")}).code, 0);
  EXPECT_GE(std::ranges::count(text_of(path("launches")), '\n'), 4);
}

TEST_F(Cache, ADamagedEntryIsRunAgainAndMended) {
  launches();
  const std::string samples = report("samples.csv");
  const std::vector<std::filesystem::path> files = entries();
  ASSERT_EQ(files.size(), 4);
  std::string edited = text_of(files[0]);
  edited.replace(edited.rfind("10"), 2, "90");
  write(files[0], edited);
  write(files[1], text_of(files[1]).substr(0, 60));
  write(files[2], text_of(files[3]));
  EXPECT_EQ(launches(), 3);
  EXPECT_EQ(report("samples.csv"), samples);
  EXPECT_EQ(launches(), 0);
}

TEST_F(Cache, RecordsAndTheirExplanationComeOutTheSame) {
  constexpr const char* config = R"json({"scenario": "toy", "replicates": 16, "params": {"harbour_bias": 0.5},
      "gates": [{"type": "equivalent", "metric": "mean(time_s)", "rel": 0.02},
                {"type": "equivalent", "metric": "p90(time_s)", "rel": 0.02, "by": "zone"}]})json";
  const Value checks = run(config).experiment()["checks"];
  const std::string samples = report("samples.csv");
  run(config, {"--cache", path("cache")});
  const Outcome cached = run(config, {"--cache", path("cache")});
  EXPECT_THAT(cached.err, HasSubstr("The cache gave 32 trials"));
  EXPECT_EQ(cached.experiment()["checks"], checks);
  EXPECT_EQ(report("samples.csv"), samples);
}

TEST_F(Cache, ItStaysWithinItsLimitAndLeavesOtherFilesAlone) {
  write("cache/notes.txt", std::string(100'000, 'x'));
  run(R"({"scenario": "toy", "replicates": 100})", {"--cache", path("cache"), "--cache-limit", "0.05"});
  EXPECT_EQ(entries().size(), 1 + 50'000 / 4096);
  EXPECT_TRUE(std::filesystem::exists(path("cache/notes.txt")));
  EXPECT_THAT(run(R"({"scenario": "toy"})", {"--cache", path("cache/notes.txt")}).err, HasSubstr("is no folder"));
}

}  // namespace
}  // namespace lodbench::runner
