// Hashes of what files and folders hold.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

namespace lodbench::runner {

/// Reads a file again only if its size or its time has changed. Any thread may use it.
class ContentHashes {
 public:
  /// Of a file's bytes, or of the names and bytes of all files in a folder and below it, through links too. Nothing if
  /// any of that cannot be read, or if it is a pipe or a device, which need not give the same bytes twice.
  std::optional<std::uint64_t> of(const std::filesystem::path& path);

 private:
  struct Known {
    std::uintmax_t bytes = 0;
    std::filesystem::file_time_type written;
    std::uint64_t hash = 0;
  };
  /// These throw std::runtime_error.
  std::uint64_t of_file(const std::filesystem::path& file);
  std::uint64_t of_folder(const std::filesystem::path& folder);

  std::mutex mutex_;
  std::map<std::filesystem::path, Known> known_;
};

}  // namespace lodbench::runner
