#include "core/support/from_chars.hpp"

#include <gtest/gtest.h>

#include <random>

namespace lodbench {
namespace {

#ifdef __GLIBCXX__

template <typename Real>
void expect_the_standard_reading(const std::string& text) {
  Real own = 7;
  Real standard = 7;
  const auto found = own_from_chars::read(text.data(), text.data() + text.size(), own);
  const auto expected = std::from_chars(text.data(), text.data() + text.size(), standard);
  EXPECT_EQ(found.ec, expected.ec) << text;
  EXPECT_EQ(found.ptr - text.data(), expected.ptr - text.data()) << text;
  EXPECT_TRUE(std::isnan(standard) ? std::isnan(own) : own == standard && std::signbit(own) == std::signbit(standard))
      << text;
}

TEST(FromChars, TheStandInReadsAsTheStandardLibraryDoes) {
  std::vector<std::string> texts{"",
                                 " 1",
                                 "0x10",
                                 "-Infinity",
                                 "infin",
                                 "NaN",
                                 "1e999",
                                 "1e-999",
                                 "0e999",
                                 "1e-40",
                                 "4.94e-324",
                                 "30 mph",
                                 "1.5.2",
                                 "-0",
                                 "1,5",
                                 "9007199254740993",
                                 "1e99999999999999999999999"};
  std::mt19937 random(1);
  while (texts.size() < 20000) {
    std::string& text = texts.emplace_back(1 + random() % 12, ' ');
    for (char& character : text) character = "00112345678999..eE-+"[random() % 20];
  }
  for (const std::string& text : texts) {
    expect_the_standard_reading<double>(text);
    expect_the_standard_reading<float>(text);
  }
}

#endif

}  // namespace
}  // namespace lodbench
