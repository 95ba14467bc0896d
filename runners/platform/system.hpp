// The calls to the operating system. A port starts, and should end, in this folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace lodbench::runner {

/// The processor time that the calling thread has used.
double thread_cpu_s();
/// Seconds since an arbitrary start.
double wall_clock_s();
/// Such as "2026-01-31T09:30:00Z".
std::string utc_now();

std::string cpu_name();
/// Empty if it is not set.
std::string environment(const char* name);

struct Terminal {
  bool interactive = false;
  bool colour = false;
  std::size_t columns = 80;
};
Terminal stdout_terminal();
Terminal stderr_terminal();

/// These two throw std::runtime_error, which gives the cause but not the path.
std::string read_file(const std::filesystem::path& path, std::size_t largest_bytes);
/// The file holds either its old content or the new, whenever the program or the machine stops.
void replace_file(const std::filesystem::path& path, std::string_view content);

}  // namespace lodbench::runner
