// Which trials matter is known only once they are judged, so what each one wrote is held until then, as room allows.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <mutex>

namespace lodbench::runner {

/// Of the files in a folder and in those below it. Links are not followed.
std::uintmax_t folder_bytes(const std::filesystem::path& folder);

class OutputRoom {
 public:
  /// Failed launches have this much room too, so that the others cannot crowd them out. Neither kind ever takes as much
  /// as is still free on the disk.
  explicit OutputRoom(std::uintmax_t most_bytes) : most_bytes_(most_bytes) {}

  /// Moves the folder `out` to `place`, on the same disk, unless it is empty. If it does not fit, `place` becomes an
  /// empty folder. Any thread may call this.
  void hold(const std::filesystem::path& out, const std::filesystem::path& place, bool has_failed);

 private:
  std::uintmax_t most_bytes_;
  std::mutex mutex_;
  /// By launches that succeeded, and by those that failed.
  std::array<std::uintmax_t, 2> held_bytes_{};
};

}  // namespace lodbench::runner
