// Tables as people save them.
#include <fmt/format.h>

#include <set>

#include "core/support/text/encoding.hpp"
#include "core/support/text/table.hpp"
#include "runners/formats/samples/sample_set.hpp"
#include "tests/helpers/product.hpp"
#include "tests/helpers/samples.hpp"

namespace lodbench::runner {
namespace {

std::optional<SampleSet> read(const std::string& bytes, Problems& problems) {
  return read_samples(to_utf8(bytes), {"t.csv", {}, problems});
}

Group group_of(const std::string& bytes) {
  Problems problems;
  const std::optional<SampleSet> set = read(bytes, problems);
  if (!set) throw std::runtime_error(problems.listed()[0].text() + " in " + bytes);
  return set->groups.at(0);
}

std::string utf16(std::string_view ascii) {
  std::string wide = "\xff\xfe";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

TEST(Tables, EveryUsualFormGivesTheCleanResult) {
  const std::string clean = "seed,score,cost\n1,1234.5,0.25\n2,-7,3\n";
  for (const std::string& form : Words{
           clean,
           "\xef\xbb\xbf" + clean,
           utf16(clean),
           "seed,score,cost\r\n1,1234.5,0.25\r\n2,-7,3",
           "seed,score,cost\r1,1234.5,0.25\r2,-7,3\r",
           "seed;score;cost\n1;1234,5;0,25\n2;-7;3\n",
           "seed;score;cost\n1;1.234,5;0,25\n2;-7;3\n",
           "seed;score;cost\n1;1234.5;0.25\n2;-7;3\n",
           "sep=;\nseed;score;cost\n1;1\u00a0234,5;2,5E-01\n2;\u22127;3\n",
           "seed\tscore\tcost\n1\t1234,5\t0,25\n2\t-7\t3\n",
           "\"seed\",\"score\",\"cost\"\n\"1\",\"1,234.5\",\"0.25\"\n\"2\",\"-7\",\"3\"\n",
           "seed,score,cost\n1,\"1234,5\",\"0,25\"\n2,-7,3\n",
           "Results of March\n" + clean,
           "Results of March,,\nExported,2026,\n,,\n" + clean,
           "Results, of March, again\n\n" + clean,
           "# made by my simulator, with, commas\n" + clean,
           "\n\nseed,score,cost\n\n1,1234.5,0.25\n,,\n2,-7,3\n\n",
           "Seed , SCORE , Cost\n 1 , 1234.5 , 25% \n 2.0 , -7 , +3 \n",
           "seed,score,cost,\n1,1234.5,0.25,\n2,-7,3,\n",
           ",seed,note,score,cost\n0,1,\"a, \"\"b\"\"\nc\",1234.5,0.25\n1,2,2026-01-31,-7,3\n",
           "metric,value,seed\nscore,-7,2\ncost,0.25,1\nscore,1234.5,1\ncost,3,2\n",
           ("{\"seed\": 1, \"score\": 1234.5, \"cost\": 0.25, \"tag\": \"a\"}\r\n\n"
            "{\"cost\": 3, \"score\": \"-7\", \"seed\": 2}"),
           "{\"seed\": 1, \"score\": 1234.5, \"cost\": 0.25}\r{\"seed\": 2, \"score\": -7, \"cost\": 3}\r",
           R"([{"seed": 1, "score": 1234.5, "cost": 0.25}, {"seed": 2, "score": -7, "cost": 3}])",
           R"({"seed": [1, 2], "score": [1234.5, -7], "cost": [0.25, 3]})",
       }) {
    SCOPED_TRACE(form);
    const Group group = group_of(form);
    EXPECT_THAT(group.seeds, ElementsAre(1, 2));
    ASSERT_THAT(names_of(group.columns), ElementsAre("score", "cost"));
    EXPECT_THAT(group.columns[0].values, ElementsAre(1234.5, -7));
    EXPECT_THAT(group.columns[1].values, ElementsAre(0.25, 3));
  }
}

TEST(Tables, OneColumnMayHaveDecimalCommasOrATitle) {
  EXPECT_THAT(group_of("score\n1,5\n2\n2,25\n").columns[0].values, ElementsAre(1.5, 2, 2.25));
  EXPECT_THAT(group_of("My runs\n\nscore\n1.5\n2\n").columns[0].values, ElementsAre(1.5, 2));
}

TEST(Tables, TimesWithUnitsBecomeSeconds) {
  EXPECT_THAT(group_of("t\n999 µs\n1.001 ms\n2s\n").columns[0].values,
              ElementsAre(999e-6, testing::DoubleEq(1.001e-3), 2));
  const Column column = group_of("Latency (ms)\n250\n500\n").columns[0];
  EXPECT_EQ(column.name, "latency");
  EXPECT_THAT(column.values, ElementsAre(250, 500));
  EXPECT_THAT(group_of("t (ms)\n250\n2 s\n").columns[0].values, ElementsAre(250, 2000));
}

TEST(Tables, AHeadingMayStartWithADigit) {
  EXPECT_THAT(names_of(group_of("seed,95th,50%\n1,2,3\n2,3,4\n").columns), ElementsAre("95th", "50%"));
}

TEST(Tables, TheLongFormKeepsApartWhatAnyOtherColumnTellsApart) {
  Problems problems;
  EXPECT_THAT(names_of(read("town,run,metric,value\nA,1,m,1\nB,1,m,9\nA,2,m,2\n", problems)->groups),
              ElementsAre("A", "B"));
}

TEST(Tables, WhatIsWrongOrAmbiguousIsNamedAndNoRowIsDropped) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"seed,score\n1,2\n\n2,oops\n", R"(row 4, column "score": "oops" is not a finite number)"},
      {"seed,score\n1,2\n2,\n", R"(row 3, column "score": it is empty)"},
      {"seed,score\n1,2\n2\n3,4\n", R"(row 3, column "score": it is empty)"},
      {"seed,score\n1,2\n2,NaN\n", R"(row 3, column "score": "NaN" is not a finite number)"},
      {"score\nn/a\n1\n2\n", R"(row 2, column "score": "n/a" is not a finite number)"},
      {"a,b\nn/a,n/a\n1,2\n3,4\n", R"(row 2, column "a": "n/a")"},
      {"seed,score\n1,2\nseed,score\n2,3\n", R"(row 3, column "seed": "seed" is not a seed)"},
      {"seed,score\n1,2\n2,3,5\n3,4\n", "row 3: it has 3 cells, but the header has 2"},
      {"seed,score\n1,\"2\n2,3\n", "row 2: a quote opens here and never closes"},
      {"seed,score\n1,2\n1,3\n", "seed 1 appears twice"},
      {"score,Score\n1,2\n", R"(row 1: two columns are called "score")"},
      {"x,y\n100,200\nx,y,note\n1,2,a\n1,2,b\n", "row 2: this is data, but the header seems to be row 3"},
      {"x,y\n\nNA,ERR\n1,2\n1,2\n", R"(row 3, column "x": "NA")"},
      {"x,y\n1,NA\n2,NA\n", R"(row 2, column "y": "NA")"},
      {"1,2\n3,4\n", "there is no header"},
      {"seed,score\n1,\"1,234\"\n2,\"2,345\"\n", R"("1,234" may have a decimal mark or a thousands separator)"},
      {"seed;score\n1;1.234\n2;2.345\n", R"("1.234" may have a decimal mark or a thousands separator)"},
      {"seed;score\n1;1,5\n2;2.5\n", R"("1,5" has a decimal comma, but "2.5")"},
      {"mass\n1 kg\n2 lb\n", R"(row 3, column "mass": "2 lb" cannot be converted)"},
      {"run,score\na,1\nb,2\nTotal,3\n", "row 4, column \"run\": this row sums up the others"},
      {"metric,value,seed\na,1,1\na,2,2\nb,1,1\n", "do not have the same runs, such as seed 2"},
      {"seed,score\n", "it holds no numbers"},
      {"{\"a\": 1}\n{\"b\": 2}\n", R"(there is no number for "b")"},
      {"{\"a\": 1}\n{\"a\": 2\n", "line 2: not valid JSON"},
      {std::string("PK\3\4\0\0", 6), "it holds binary data"},
  };
  for (const auto& [text, message] : cases) {
    Problems problems;
    ASSERT_FALSE(read(text, problems)) << text;
    EXPECT_THAT(problems.listed()[0].text(), HasSubstr(message));
  }
}

