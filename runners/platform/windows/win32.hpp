// The Windows API, and text on its way in and out of it.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "runners/platform/descriptor.hpp"

namespace lodbench::runner {

/// From UTF-8 to UTF-16, and back. What is not valid becomes the replacement character.
std::wstring widened(std::string_view text);
std::string narrowed(std::wstring_view text);
/// As Windows compares the names of files and of variables.
std::wstring in_capitals(std::wstring text);

/// The system's words for an error, such as "Access is denied".
std::string error_text(DWORD error);

/// Throws std::system_error with this thread's last error, unless `has_succeeded`.
void require_windows(bool has_succeeded);

/// Opens a file so that others may still read, write, rename and remove it, as on other systems. No child inherits it.
HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition,
                   DWORD flags = FILE_ATTRIBUTE_NORMAL);

}  // namespace lodbench::runner
