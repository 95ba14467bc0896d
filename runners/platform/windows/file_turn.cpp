#include "runners/platform/file_turn.hpp"

#include <fmt/format.h>

#include "core/support/hash.hpp"
#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

/// Opens a file or a folder only to ask about it.
HANDLE open_to_ask(const fs::path& path) {
  return open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/// The one name that Windows has for it, without links, substituted drives or short names. Empty if it does not exist.
std::wstring final_name(const fs::path& path) {
  const Descriptor opened(open_to_ask(path));
  std::wstring name(32768, L'\0');
  name.resize(opened.is_open() ? GetFinalPathNameByHandleW(opened.get(), name.data(), 32768, 0) : 0);
  if (name.starts_with(LR"(\\?\UNC\)")) return name.replace(0, 8, LR"(\\)");
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

}  // namespace

fs::path FileTurn::true_path(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error).lexically_normal();
  if (const std::wstring name = final_name(absolute); !name.empty()) return name;
  return absolute.has_relative_path() ? true_path(absolute.parent_path()) / absolute.filename() : absolute;
}

// The lock file goes when its handle is closed.
FileTurn::~FileTurn() = default;

bool FileTurn::try_to_take(const fs::path& file, LockFile lock_file) {
  const fs::path folder = file.parent_path();
  const std::string name = file.filename().string();
  if (!try_to_mark(folder, name)) return false;
  const Descriptor opened(open_to_ask(file));
  BY_HANDLE_FILE_INFORMATION about{};
  const bool has_hard_links =
      opened.is_open() && GetFileInformationByHandle(opened.get(), &about) && about.nNumberOfLinks > 1;
  if (has_hard_links &&
      !try_to_mark("", fmt::format("{} {} {}", about.dwVolumeSerialNumber, about.nFileIndexHigh, about.nFileIndexLow)))
    return false;
  const bool is_on_a_network =
      folder.native().starts_with(LR"(\\)") || GetDriveTypeW(folder.root_path().c_str()) == DRIVE_REMOTE;
  return (lock_file != LockFile::always && !is_on_a_network) || try_lock_file(folder / ("." + name + ".lock"));
}

// The mark is a named object of the system, which exists for as long as anyone has a handle to it.
bool FileTurn::try_to_mark(const fs::path& folder, std::string_view name) {
  const std::uint64_t hash = Hash().add_bytes(narrowed(in_capitals((folder / name).native()))).value();
  const std::wstring mark = widened(fmt::format(R"(Global\lodbench-turn-{:016x})", hash));
  SetLastError(ERROR_SUCCESS);
  const HANDLE made = CreateEventW(nullptr, FALSE, FALSE, mark.c_str());
  const DWORD error = GetLastError();
  locks_.emplace_back(made);
  // Another user's mark cannot be opened.
  return error != ERROR_ALREADY_EXISTS && error != ERROR_ACCESS_DENIED;
}

bool FileTurn::try_lock_file(const fs::path& lock_file) {
  const HANDLE opened = CreateFileW(lock_file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                    FILE_ATTRIBUTE_NORMAL | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  const DWORD error = GetLastError();
  return locks_.emplace_back(opened).is_open() || (error != ERROR_SHARING_VIOLATION && error != ERROR_DELETE_PENDING);
}

}  // namespace lodbench::runner
