#include "runners/platform/file_turn.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace lodbench::runner {

FileTurn::FileTurn(const std::filesystem::path& path, const std::function<void()>& while_waiting, LockFile lock_file) {
  const std::filesystem::path file = true_path(path);
  for (int pause_ms = 1; !try_to_take(file, lock_file); pause_ms = std::min(2 * pause_ms, 16)) {
    locks_.clear();
    if (while_waiting) while_waiting();
    // Two who asked at the same moment have both stepped back, so their pauses should differ.
    const auto scatter = std::chrono::steady_clock::now().time_since_epoch().count() % 997;
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms) + std::chrono::microseconds(scatter));
  }
}

}  // namespace lodbench::runner
