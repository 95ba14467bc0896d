#include "runners/platform/file_turn.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/mount.h>
#else
#include <sys/vfs.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>

#include "core/support/hash.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

#ifdef F_OFD_SETLK
constexpr bool has_marks = true;
#else
constexpr bool has_marks = false;
#endif

bool is_on_a_network(const fs::path& folder) {
  struct statfs system{};
  if (statfs(folder.c_str(), &system) != 0) return false;
#ifdef __APPLE__
  return (system.f_flags & MNT_LOCAL) == 0;
#else
  // NFS, SMB 1 and 2, Lustre, GPFS, BeeGFS, Ceph, PanFS, AFS, GFS2, OCFS2, 9P, and FUSE, which may be anything.
  constexpr std::array<std::uint32_t, 13> kinds{0x6969,     0xff534d42, 0xfe534d42, 0x0bd00bd0, 0x47504653,
                                                0x19830326, 0x00c36400, 0xaad7aaea, 0x5346414f, 0x01161970,
                                                0x7461636f, 0x01021997, 0x65735546};
  return std::ranges::find(kinds, static_cast<std::uint32_t>(system.f_type)) != kinds.end();
#endif
}

}  // namespace

fs::path FileTurn::true_path(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  std::list<fs::path> names(absolute.begin(), absolute.end());
  fs::path found;
  for (int links = 0; !names.empty();) {
    const fs::path name = std::move(names.front());
    names.pop_front();
    if (name.empty() || name == ".") continue;
    const fs::path next = name == ".." ? found.parent_path() : found / name;
    const fs::path target = fs::read_symlink(next, error);
    if (!error && ++links <= most_links) {
      names.insert(names.begin(), target.begin(), target.end());
    } else {
      found = next;
    }
  }
  return found;
}

FileTurn::~FileTurn() {
  // It goes while it is still locked, so whoever locks it next can see that it has gone.
  if (!lock_file_.empty()) unlink(lock_file_.c_str());
}

bool FileTurn::try_to_take(const fs::path& file, LockFile lock_file) {
  const fs::path folder = file.parent_path();
  const std::string name = file.filename().string();
  // The root is there even while the folder is not. The folder is the same one in every container that mounts it.
  if (!try_to_mark("/", file.string()) || !try_to_mark(folder, name)) return false;
  struct stat status{};
  const bool has_hard_links = stat(file.c_str(), &status) == 0 && status.st_nlink > 1;
  if (has_hard_links && !try_to_mark("/", fmt::format("inode/{}/{}", status.st_dev, status.st_ino))) return false;
  const bool needs_lock_file = !has_marks || lock_file == LockFile::always || is_on_a_network(folder);
  return !needs_lock_file || try_lock_file(folder / ("." + name + ".lock"));
}

// A lock on the file itself would be lost when it is replaced, and might hold up the program that writes it. So the
// mark is a lock on one byte of a folder, chosen by the name. A folder takes only shared locks: each sets its own and
// then looks for another's, so two can both step back, but cannot both go ahead.
bool FileTurn::try_to_mark([[maybe_unused]] const fs::path& folder, [[maybe_unused]] std::string_view name) {
#ifdef F_OFD_SETLK
  const int opened = locks_.emplace_back(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).get();
  struct flock mark{};
  mark.l_type = F_RDLCK;
  mark.l_start = static_cast<off_t>(Hash().add_bytes(name).value() >> (66 - 8 * sizeof(off_t)));
  mark.l_len = 1;
  if (fcntl(opened, F_OFD_SETLK, &mark) != 0) return true;
  mark.l_type = F_WRLCK;
  return fcntl(opened, F_OFD_GETLK, &mark) != 0 || mark.l_type == F_UNLCK;
#else
  return true;
#endif
}

bool FileTurn::try_lock_file(const fs::path& lock_file) {
  const int opened =
      locks_.emplace_back(open(lock_file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)).get();
  if (opened < 0) return true;
  if (flock(opened, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat held{};
  struct stat named{};
  if (fstat(opened, &held) != 0 || stat(lock_file.c_str(), &named) != 0 || held.st_ino != named.st_ino) return false;
  lock_file_ = lock_file;
  return true;
}

}  // namespace lodbench::runner
