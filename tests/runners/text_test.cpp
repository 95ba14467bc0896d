#include <cmath>

#include "core/support/text/csv_rows.hpp"
#include "core/support/text/encoding.hpp"
#include "core/support/text/numbers.hpp"
#include "runners/formats/json/json.hpp"
#include "tests/helpers/product.hpp"

namespace lodbench::runner {
namespace {

using namespace std::string_literals;

TEST(Text, EveryUsualEncodingBecomesUtf8) {
  const std::string expected = "a\u00e9\U0001F697";
  EXPECT_EQ(to_utf8("\xef\xbb\xbf" + expected), expected);
  EXPECT_EQ(to_utf8("\xff\xfe\x61\0\xe9\0\x3d\xd8\x97\xde"s), expected);
  EXPECT_EQ(to_utf8("\0\x61\0\xe9\xd8\x3d\xde\x97"s), expected);
  EXPECT_EQ(to_utf8("a\xe9\x80"), "a\u00e9\u20ac");
}

TEST(Text, WhatAnEncodingDoesNotDefineIsReplacedAndTheRestIsKept) {
  EXPECT_EQ(to_utf8("a\x81z\xe9"), "a\ufffdz\u00e9");
  EXPECT_EQ(to_utf8("\xff\xfe\x61\0\x3d\xd8z\0\x3d\xd8!"s), "a\ufffdz\ufffd");
  EXPECT_EQ(to_utf8(std::string(9000, '\x80')).size(), 9000 * "\u20ac"s.size());
}

TEST(Text, WideCharactersTakeTwoColumnsAndCombiningOnesNone) {
  EXPECT_EQ(display_width("\u6771\u4eac"), 4);
  EXPECT_EQ(display_width("e\u0301\u00b5s"), 3);
}

TEST(Text, AQuoteOutOfPlaceNeverJoinsTwoRows) {
  std::vector<Words> rows;
  std::vector<std::size_t> numbers;
  each_csv_row("\"big\" map,1\r\n\r\n5\" disk, \"a,\"\"b\"\"\r\nc\" \n# it's \"open,\"\r\"x\"y", ',',
               [&](const CsvRow& row) {
                 rows.push_back(row.cells);
                 numbers.push_back(row.number);
                 return true;
               });
  EXPECT_THAT(rows, ElementsAre(Words{"big map", "1"}, Words{"5\" disk", "a,\"b\"\r\nc"}, Words{"# it's \"open", "\""},
                                Words{"xy"}));
  EXPECT_THAT(numbers, ElementsAre(1, 3, 4, 5));
}

TEST(Text, ControlCharactersAndBrokenBytesAreNotPrinted) {
  EXPECT_EQ(printable("a\x1b[2J\xff\n"), "a\ufffd[2J\ufffd ");
}

TEST(Text, JsonReadsBackWhatItWrites) {
  const Value value = Record{{"text", "q\"\\\n\t\u00e9 NaN, ]"},
                             {"numbers", List{0.1, -3, 1e300, 9007199254740991.0, 1e-7}},
                             {"nested", List{Record{{"long", std::string(200, 'x')}, {"no", false}}, List(), Value()}}};
  EXPECT_EQ(json(to_json_text(value)), value);
  EXPECT_EQ(json(to_json_line(value)), value);
  EXPECT_EQ(to_json_line(List{std::nan(""), 1e15, "\xff"}), "[null, 1000000000000000, \"\ufffd\"]");
}

TEST(Text, JsonMayHaveCommentsTrailingCommasAndBareNaN) {
  const Value value = json("/* a, ] */ {\"a\": [null, NaN, -Infinity, // \" null\n ], }");
  ASSERT_EQ(value["a"].list().size(), 3);
  EXPECT_TRUE(value["a"].list()[0].is_null());
  EXPECT_TRUE(std::isnan(value["a"].list()[1].number()));
  EXPECT_EQ(value["a"].list()[2], -INFINITY);
}

TEST(Text, NumbersAreRoundedForPeopleAndParsedStrictly) {
  EXPECT_EQ(rounded_text(12800.4), "12800");
  EXPECT_EQ(rounded_text(999.7, 3), "1000");
  EXPECT_EQ(rounded_text(0.012345), "0.01235");
  EXPECT_EQ(duration_text(0.00125), "1.25 ms");
  EXPECT_EQ(parse_number("010"), 10);
  EXPECT_FALSE(parse_number("1,5"));
  EXPECT_FALSE(parse_number(""));
}

TEST(Text, CommandsAndFileNamesAreQuoted) {
  EXPECT_EQ(shell_line({"run", "my city.json", "it's", "a=[1]", ""}), R"(run 'my city.json' 'it'\''s' 'a=[1]' '')");
  EXPECT_EQ(file_name_for("../a b"), "_.._a_b");
}

}  // namespace
}  // namespace lodbench::runner
