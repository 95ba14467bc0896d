// A folder of finished trials that later runs reuse, also those of other jobs at the same time. docs/pipelines.md says
// what a key covers. Trouble with the folder costs time but never changes a result, so it only gives warnings.
#pragma once

#include <set>

#include "runners/platform/content_hashes.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

/// Any thread may use it.
class TrialCache {
 public:
  TrialCache(std::filesystem::path folder, std::uintmax_t most_bytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  /// Says all that the source's trials depend on, as its files are now. Nothing if they are not to be reused.
  std::optional<std::string> key_of(const TrialSource& source, bool needs_metrics);

  /// Nothing if it is not there, or is damaged.
  std::optional<Trial> find(const std::string& key, Seed seed);

  /// Passes over a trial that failed, or that measures time.
  void keep(const std::string& key, Seed seed, const Trial& trial);

  /// Removes the entries that were used longest ago until the rest fit, and returns lines for the user: what was
  /// reused, and any warnings.
  Words finish();

 private:
  [[nodiscard]] std::filesystem::path file_for(const std::string& entry_key) const;
  void warn(std::string warning);
  void trim() const;

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
  ContentHashes hashes_;
  /// Guards the rest.
  std::mutex mutex_;
  std::size_t reused_ = 0;
  std::size_t stored_ = 0;
  std::uintmax_t bytes_since_trim_ = 0;
  std::set<std::string> warnings_;
};

}  // namespace lodbench::runner
