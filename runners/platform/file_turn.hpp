// Taking turns at a file, between threads and between processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>

#include "runners/platform/descriptor.hpp"

namespace lodbench::runner {

/// While this lasts, no other FileTurn for the same file does, by whatever path or link that one names it. The file and
/// its folder need not exist, and may be replaced or removed during a turn. Turns at different files do not wait for
/// each other. A turn ends with its process, however that ends. It binds only those who ask for one.
///
/// Nothing is written for a turn, except on a network file system, where other machines must see it. There the empty
/// file .NAME.lock lies beside the file during a turn; one that a killed process has left goes with the next turn.
class FileTurn {
 public:
  enum class LockFile : std::uint8_t { on_networks, always };

  /// Waits for the turn. `while_waiting`, if given, is called every few milliseconds, and may throw to give up.
  explicit FileTurn(const std::filesystem::path& path, const std::function<void()>& while_waiting = {},
                    LockFile lock_file = LockFile::on_networks);
  FileTurn(const FileTurn&) = delete;
  FileTurn& operator=(const FileTurn&) = delete;
  ~FileTurn();

 private:
  /// The absolute path without symbolic links, even those to what does not exist yet.
  static std::filesystem::path true_path(const std::filesystem::path& path);

  // Each returns false if another has the turn. A kind of lock that the system does not offer is done without.
  bool try_to_take(const std::filesystem::path& file, LockFile lock_file);
  bool try_to_mark(const std::filesystem::path& folder, std::string_view name);
  bool try_lock_file(const std::filesystem::path& lock_file);

  std::list<Descriptor> locks_;
  /// Empty unless one is held.
  std::filesystem::path lock_file_;
};

}  // namespace lodbench::runner
