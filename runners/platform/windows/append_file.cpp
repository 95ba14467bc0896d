#include "runners/platform/append_file.hpp"

#include <stdexcept>

#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {

AppendFile::AppendFile(const std::filesystem::path& path, Wait wait)
    : file_(open_shared(path, GENERIC_WRITE, OPEN_ALWAYS)) {
  if (!file_.is_open()) throw_last_error();
  // A lock on Windows keeps readers out too, so it is on one byte far beyond the end.
  OVERLAPPED place{};
  place.OffsetHigh = 0x7fffffff;
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait == Wait::yes ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  // Any other error means a file system without locks.
  if (!LockFileEx(file_.get(), flags, 0, 1, 0, &place) && GetLastError() == ERROR_LOCK_VIOLATION)
    throw std::runtime_error("another run is using it");
}

void AppendFile::append(std::string_view text) {
  LARGE_INTEGER size{};
  if (!SetFilePointerEx(file_.get(), {}, &size, FILE_END)) throw_last_error();
  try {
    file_.write_all(text);
  } catch (const std::runtime_error&) {
    if (SetFilePointerEx(file_.get(), size, nullptr, FILE_BEGIN)) SetEndOfFile(file_.get());
    throw;
  }
}

void AppendFile::keep_only(std::size_t bytes) {
  LARGE_INTEGER size{};
  size.QuadPart = static_cast<LONGLONG>(bytes);
  if (!SetFilePointerEx(file_.get(), size, nullptr, FILE_BEGIN) || !SetEndOfFile(file_.get())) throw_last_error();
}

void AppendFile::sync() {
  if (!FlushFileBuffers(file_.get())) throw_last_error();
}

}  // namespace lodbench::runner
