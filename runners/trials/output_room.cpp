#include "runners/trials/output_room.hpp"

#include <algorithm>

namespace lodbench::runner {

std::uintmax_t folder_bytes(const std::filesystem::path& folder) {
  std::uintmax_t bytes = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (entry->is_symlink(error) || !entry->is_regular_file(error)) continue;
    const std::uintmax_t size = entry->file_size(error);
    bytes += error ? 0 : size;
  }
  return bytes;
}

void OutputRoom::hold(const std::filesystem::path& out, const std::filesystem::path& place, bool has_failed) {
  std::error_code error;
  if (std::filesystem::is_symlink(out, error) || std::filesystem::is_empty(out, error) || error) return;
  const std::uintmax_t bytes = folder_bytes(out);
  const std::scoped_lock lock(mutex_);
  std::uintmax_t& held = held_bytes_[has_failed ? 1 : 0];
  if (held + bytes > std::min(most_bytes_, std::filesystem::space(out, error).available)) {
    std::filesystem::create_directory(place, error);
    return;
  }
  held += bytes;
  std::filesystem::rename(out, place, error);
}

}  // namespace lodbench::runner
