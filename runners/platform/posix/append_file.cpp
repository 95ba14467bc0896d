#include "runners/platform/append_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>

namespace lodbench::runner {

AppendFile::AppendFile(const std::filesystem::path& path, Wait wait)
    : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (file_.get() < 0) throw_last_error();
  while (flock(file_.get(), wait == Wait::yes ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) throw std::runtime_error("another run is using it");
    // Some cluster file systems have no locks.
    if (errno != EINTR) break;
  }
}

void AppendFile::append(std::string_view text) {
  const off_t size = lseek(file_.get(), 0, SEEK_END);
  try {
    file_.write_all(text);
  } catch (const std::runtime_error&) {
    if (size >= 0 && ftruncate(file_.get(), size) != 0) errno = 0;
    throw;
  }
}

void AppendFile::keep_only(std::size_t bytes) {
  if (ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0) throw_last_error();
}

void AppendFile::sync() {
  if (fsync(file_.get()) != 0 && errno != EINVAL) throw_last_error();
}

}  // namespace lodbench::runner
