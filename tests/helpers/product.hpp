// Drives the command line in this process, on files in a folder that lasts for one test.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "core/support/text/words.hpp"
#include "lodbench/scenario.hpp"

namespace lodbench::runner {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::filesystem::path source_dir();
/// A file or folder of the reference data, which may be absent.
std::filesystem::path reference_path(const std::string& relative);
#define SKIP_WITHOUT_REFERENCE() \
  if (!std::filesystem::exists(::lodbench::runner::reference_path(""))) GTEST_SKIP() << "no reference data"

std::string text_of(const std::filesystem::path& path);
/// Throws if the text is not clean JSON.
Value json(std::string_view text);
List json_lines(const std::string& text);
std::vector<double> numbers(const Value& list);

struct Outcome {
  int code = -1;
  std::string out;
  std::string err;
  /// result.json, for commands that write one.
  Value result;

  [[nodiscard]] const Value& experiment(std::size_t index = 0) const { return result["experiments"].list().at(index); }
  [[nodiscard]] const Value& check(std::size_t index = 0) const { return experiment()["checks"].list().at(index); }
  [[nodiscard]] std::vector<double> samples(std::string_view variant, std::string_view metric,
                                            std::size_t index = 0) const;
};

class Product : public testing::Test {
 public:
  Product(const Product&) = delete;
  Product& operator=(const Product&) = delete;

 protected:
  Product();
  ~Product() override;

  [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
  /// Returns its path.
  std::string write(const std::string& name, std::string_view content);
  /// One of the files that the last command wrote.
  [[nodiscard]] std::string report(const std::string& name) const { return text_of(folder_ / "out" / name); }

  /// The scenarios are the built-in ones and `toy`. Commands with reports get an --out unless they have one.
  Outcome call(Words arguments);
  /// Writes the config to config.json, and runs it without timing.
  Outcome run(std::string_view config, const Words& flags = {});
  Outcome run_timed(std::string_view config, const Words& flags = {});

 private:
  std::filesystem::path folder_;
};

}  // namespace lodbench::runner

namespace lodbench {

std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace lodbench
