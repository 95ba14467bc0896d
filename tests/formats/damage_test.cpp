// A stored file that was edited is refused, or reads as before. It is never half understood.
#include <set>

#include "runners/formats/json/json.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

/// What these hold is only shown, or compared as a whole.
const std::set<std::string> free_form{"config",    "context", "facts", "held",     "machine", "options",
                                      "recording", "point",   "units", "settings", "world"};

/// The first value at each path, with the items of a list counting as one path.
void collect(Value& value, const std::string& path, std::map<std::string, Value*>& places) {
  places.try_emplace(path, &value);
  for (std::size_t i = 0; i < value.items().size(); ++i) collect(value.list()[i], path + "[]", places);
  for (const Field& field : value.fields()) {
    const bool is_by_metric = path.ends_with("metrics") || path.ends_with("samples") || path.ends_with("means");
    if (!free_form.contains(field.key))
      collect(*value.record().find(field.key), field_place(path, is_by_metric ? "*" : field.key), places);
  }
}

class Damage : public Product {
 protected:
  static std::string fixture(const std::string& name) { return (source_dir() / "tests/formats/1" / name).string(); }

  Outcome call_with(const List& lines, Words command) {
    std::string text;
    for (const Value& line : lines) text += to_json_line(line) + '\n';
    command.insert(command.end(), {write("damaged", text), "--out", path("out")});
    return call(command);
  }

  static List lines_of(const std::string& name) {
    return name.ends_with(".jsonl") ? json_lines(text_of(fixture(name))) : List{json(text_of(fixture(name)))};
  }

  void expect_wrong_kinds_to_be_noticed(const std::string& name, const Words& command) {
    List lines = lines_of(name);
    const Outcome clean = call_with(lines, command);
    ASSERT_EQ(clean.code, 0) << clean.err;
    std::map<std::string, Value*> places;
    for (Value& line : lines) collect(line, "", places);
    places.erase("");
    std::size_t refusals = 0;
    for (const auto& [place, value] : places) {
      // Moving keeps the parts of the value where they are.
      Value before = std::move(*value);
      *value = before.is_text() ? Value(7) : Value("seven");
      const Outcome outcome = call_with(lines, command);
      *value = std::move(before);
      refusals += outcome.code == 2 ? 1 : 0;
      EXPECT_TRUE(outcome.code == 2 || (outcome.code == 0 && outcome.out == clean.out)) << place << outcome.err;
    }
    EXPECT_GT(refusals, places.size() / 2);
  }
};

TEST_F(Damage, AValueOfTheWrongKindInAResultIsNoticed) {
  expect_wrong_kinds_to_be_noticed("result.json", {"report"});
}

TEST_F(Damage, AValueOfTheWrongKindInAJournalIsNoticed) {
  expect_wrong_kinds_to_be_noticed("journal.jsonl", {"merge"});
}

TEST_F(Damage, AValueOfTheWrongKindInAHistoryIsNoticed) {
  expect_wrong_kinds_to_be_noticed("history.jsonl", {"history", "report"});
}

TEST_F(Damage, AValueOfTheWrongKindInABaselineIsNoticed) {
  expect_wrong_kinds_to_be_noticed("baseline.json",
                                   {"run", fixture("config.json"), "--no-timing", "--no-replay", "--baseline"});
}

TEST_F(Damage, AGateInAJournalMeetsTheRulesOfAConfig) {
  for (const auto& [gate, complaint] :
       {std::pair(R"({"type": "limit", "metric": "gridlocked", "variant": "full"})", "needs min or max"),
        {R"({"type": "limit", "metric": "gridlocked", "max": "0"})", R"(found "0"; expected a number)"},
        {R"({"type": "equivalent", "metric": "*", "variant": "nobody", "rel": 1})", "unknown variant"}}) {
    List lines = lines_of("journal.jsonl");
    lines[0].record().find("plans")->list()[0].record().find("rules")->record().set("gates", List{json(gate)});
    const Outcome outcome = call_with(lines, {"merge"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace lodbench::runner
