// What users stored with a release opens whole in every later one.
#include <fmt/format.h>

#include "lodbench/crowd.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/cache_entry.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/gates/kinds.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

std::string stored(const std::string& name) {
  return (source_dir() / "tests/formats/1" / name).string();
}

/// With what release 1.1 added to the formats.
std::string stored_later(const std::string& name) {
  return (source_dir() / "tests/formats/2" / name).string();
}

/// Fields may have been added since.
void expect_kept(const Value& before, const Value& now, const std::string& place) {
  for (const auto& [key, value] : before.fields()) expect_kept(value, now[key], field_place(place, key));
  ASSERT_EQ(before.items().size(), now.items().size()) << place;
  for (std::size_t i = 0; i < before.items().size(); ++i)
    expect_kept(before.list()[i], now.list()[i], item_place(place, i));
  if (before.is_number() && now.is_number()) {
    EXPECT_NEAR(before.number(), now.number(), 1e-9 * std::abs(before.number())) << place;
  } else if (!before.is_record() && !before.is_list()) {
    EXPECT_EQ(before, now) << place;
  }
}

using Format1 = Product;

TEST_F(Format1, AResultOpensWhole) {
  Problems problems;
  const Result result = read_result(stored("result.json"), gate_kinds(), problems).value_or(Result());
  expect_kept(json(text_of(stored("result.json"))), json(to_json_text(result_to_record(result))), "");
  EXPECT_EQ(call({"report", stored("result.json"), "--out", path("out")}).code, 0);
  EXPECT_THAT(report("report.html"), HasSubstr("exponent of car_steps over cars"));
  EXPECT_EQ(call({"accept", stored("result.json"), "--to", path("baseline.json")}).code, 0);
}

TEST_F(Format1, AConfigRunsAgainstItsBaseline) {
  const Outcome outcome = call({"run", stored("config.json"), "--baseline", stored("baseline.json"), "--no-timing"});
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Against the baseline"));
}

TEST_F(Format1, ABaselineIsUpdatedThroughALinkAndCannotBeSwitchedOffUnnoticed) {
  std::filesystem::create_symlink(write("real.json", ""), path("link.json"));
  EXPECT_EQ(call({"accept", stored("result.json"), "--to", path("link.json")}).code, 0);
  EXPECT_THAT(text_of(path("real.json")), HasSubstr("lodbench-baseline"));
  EXPECT_THAT(call({"validate", stored("config.json"), "--set", "baseline.gates=[]"}).err,
              HasSubstr("nothing would be checked"));
}

TEST_F(Format1, AHistoryOpensAndGrows) {
  const std::string history = write("history.jsonl", text_of(stored("history.jsonl")));
  call({"run", stored("config.json"), "--no-timing"});
  EXPECT_EQ(call({"history", "add", path("out"), "--to", history}).code, 0);
  EXPECT_THAT(call({"history", "report", history, "--out", path("site")}).out, HasSubstr("0 steps in 2 runs"));
}

TEST_F(Format1, AShardMerges) {
  EXPECT_EQ(call({"merge", stored("journal.jsonl"), "--out", path("out")}).code, 0);
  const Value known = json(text_of(stored("result.json")))["experiments"].list()[3]["variants"];
  expect_kept(known, json(report("result.json"))["experiments"].list()[3]["variants"], "");
}

TEST_F(Format1, LinesOpenHoweverTheyWereSaved) {
  for (const auto& [name, command] :
       {std::pair("history.jsonl", Words{"history", "report"}), {"journal.jsonl", Words{"merge"}}}) {
    const auto output_for = [&, &name = name, &command = command](const std::string& text) {
      Words arguments = command;
      arguments.insert(arguments.end(), {write(name, text), "--out", path("out")});
      return call(arguments).out;
    };
    const std::string text = text_of(stored(name));
    const std::string clean = output_for(text);
    ASSERT_FALSE(clean.empty());
    for (const char* end : {"\r\n", "\r", "\n  \n"}) EXPECT_EQ(output_for(joined(split(text, '\n'), end)), clean);
    EXPECT_EQ(output_for("\xef\xbb\xbf# Kept for the audit\n" + std::string(trimmed(text))), clean);
  }
}