TEST(Tables, AnotherSeparatorWithinTextDoesNotSplitTheTable) {
  for (const char separator : {',', ';', '|', '\t'}) {
    for (const std::string cell :
         {"lod=2;shadows=1", "\"rain; 3 lanes\"", "map|7", "\"a|2|b\"", "\"a\t2\"", "x;2;y", "\"a, b\""}) {
      if (cell[0] != '"' && cell.find(separator) != std::string::npos) continue;
      for (const char* form : {"seed{0}note{0}score\n1{0}{1}{0}2.5\n2{0}{1}{0}3\n",
                               "seed{0}score{0}note\n1{0}2.5{0}plain\n2{0}3{0}{1}\n"}) {
        const std::string text = fmt::format(fmt::runtime(form), separator, cell);
        const Group group = group_of(text);
        ASSERT_THAT(names_of(group.columns), ElementsAre("score")) << text;
        EXPECT_THAT(group.columns[0].values, ElementsAre(2.5, 3)) << text;
      }
    }
  }
}

TEST(Tables, ListsWithSemicolonsDoNotSplitATableOfWords) {
  Problems problems;
  const std::optional<CsvTable> table =
      read_table("group,uses\nauto,car;truck\nall,auto;bike\nslow,walk;bike\n", "t", problems);
  ASSERT_TRUE(table);
  EXPECT_THAT(table->header, ElementsAre("group", "uses"));
  EXPECT_EQ(table->at(0, 1), "car;truck");
}

