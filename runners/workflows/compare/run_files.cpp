#include "runners/workflows/compare/run_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "runners/formats/records/read_records.hpp"
#include "runners/formats/stored/journal_json.hpp"

namespace lodbench::runner {
namespace {

/// Any text could pass for a table of one column, so in a folder a plain table must also be named like one.
bool is_named_like_a_table(const std::filesystem::path& file) {
  const std::filesystem::path name = lower_case(file.filename().string());
  const std::string ending = (name.extension() == ".gz" ? name.stem() : name).extension().string();
  return ending == ".csv" || ending == ".tsv" || ending == ".jsonl" || ending == ".ndjson";
}

RecordsKind kind_in_folder(const std::filesystem::directory_entry& entry, Problems& problems) {
  std::error_code error;
  if (!entry.is_regular_file(error)) return RecordsKind::unknown;
  const RecordsKind kind = kind_of_records(entry.path().string());
  if (!is_named_like_a_table(entry.path())) return kind == RecordsKind::plain ? RecordsKind::unknown : kind;
  // Skipping the capture of a run that crashed would flatter its side.
  if (kind == RecordsKind::unknown)
    problems.add({entry.path().string(), "",
                  "it is named like a table, but is empty or damaged; record that run again, or remove the file"});
  return kind;
}

}  // namespace

bool holds_records(const std::string& path) {
  std::error_code error;
  const std::filesystem::path folder = path;
  if (std::filesystem::is_directory(folder, error))
    return !std::filesystem::exists(folder / "result.json", error) &&
           !std::filesystem::exists(folder / journal_name, error);
  // A pipe can be read only once.
  return std::filesystem::is_regular_file(path, error) && kind_of_records(path) >= RecordsKind::tool;
}

Words run_files(const std::string& path, bool takes_plain_tables, Words& notes, Problems& problems) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return {path};
  std::map<std::string, RecordsKind> kinds;
  RecordsKind best = RecordsKind::unknown;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    const RecordsKind kind = kind_in_folder(entry, problems);
    kinds[entry.path().string()] = kind;
    best = std::max(best, kind);
  }
  if (best == RecordsKind::unknown || (best == RecordsKind::plain && !takes_plain_tables)) {
    problems.add({path, "",
                  best == RecordsKind::plain
                      ? "this folder holds no capture and no result; if each of its tables is the rows of one run, "
                        "pass --records"
                      : "this folder holds no capture, no table and no result; give one with a file for each run"});
    return {};
  }
  Words files;
  Words skipped;
  for (const auto& [file, kind] : kinds) {
    if (kind == best) {
      files.push_back(file);
    } else {
      skipped.push_back(std::filesystem::path(file).filename().string());
    }
  }
  if (!skipped.empty()) {
    notes.push_back(fmt::format("Note: {}: skipped {}, which {} no {}.", path, shortened(joined(skipped, ", "), 300),
                                skipped.size() == 1 ? "is" : "are",
                                best == RecordsKind::capture ? "capture" : "table of records"));
  }
  return files;
}

}  // namespace lodbench::runner