TEST_F(Format1, ANewerFormatIsRefusedByName) {
  const std::vector<std::pair<std::string, Words>> uses{
      {"result.json", {"report", "--out", path("out")}},
      {"baseline.json", {"validate", stored("config.json"), "--baseline"}},
      {"history.jsonl", {"history", "report", "--out", path("out")}},
      {"history.jsonl", {"history", "add", stored("result.json"), "--to"}},
      {"journal.jsonl", {"merge", "--out", path("out")}}};
  for (auto [name, command] : uses) {
    std::string text = text_of(stored(name));
    text.replace(text.find("\"format_version\": 1") + 18, 1, "2");
    command.push_back(write(name, text));
    const Outcome outcome = call(command);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(fmt::format("it has lodbench-{} version 2", name.substr(0, name.find('.')))));
    EXPECT_EQ(text_of(path(name)), text);
  }
  EXPECT_THAT(run(R"({"format_version": 2, "scenario": "toy", "novelty": 1})").err,
              HasSubstr("it has lodbench-config version 2"));
  EXPECT_EQ(run(R"({"format_version": 1, "scenario": "toy"})").code, 0);
}

using Format2 = Product;

TEST_F(Format2, TheResultsOfARunAndOfAHuntOpenWhole) {
  for (const std::string name : {"result.json", "hunt_result.json"}) {
    Problems problems;
    const Result result = read_result(stored_later(name), gate_kinds(), problems).value_or(Result());
    expect_kept(json(text_of(stored_later(name))), json(to_json_text(result_to_record(result))), name);
    EXPECT_THAT(call({"report", stored_later(name), "--out", path(name + ".out")}).out, HasSubstr("of passages"));
  }
}

TEST_F(Format2, AConfigMeetsItsBaselineAndAFindStillFails) {
  const Outcome outcome =
      call({"run", stored_later("config.json"), "--baseline", stored_later("baseline.json"), "--no-timing"});
  ASSERT_EQ(outcome.code, 1) << outcome.err;
  int held = 0;
  for (const Value& check : outcome.result["experiments"].list()[0]["checks"].list()) {
    if (check["family"] != Value("baseline") || check["type"] == Value("speedup")) continue;
    EXPECT_EQ(check["verdict"], Value("pass")) << to_json_line(check);
    ++held;
  }
  EXPECT_GT(held, 10);
  EXPECT_EQ(call({"run", stored_later("found.json"), "--no-timing"}).code, 1);
}

TEST_F(Format2, AHistoryOpensAndGrows) {
  const std::string history = write("history.jsonl", text_of(stored_later("history.jsonl")));
  call({"run", stored_later("config.json"), "--no-timing"});
  EXPECT_EQ(call({"history", "add", path("out"), "--to", history}).code, 0);
  EXPECT_THAT(call({"history", "report", history, "--out", path("site")}).out, HasSubstr("0 steps in 2 runs"));
}

TEST_F(Format2, AShardWithRecordsMerges) {
  EXPECT_EQ(call({"merge", stored_later("journal.jsonl"), "--out", path("out")}).code, 1);
  const List known = json(text_of(stored_later("result.json")))["experiments"].list()[0]["checks"].list();
  const List merged = json(report("result.json"))["experiments"].list()[0]["checks"].list();
  // The fifth check is of time.
  for (std::size_t check = 0; check < 4; ++check) {
    for (const char* key : {"verdict", "interval", "groups", "explanation"})
      expect_kept(known.at(check)[key], merged.at(check)[key], key);
  }
}

TEST_F(Format2, ACachedTrialOpensWhole) {
  const std::string text = text_of(stored_later("cached.lodbench-trial"));
  const Value before = json(text.substr(0, text.find('\n')));
  const std::optional<Trial> trial = parse_cache_entry(text, before["key"].text());
  ASSERT_TRUE(trial);
  const std::string again = cache_entry_text(before["key"].text(), *trial);
  expect_kept(before, json(again.substr(0, again.find('\n'))), "");
}

TEST(SavedCrowd, OfRelease11WalksOnToItsGoals) {
  const std::string bytes = text_of(stored_later("crowd.saved"));
  lod::Crowd crowd;
  ASSERT_TRUE(crowd.restore(std::as_bytes(std::span(bytes))));
  constexpr lod::AgentId eastward{0, 1};
  constexpr lod::AgentId westward{2, 1};
  ASSERT_EQ(crowd.size(), 2);
  EXPECT_FLOAT_EQ(crowd.state(eastward).position.x, -3.4040568F);
  for (int step = 0; step < 200; ++step) crowd.step(0.25F);
  EXPECT_NEAR(crowd.state(eastward).position.x, 5, 0.01);
  EXPECT_NEAR(crowd.state(westward).position.x, -5, 0.01);
}

}  // namespace
}  // namespace lodbench::runner
