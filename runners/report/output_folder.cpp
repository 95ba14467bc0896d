#include "runners/report/output_folder.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "runners/json/json.hpp"
#include "runners/platform/system.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/logs.hpp"
#include "runners/results/result_json.hpp"

namespace lodbench::runner {
namespace {

constexpr std::array report_names{"result.json", "samples.csv", "summary.md", "junit.xml"};

bool holds_a_result(const std::filesystem::path& folder) {
  std::string start(200, '\0');
  std::ifstream(folder / "result.json").read(start.data(), static_cast<std::streamsize>(start.size()));
  return start.find(result_format) != std::string::npos;
}

}  // namespace

void prepare_output_folder(const std::filesystem::path& folder, Problems& problems) {
  std::error_code error;
  for (const char* name : report_names) {
    if (std::filesystem::exists(folder / name, error) && !holds_a_result(folder)) {
      problems.add({(folder / name).string(), "",
                    "this would be replaced, but the folder holds no lodbench result; choose another --out"});
      return;
    }
  }
  try {
    std::filesystem::create_directories(folder, error);
    if (error) throw std::runtime_error(error.message());
    replace_file(folder / ".lodbench-probe", "");
    std::filesystem::remove(folder / ".lodbench-probe", error);
  } catch (const std::runtime_error& refusal) {
    problems.add({folder.string(), "", fmt::format("cannot write there ({}); choose another --out", refusal.what())});
  }
}

void write_reports(const std::filesystem::path& folder, Result& result, bool inconclusive_passes, Problems& problems) {
  const auto write = [&](const char* name, const std::string& content) {
    try {
      replace_file(folder / name, content);
    } catch (const std::runtime_error& error) {
      problems.add({(folder / name).string(), "", fmt::format("could not be written ({})", error.what())});
    }
  };
  keep_logs(folder, result, problems);
  write(report_names[0], to_json_text(result_to_record(result)));
  write(report_names[1], to_samples_csv(result));
  write(report_names[2], to_markdown(result));
  write(report_names[3], to_junit(result, inconclusive_passes));
}

}  // namespace lodbench::runner