TEST(Tables, CommasInATitleAndAHeadingDoNotHideTheSemicolons) {
  const Group group = group_of("Results, March\nseed;time, total\n1;2,5\n2;3,5\n");
  EXPECT_THAT(group.columns.at(0).values, ElementsAre(2.5, 3.5));
}

TEST(Tables, RunsOfDifferentThingsAreKeptApart) {
  for (const char* text : {
           "benchmark,time\nstep,1\ndraw,8\nstep,2\ndraw,9\n",
           "what,time\nstep,1\ndraw,8\nstep,2\ndraw,9\n",
           "seed,what,host,time\n1,step,a,1\n1,draw,a,8\n2,step,a,2\n2,draw,a,9\n",
           "seed,variant,weather,time\n1,step,dry,1\n2,step,wet,2\n3,draw,dry,8\n4,draw,wet,9\n",
           "name,time,hits\nstep,1,\nstep,2,\ndraw,8,5\ndraw,9,5\n",
           R"([{"name": "step", "time": 1}, {"name": "draw", "time": 8, "hits": 5}, {"name": "step", "time": 2},
               {"name": "draw", "time": 9, "hits": 5}])",
       }) {
    const SampleSet set = samples_in(text);
    ASSERT_THAT(names_of(set.groups), ElementsAre("step", "draw")) << text;
    EXPECT_THAT(set.groups[0].columns.at(0).values, ElementsAre(1, 2));
    EXPECT_THAT(set.groups[1].columns.at(0).values, ElementsAre(8, 9));
  }
  EXPECT_THAT(names_of(samples_in("benchmark,time\n2d,1\nflat,2\n").groups), ElementsAre("2d", "flat"));
}

TEST(Tables, TextThatOnlyDescribesRunsLeavesThemTogether) {
  for (const char* text : {
           "log,time\na.txt,1\nb.txt,2\nc.txt,3\nd.txt,4\n",
           "name,time\nrun 1,1\nrun 2,2\nrun 3,3\nrun 4,4\n",
           "variant,time\nfull,1\nfull,2\nfull,3\nfull,4\n",
           "day,time\n2026-01-30,1\n2026-01-30,2\n2026-01-31,3\n2026-01-31,4\n",
           "remark,time\n,1\n,2\nnoisy,3\nnoisy,4\n",
           "seed,weather,name,time\n1,dry,a,1\n2,dry,b,2\n3,wet,c,3\n4,wet,d,4\n",
       }) {
    const SampleSet set = samples_in(text);
    ASSERT_THAT(names_of(set.groups), ElementsAre("")) << text;
    EXPECT_THAT(set.groups[0].columns.at(0).values, ElementsAre(1, 2, 3, 4));
  }
}

