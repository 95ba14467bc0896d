#include <pugixml.hpp>
#include <set>
#include <sstream>

#include "core/support/text/encoding.hpp"
#include "runners/gates/kinds.hpp"
#include "runners/report/formats.hpp"
#include "runners/workflows/output/progress_display.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using Reports = Product;

constexpr std::string_view mixed = R"({"scenario": "toy", "name": "<b>a|b,\"c\"",
  "params": {"bias": 0.1, "noise": 0, "shared_noise": 0},
  "gates": [{"type": "equivalent", "metric": "score", "rel": 0.05}, {"type": "equivalent", "metric": "score", "rel": 0.5},
            {"type": "speedup", "min": 2}]})";

TEST_F(Reports, AFailureNamesItsMetricEstimateMarginSeedsAndCommand) {
  const Outcome outcome = run(mixed);
  for (const std::string& text : {outcome.out, report("summary.md"), report("junit.xml")}) {
    EXPECT_THAT(text, HasSubstr("score of cheap against exact"));
    EXPECT_THAT(text, HasSubstr("110 against 100: +10.0% [+10.0, +10.0] at 95% confidence over 64 runs; allowed: ±5%"));
    EXPECT_THAT(text, HasSubstr("config.json --no-timing --seeds 1,2,3"));
  }
  EXPECT_THAT(outcome.out, testing::EndsWith("FAIL: 1 check passed, 1 failed, 1 skipped\n"));
}

TEST_F(Reports, EveryComparisonShowsBothTTests) {
  const Outcome outcome = run(R"({"scenario": "toy", "params": {"bias": 0.02}})");
  EXPECT_EQ(outcome.check()["t_test"]["kind"], "paired");
  EXPECT_LT(outcome.check()["t_test"]["p"].number(), 0.001);
  EXPECT_GT(outcome.check()["welch_test"]["p"].number(), 0.1);
  EXPECT_THAT(outcome.out, HasSubstr("<.001 / 0."));
  EXPECT_THAT(outcome.out, HasSubstr("under 4.6% of runs could hide from 64 clean runs"));
}

TEST_F(Reports, JunitIsWellFormedWithUniqueNamesAndTrueCounts) {
  run(mixed);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(report("junit.xml").c_str()));
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_STREQ(suite.attribute("name").value(), "<b>a|b,\"c\"");
  std::set<std::string> names;
  for (const pugi::xml_node& test : suite.children("testcase")) names.insert(test.attribute("name").value());
  EXPECT_EQ(names.size(), 3);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_EQ(suite.attribute("skipped").as_int(), 1);
}

TEST_F(Reports, NamesStayTextInMarkdownAndCsv) {
  run(mixed);
  EXPECT_THAT(report("summary.md"), HasSubstr(R"(## \<b>a\|b,"c")"));
  EXPECT_THAT(report("samples.csv"), HasSubstr(R"("<b>a|b,""c""",exact,1,score,100)"));
}

TEST(Console, ColourIsOnlyForThoseWhoAskForIt) {
  const Result result{.experiments = {{.samples = {.variants = {{.name = "a"}}},
                                       .checks = {{.gate = {&equivalent_gate()}, .verdict = Verdict::fail}}}}};
  EXPECT_THAT(to_console(result, true), HasSubstr("\x1b[1;31mFAIL"));
  EXPECT_THAT(to_console(result, false), Not(HasSubstr("\x1b")));
}

std::string progress_text(Terminal terminal, const std::string& stage) {
  std::ostringstream out;
  double now_s = 0;
  ProgressDisplay display(out, terminal, [&now_s] { return now_s; });
  display.begin(stage, 8);
  for (int i = 0; i < 4; ++i) {
    now_s += 10;
    display.advance(1);
  }
  display.end();
  return out.str();
}

TEST(Progress, ALogGetsAFewPlainLines) {
  EXPECT_EQ(progress_text({}, "city"), "city\ncity: 25%, 60 s left\ncity: 50%, 40 s left\n");
}

TEST(Progress, ATerminalGetsABarThatFitsAndIsErased) {
  EXPECT_THAT(progress_text({.interactive = true}, "city"),
              testing::EndsWith("city [###############               ]  50% 40 s left\r\x1b[K"));
  for (const std::string& line :
       split(progress_text({.interactive = true, .columns = 40}, std::string(90, 'x')), '\r')) {
    EXPECT_LT(display_width(line), 40 + 3);
  }
}

}  // namespace
}  // namespace lodbench::runner
