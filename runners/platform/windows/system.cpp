#include "runners/platform/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "core/support/text/words.hpp"
#include "runners/platform/windows/win32.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

Terminal terminal_of(DWORD stream) {
  const HANDLE console = GetStdHandle(stream);
  Terminal terminal;
  DWORD mode = 0;
  terminal.interactive = GetConsoleMode(console, &mode) &&
                         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) &&
                         environment("TERM") != "dumb";
  terminal.colour = terminal.interactive && environment("NO_COLOR").empty();
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (terminal.interactive && GetConsoleScreenBufferInfo(console, &screen))
    terminal.columns = static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
  return terminal;
}

std::string about_processor(const wchar_t* key) {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  const LSTATUS status = RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", key,
                                      RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
  return status == ERROR_SUCCESS ? std::string(trimmed(narrowed(text.data()))) : "unknown";
}

/// Windows will not replace a file that another has open, and virus scanners open every new file for a moment.
void move_over(const fs::path& from, const fs::path& to) {
  const double give_up_s = wall_clock_s() + 2;
  while (!MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
    const DWORD error = GetLastError();
    if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) throw_last_error();
    if (wall_clock_s() > give_up_s) throw std::runtime_error(error_text(error) + "; another program may have it open");
    Sleep(10);
  }
}

}  // namespace

std::string cpu_name() {
  return fmt::format("{} ({})", about_processor(L"ProcessorNameString"), about_processor(L"Identifier"));
}

fs::path own_program() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

std::string program_stamp() {
  WIN32_FILE_ATTRIBUTE_DATA about{};
  if (!GetFileAttributesExW(own_program().c_str(), GetFileExInfoStandard, &about)) return "";
  return fmt::format("{} bytes at {:x}{:08x}", about.nFileSizeLow, about.ftLastWriteTime.dwHighDateTime,
                     about.ftLastWriteTime.dwLowDateTime);
}

double available_memory_bytes() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  GlobalMemoryStatusEx(&memory);
  return 0.9 * static_cast<double>(std::min(memory.ullAvailPhys, memory.ullAvailPageFile));
}

// Windows promises no more memory than it has, so an allocation fails by itself.
MemoryCap::MemoryCap() : earlier_limit_(0) {}
MemoryCap::~MemoryCap() = default;

// Walking the heap before each timed slice would empty the caches.
double heap_bytes() {
  return 0;
}

void prepare_process() {
  // The console outlives this program, and gets its code page back.
  static const UINT earlier_page = GetConsoleOutputCP();
  if (GetConsoleOutputCP() != CP_UTF8 && SetConsoleOutputCP(CP_UTF8))
    std::atexit([] { SetConsoleOutputCP(earlier_page); });
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // Children inherit this, so one that crashes or lacks a DLL ends, and does not wait behind a dialogue.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
}

Terminal stdout_terminal() {
  return terminal_of(STD_OUTPUT_HANDLE);
}

Terminal stderr_terminal() {
  return terminal_of(STD_ERROR_HANDLE);
}

void check_writable(const fs::path& folder) {
  const fs::path probe = folder / fmt::format(".lodbench-{}-{}", GetCurrentProcessId(), GetCurrentThreadId());
  const Descriptor file(open_shared(probe, GENERIC_WRITE, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE));
  if (!file.is_open()) throw_last_error();
}

void replace_file(const fs::path& path, std::string_view content, bool is_precious) {
  const fs::path partial = fmt::format("{}.{}.partial", path.string(), GetCurrentProcessId());
  try {
    Descriptor file(open_shared(partial, GENERIC_WRITE, CREATE_ALWAYS));
    if (!file.is_open()) throw_last_error();
    file.write_all(content);
    if (is_precious && !FlushFileBuffers(file.get())) throw_last_error();
    file.reset();
    move_over(partial, path);
  } catch (const std::runtime_error&) {
    DeleteFileW(partial.c_str());
    throw;
  }
}

}  // namespace lodbench::runner
