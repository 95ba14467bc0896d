// Tables as people save them.
#include "core/support/text/encoding.hpp"
#include "runners/formats/samples/sample_set.hpp"
#include "tests/helpers/product.hpp"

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

TEST(Tables, WhatWasNotReadIsSaid) {
  Problems problems;
  EXPECT_THAT(read("Title\nlabel,score\na,1\nb,2\n", problems)->notes,
              ElementsAre(HasSubstr("1 row above the header"), HasSubstr("\"label\" holds no numbers")));
}

}  // namespace
}  // namespace lodbench::runner
