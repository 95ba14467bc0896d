// A run's finished trials, written as they come, so that it can be resumed. A shard's whole output is its journal.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "runners/formats/stored/journal_json.hpp"
#include "runners/model/plan.hpp"
#include "runners/platform/append_file.hpp"
#include "runners/trials/store.hpp"

namespace lodbench::runner {

/// Moves what the journal has of the plan at this place in the run into that plan's store.
void take_trials(JournalContents& journal, std::size_t place, const Plan& plan, TrialStore& store);

/// The journal less its failures, which a resumed run tries again.
JournalContents without_failures(JournalContents journal);

/// Its functions throw std::runtime_error, which names the file.
class Journal {
 public:
  /// Throws if another run has the file.
  explicit Journal(const std::filesystem::path& path);

  [[nodiscard]] std::string text() const;
  /// Empties the file, but for the whole lines of `earlier`.
  void start(const Record& header, const JournalContents& earlier);
  /// Writes whatever is added to the store from now on. `plan` must outlast that.
  void follow(TrialStore& store, std::size_t place, const Plan& plan);
  void finish();

 private:
  void append(std::string_view lines);

  std::string name_;
  AppendFile file_;
  std::mutex mutex_;
  std::map<JournalKey, std::set<std::string>> metrics_seen_;
};

}  // namespace lodbench::runner