TEST(Tables, AColumnOfUnitsConvertsItsMetricToTheFirstRowsUnit) {
  for (const char* text : {
           "latency,unit\n250,ms\n2,s\n",
           "Units,run,latency\nmilliseconds,1,250\nSeconds,2,2\n",
           "latency,unit,errors\n250,ms,0\n2,s,1\n",
           "latency,errors,latency_unit\n250,0,ms\n2,1,s\n",
           "metric,value,unit\nlatency,250,ms\nsize,1,MB\nlatency,2,s\nsize,2,MB\n",
           "{\"latency\": 250, \"unit\": \"ms\"}\n{\"latency\": 2, \"unit\": \"s\"}\n",
       }) {
    SCOPED_TRACE(text);
    const Group group = group_of(text);
    for (const Column& column : group.columns) EXPECT_EQ(column.unit == "ms", column.name == "latency");
    EXPECT_THAT(find_named(group.columns, "latency")->values, ElementsAre(250, 2000));
  }
  EXPECT_THAT(group_of("cost,unit\n250,ms/op\n2,s/op\n").columns[0].values, ElementsAre(250, 2000));
  EXPECT_THAT(problem_in("size,unit\n1,MB\n2,GB\n"), HasSubstr(R"(row 3: "size" is in "GB")"));
  EXPECT_THAT(problem_in("a,b,unit\n1,1,ms\n2,2,s\n"), HasSubstr(R"(may or may not be meant for "a")"));
}

TEST(Tables, AFaultInAMetricThatIsNotNeededOnlyLeavesThatMetricOut) {
  for (const char* text : {
           "seed,trip,crash\n1,2.5,NA\n2,3,40\n",
           "seed,trip,crash\n1,2.5,\n2,3,40\n",
           "seed,metric,value\n2,crash,40\n1,trip,2.5\n2,trip,3\n",
           "{\"trip\": 2.5}\n{\"trip\": 3, \"crash\": 40}\n",
           "{\"trip\": 2.5, \"crash\": 40}\n{\"trip\": 3}\n",
       }) {
    const SampleSet set = samples_in(text, std::set<std::string>{"trip"});
    ASSERT_THAT(names_of(set.groups.at(0).columns), ElementsAre("trip")) << text;
    EXPECT_THAT(set.groups[0].columns[0].values, ElementsAre(2.5, 3));
    EXPECT_THAT(set.notes, ElementsAre(HasSubstr("\"crash\", which no gate names, was left out")));
    EXPECT_THAT(problem_in(text, std::set<std::string>{"trip", "crash"}), HasSubstr("crash"));
  }
}

TEST(Tables, AVersionThatIsNotNeededDoesNotDecideTheDecimalMark) {
  for (const char* text : {"version;score\n1.2;100,25\n1.2;101,5\n", "version;score\n1.2;100,250\n1.2;101,500\n",
                           "metric;value\nscore;100,25\nversion;1.2\nscore;101,5\nversion;1.2\n"}) {
    const SampleSet set = samples_in(text, std::set<std::string>{"score"});
    EXPECT_THAT(find_named(set.groups.at(0).columns, "score")->values, ElementsAre(100.25, 101.5)) << text;
  }
}

TEST(Tables, AProgramsTimesBecomeSecondsAndItsRowsStayOneForEachSeed) {
  Problems problems;
  const std::optional<SampleSet> set =
      read_samples("model,wait,unit\na,250,ms\na,2,s\nb,3,s\nb,4,s\n", {"t.csv", {}, problems, true});
  ASSERT_TRUE(set);
  EXPECT_THAT(set->groups.at(0).columns.at(0).values, ElementsAre(0.25, 2, 3, 4));
}

TEST(Tables, WhatWasNotReadIsSaid) {
  Problems problems;
  EXPECT_THAT(read("Title\nlabel,score\na,1\nb,2\n", problems)->notes,
              ElementsAre(HasSubstr("1 row above the header"), HasSubstr("\"label\" holds no numbers")));
}

}  // namespace
}  // namespace lodbench::runner
