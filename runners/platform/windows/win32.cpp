#include "runners/platform/windows/win32.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <system_error>

namespace lodbench::runner {

std::wstring widened(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrowed(std::wstring_view text) {
  std::string narrow(3 * text.size(), '\0');
  narrow.resize(
      static_cast<std::size_t>(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                                   narrow.data(), static_cast<int>(narrow.size()), nullptr, nullptr)));
  return narrow;
}

std::wstring in_capitals(std::wstring text) {
  const auto size = static_cast<int>(text.size());
  LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, text.data(), size, text.data(), size, nullptr, nullptr, 0);
  return text;
}

std::string error_text(DWORD error) {
  std::array<wchar_t, 512> words{};
  const DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, error, 0,
                                    words.data(), static_cast<DWORD>(words.size()), nullptr);
  std::string text = narrowed({words.data(), size});
  text.erase(text.find_last_not_of(". \r\n") + 1);
  return text.empty() ? fmt::format("Windows error {}", error) : text;
}

void require_windows(bool has_succeeded) {
  if (!has_succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition, DWORD flags) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, disposition,
                     flags, nullptr);
}

void throw_last_error() {
  throw std::runtime_error(error_text(GetLastError()));
}

void Descriptor::reset(Native native) {
  if (is_open()) CloseHandle(native_);
  native_ = native == INVALID_HANDLE_VALUE ? none : native;
}

void Descriptor::write_all(std::string_view content) const {
  while (!content.empty()) {
    const auto size = static_cast<DWORD>(std::min(content.size(), std::size_t{1} << 24U));
    DWORD written = 0;
    if (!WriteFile(native_, content.data(), size, &written, nullptr)) throw_last_error();
    content.remove_prefix(written);
  }
}

}  // namespace lodbench::runner
