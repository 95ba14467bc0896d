// The calls to the operating system. The folders posix and windows each implement the headers of this one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace lodbench::runner {

/// The processor time that the calling thread has used, to a microsecond or better.
double thread_cpu_s();
/// Empty where the system counts processor time finely itself. Otherwise it says what stands in for that.
std::string_view cpu_clock_caveat();
/// Seconds since an arbitrary start.
double wall_clock_s();
/// Such as "2026-01-31T09:30:00Z".
std::string utc_now();

std::string cpu_name();
/// The file of this program.
std::filesystem::path own_program();
/// Changes when this program is built anew.
std::string program_stamp();
/// What this process could still take, within its limits and its container's, less a tenth.
double available_memory_bytes();
/// While this lasts, taking more than is available throws std::bad_alloc, where the system might end the program.
class MemoryCap {
 public:
  MemoryCap();
  MemoryCap(const MemoryCap&) = delete;
  MemoryCap& operator=(const MemoryCap&) = delete;
  ~MemoryCap();

 private:
  std::uint64_t earlier_limit_;
};
/// What it has allocated and not freed. It is 0 where that is not known.
double heap_bytes();
/// Call this before any output. A write past the limit on file sizes then fails, rather than end the program; and on
/// Windows the standard streams carry UTF-8 with plain line feeds, as they do elsewhere.
void prepare_process();
/// Empty if it is not set.
std::string environment(const char* name);

struct Terminal {
  bool interactive = false;
  bool colour = false;
  std::size_t columns = 80;
};
Terminal stdout_terminal();
Terminal stderr_terminal();

/// These throw std::runtime_error, which gives the cause but not the path.
/// The file holds either its old content or the new, whenever the program stops; and whenever the machine does, if it
/// is precious.
void replace_file(const std::filesystem::path& path, std::string_view content, bool is_precious = true);
void check_writable(const std::filesystem::path& folder);

}  // namespace lodbench::runner
