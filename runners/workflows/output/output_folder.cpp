#include "runners/workflows/output/output_folder.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>

#include "core/support/hash.hpp"
#include "runners/formats/json/json.hpp"
#include "runners/formats/stored/journal_json.hpp"
#include "runners/formats/stored/result_json.hpp"
#include "runners/platform/append_file.hpp"
#include "runners/platform/system.hpp"
#include "runners/report/formats.hpp"
#include "runners/report/page/run_page.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t step_summary_bytes = 1'000'000;

std::string start_of(const fs::path& file) {
  std::string start(200, '\0');
  std::error_code error;
  if (fs::is_regular_file(file, error))
    std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start;
}

/// Without a result or a journal, reports in the folder were put there by someone else, whoever wrote them.
bool holds_a_run(const fs::path& folder) {
  std::error_code error;
  return fs::exists(folder / "result.json", error) || fs::exists(folder / journal_name, error);
}

void write(const fs::path& file, const std::string& content, Problems& problems, bool is_precious = false) {
  try {
    replace_file(file, content, is_precious);
  } catch (const std::runtime_error& error) {
    problems.add({file.string(), "", fmt::format("could not be written ({})", error.what())});
  }
}

}  // namespace

bool may_replace(const fs::path& file) {
  std::error_code error;
  const std::string start = start_of(file);
  return !fs::exists(file, error) || start.find("\"lodbench-") != std::string::npos;
}

void prepare_output_folder(const fs::path& folder, Problems& problems) {
  using Signature = std::pair<std::string_view, std::string_view>;
  constexpr std::array signatures{Signature{"result.json", result_format},
                                  Signature{journal_name, journal_format},
                                  Signature{"samples.csv", "experiment,variant,seed,metric,value"},
                                  Signature{"summary.md", "# lodbench: "},
                                  Signature{"junit.xml", "name=\"lodbench\""},
                                  Signature{"report.html", "\"lodbench-page\""}};
  std::error_code error;
  for (const auto& [name, signature] : signatures) {
    const bool is_own = holds_a_run(folder) && (start_of(folder / name).find(signature) != std::string::npos ||
                                                fs::file_size(folder / name, error) == 0);
    // A folder of that name is in no danger, and the report that it is in the way of will say so.
    if (!is_own && fs::exists(folder / name, error) && !fs::is_directory(folder / name, error)) {
      problems.add({(folder / name).string(), "",
                    "this would be replaced, but lodbench did not write it; choose another --out"});
      return;
    }
  }
  try {
    fs::create_directories(folder, error);
    if (error) throw std::runtime_error(error.message());
    check_writable(folder);
  } catch (const std::runtime_error& refusal) {
    problems.add({folder.string(), "", fmt::format("cannot write there ({}); choose another --out", refusal.what())});
  }
}

void write_result(const fs::path& folder, const Result& result, Problems& problems) {
  write(folder / "result.json", to_json_text(result_to_record(result)), problems, true);
}

void write_reports(const fs::path& folder, const Result& result, Inconclusive inconclusive, Problems& problems) {
  // If the disk had no room for the result, reports without it would make the next run refuse the folder.
  if (!holds_a_run(folder)) return;
  write(folder / "samples.csv", to_samples_csv(result), problems);
  write(folder / "summary.md", to_markdown(result), problems);
  write(folder / "junit.xml", to_junit(result, inconclusive), problems);
  const Page page = run_page(result);
  write(folder / "report.html", page.html, problems);
  write_charts(folder / "charts", page.charts, problems);
}

void write_charts(const fs::path& folder, const std::vector<SavedChart>& charts, Problems& problems) {
  std::error_code error;
  // A chart says what it was saved as, so that a copy under another name is left alone.
  const auto mark_of = [](const fs::path& file) {
    return fmt::format("<!-- lodbench-chart {:016x} -->\n", Hash().add_bytes(file.filename().string()).value());
  };
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (start_of(entry.path()).starts_with(mark_of(entry.path()))) fs::remove(entry.path(), error);
  }
  if (!charts.empty()) fs::create_directories(folder, error);
  for (const auto& [name, svg] : charts) {
    fs::path file = folder / name;
    for (int copy = 2; fs::exists(file, error); ++copy) file = folder / fmt::format("{}+{}", copy, name);
    write(file, mark_of(file) + svg, problems);
  }
}

void add_to_step_summary(const Result& result, Problems& problems) {
  const std::string file = environment("GITHUB_STEP_SUMMARY");
  if (file.empty()) return;
  try {
    AppendFile summary(file, AppendFile::Wait::yes);
    std::error_code error;
    const std::size_t room = step_summary_bytes - std::min<std::size_t>(fs::file_size(file, error), step_summary_bytes);
    std::string text = to_markdown(result);
    // GitHub drops the whole summary if it is too long.
    if (text.size() > room) text = text.substr(0, text.rfind('\n', room) + 1) + "\n\nThe rest is in summary.md.\n";
    if (room > 0) summary.append(text + '\n');
  } catch (const std::runtime_error& error) {
    problems.add({file, "", fmt::format("GITHUB_STEP_SUMMARY could not be written ({})", error.what())});
  }
}

}  // namespace lodbench::runner
