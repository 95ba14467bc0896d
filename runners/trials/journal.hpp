// A run's finished trials, a JSON line each, so that it can be resumed. A shard's whole output is its journal.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "runners/platform/append_file.hpp"
#include "runners/workflows/run/run_plan.hpp"

namespace lodbench::runner {

inline constexpr std::string_view journal_format = "lodbench-journal";
inline constexpr int journal_format_version = 1;
inline constexpr std::string_view journal_name = "journal.jsonl";

inline constexpr std::size_t largest_journal_bytes = std::size_t{1} << 32U;

/// Places in the run, in its plan, and among the variants.
using SourceKey = std::array<std::size_t, 3>;

struct JournalContents {
  std::string file;
  /// That of the last start.
  Record header;
  std::map<SourceKey, std::map<Seed, Trial>> trials;
  std::map<SourceKey, std::set<std::string>> counters;
  /// By plan and point. Those from a start on another machine are left out.
  std::map<std::array<std::size_t, 2>, Experiment> observed;
  bool is_finished = false;
  /// Up to the last line end.
  std::size_t whole_bytes = 0;
};

/// A last line that was cut off is left out.
std::optional<JournalContents> parse_journal(std::string_view text, const std::string& file, Problems& problems);

/// Ends a run whose journal cannot be written.
struct JournalError : Interruption {
  explicit JournalError(const std::string& cause) : text(std::make_shared<const std::string>(cause)) {}
  [[nodiscard]] const char* what() const noexcept override { return text->c_str(); }
  std::shared_ptr<const std::string> text;
};

/// Its functions throw JournalError.
class Journal {
 public:
  /// Throws if another run has the file.
  explicit Journal(const std::filesystem::path& path);

  [[nodiscard]] std::string text() const;
  /// Empties the file, but for the whole lines of `earlier`.
  void start(const Record& header, const JournalContents& earlier);
  /// Makes the plan use what `earlier` has of it, apart from failures, and add what it finds to the journal.
  void attach(Plan& plan, std::size_t place, JournalContents& earlier, RunSettings& settings);
  void finish();

 private:
  void append(const std::string& lines);
  void add_trials(SourceKey key, const TrialSource& source, std::span<const Seed> seeds, std::span<const Trial> trials);

  std::string name_;
  AppendFile file_;
  std::mutex mutex_;
  std::map<SourceKey, std::set<std::string>> metrics_seen_;
};

}  // namespace lodbench::runner
