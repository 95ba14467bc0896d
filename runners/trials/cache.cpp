#include "runners/trials/cache.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/hash.hpp"
#include "core/support/text/file.hpp"
#include "runners/formats/stored/cache_entry.hpp"
#include "runners/model/value_text.hpp"

namespace lodbench::runner {
namespace {

constexpr std::string_view cache_entry_ending = ".lodbench-trial";
constexpr std::size_t most_cache_warnings = 8;
/// Even the smallest file takes a block of the disk.
constexpr std::uintmax_t disk_block_bytes = 4096;

std::uintmax_t bytes_on_disk(std::uintmax_t bytes) {
  return (bytes / disk_block_bytes + 1) * disk_block_bytes;
}

std::string entry_key_of(const std::string& key, Seed seed) {
  return fmt::format("{} on seed {}", key, seed);
}

}  // namespace

std::optional<std::string> TrialCache::key_of(const TrialSource& source, bool needs_metrics) {
  std::optional<TrialInputs> inputs = source.inputs();
  if (!inputs) return std::nullopt;
  for (const std::string& word : inputs->unwatched)
    warn(
        fmt::format("the command names {}, whose content the cache does not cover; if the program reads it, list it "
                    "in params.inputs",
                    shortened(word, 200)));
  inputs->files.push_back(own_program());
  std::string key = fmt::format("settings {:016x}{}, files", Hash().add_bytes(to_json_line(inputs->settings)).value(),
                                needs_metrics ? "" : " without metrics");
  for (const std::filesystem::path& file : inputs->files) {
    const std::optional<std::uint64_t> hash = hashes_.of(file);
    if (!hash) {
      warn(fmt::format("not all of {} can be read, so the trials that use it are not cached", file.string()));
      return std::nullopt;
    }
    key += fmt::format(" {:016x}", *hash);
  }
  return key;
}

std::filesystem::path TrialCache::file_for(const std::string& entry_key) const {
  return folder_ / fmt::format("{:016x}{}", Hash().add_bytes(entry_key).value(), cache_entry_ending);
}

std::optional<Trial> TrialCache::find(const std::string& key, Seed seed) {
  const std::string entry_key = entry_key_of(key, seed);
  const std::filesystem::path file = file_for(entry_key);
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return std::nullopt;
  Problems ignored;
  std::optional<Trial> trial = parse_cache_entry(read_text_file(file.string(), ignored).value_or(""), entry_key);
  if (!trial) return std::nullopt;
  std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), error);
  const std::scoped_lock lock(mutex_);
  ++reused_;
  return trial;
}

void TrialCache::keep(const std::string& key, Seed seed, const Trial& trial) {
  if (!trial.is_sound()) return;
  if (trial.measures_time) {
    warn("frame times and other timings are never cached, as they would differ on another day or machine");
    return;
  }
  const std::string entry_key = entry_key_of(key, seed);
  const std::string text = cache_entry_text(entry_key, trial);
  try {
    std::filesystem::create_directories(folder_);
    replace_file(file_for(entry_key), text, false);
  } catch (const std::runtime_error& error) {
    warn(fmt::format("the cache in {} could not be written ({})", folder_.string(), error.what()));
    return;
  }
  const std::scoped_lock lock(mutex_);
  ++stored_;
  bytes_since_trim_ += bytes_on_disk(text.size());
  if (bytes_since_trim_ < most_bytes_ / 8) return;
  bytes_since_trim_ = 0;
  trim();
}

void TrialCache::warn(std::string warning) {
  const std::scoped_lock lock(mutex_);
  if (warnings_.size() < most_cache_warnings) warnings_.insert(std::move(warning));
}

void TrialCache::trim() const {
  struct Entry {
    std::filesystem::file_time_type used;
    std::uintmax_t bytes;
    std::filesystem::path file;
  };
  std::vector<Entry> entries;
  // Another job may remove an entry at any moment. What a killed job left half written counts too, and goes in its
  // turn.
  std::error_code error;
  for (std::filesystem::directory_iterator next(folder_, error), end; next != end; next.increment(error)) {
    const std::string name = next->path().filename().string();
    if (name.find(cache_entry_ending) != 16) continue;
    const std::uintmax_t bytes = next->file_size(error);
    if (!error) entries.push_back({next->last_write_time(error), bytes_on_disk(bytes), next->path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  std::uintmax_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.bytes;
    if (total > most_bytes_) std::filesystem::remove(entry.file, error);
  }
}

Words TrialCache::finish() {
  const std::scoped_lock lock(mutex_);
  trim();
  Words lines;
  for (const std::string& warning : warnings_) lines.push_back("warning: " + warning);
  if (reused_ + stored_ > 0)
    lines.push_back(fmt::format("The cache gave {}, and took {}.", counted(reused_, "trial"), stored_));
  return lines;
}

}  // namespace lodbench::runner
