#include "tests/helpers/product.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/support/text/file.hpp"
#include "runners/cli/command_line.hpp"
#include "runners/formats/json/json.hpp"
#include "scenarios/built_in.hpp"
#include "tests/helpers/toy_scenario.hpp"

namespace lodbench::runner {

std::filesystem::path source_dir() {
  return LODBENCH_SOURCE_DIR;
}

std::filesystem::path reference_path(const std::string& relative) {
  return std::filesystem::path(LODBENCH_REFERENCE_DIR) / relative;
}

std::string text_of(const std::filesystem::path& path) {
  return read_file(path);
}

Value json(std::string_view text) {
  Problems problems;
  const std::optional<Value> value = parse_json(text, "test", problems);
  if (!problems.empty()) throw std::runtime_error(problems.listed()[0].text());
  return *value;
}

List json_lines(const std::string& text) {
  List values;
  for (const std::string& line : split(trimmed(text), '\n')) values.push_back(json(line));
  return values;
}

std::vector<double> numbers(const Value& list) {
  std::vector<double> values;
  for (const Value& item : list.list()) values.push_back(item.number());
  return values;
}

std::vector<double> Outcome::samples(std::string_view variant, std::string_view metric, std::size_t index) const {
  for (const Value& candidate : experiment(index)["variants"].list()) {
    if (candidate["name"].text() == variant) return numbers(candidate["metrics"][metric]);
  }
  throw std::runtime_error("no such variant");
}

Product::Product() {
  std::string pattern = (std::filesystem::temp_directory_path() / "lodbench-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  folder_ = std::filesystem::canonical(pattern);
}

Product::~Product() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Product::write(const std::string& name, std::string_view content) {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << content;
  return path(name);
}

Outcome Product::call(Words arguments) {
  const bool has_reports =
      !arguments.empty() && (arguments[0] == "run" || arguments[0] == "compare" || arguments[0] == "tune");
  if (has_reports && std::ranges::find(arguments, "--out") == arguments.end()) {
    std::filesystem::remove_all(folder_ / "out");
    arguments.insert(arguments.end(), {"--out", path("out")});
  }
  arguments.insert(arguments.begin(), "lodbench");
  Scenarios scenarios = built_in_scenarios();
  scenarios.push_back(toy_scenario());

  std::ostringstream out;
  std::ostringstream err;
  const ExitCode code = run_command_line(arguments, scenarios, {out, err, {}, {}});
  Outcome outcome{.code = static_cast<int>(code), .out = out.str(), .err = err.str()};
  if (has_reports && code != ExitCode::bad_input && std::filesystem::exists(folder_ / "out" / "result.json"))
    outcome.result = json(report("result.json"));
  return outcome;
}

Outcome Product::run_timed(std::string_view config, const Words& flags) {
  Words arguments{"run", write("config.json", config)};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return call(arguments);
}

Outcome Product::run(std::string_view config, const Words& flags) {
  Words untimed = flags;
  untimed.emplace_back("--no-timing");
  return run_timed(config, untimed);
}

}  // namespace lodbench::runner

std::ostream& lodbench::operator<<(std::ostream& out, const Value& value) {
  return out << runner::to_json_line(value);
}
