#include "runners/platform/system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <sys/sysctl.h>
#else
#include <sys/auxv.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "runners/platform/descriptor.hpp"

namespace lodbench::runner {
namespace {

Terminal terminal_of(int descriptor) {
  Terminal terminal;
  terminal.interactive = isatty(descriptor) != 0 && environment("TERM") != "dumb";
  terminal.colour = terminal.interactive && environment("NO_COLOR").empty();
  winsize size{};
  if (terminal.interactive && ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    terminal.columns = size.ws_col;
  return terminal;
}

}  // namespace

double thread_cpu_s() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

std::string_view cpu_clock_caveat() {
  return {};
}

#ifdef __APPLE__

std::string cpu_name() {
  std::array<char, 256> name{};
  std::size_t size = name.size() - 1;
  return sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0) == 0 ? name.data() : "unknown";
}

std::filesystem::path own_program() {
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  return _NSGetExecutablePath(path.data(), &size) == 0 ? path.data() : "";
}

#else

std::string cpu_name() {
  std::ifstream file("/proc/cpuinfo");
  std::string name;
  std::string generation;
  for (std::string line; std::getline(file, line) && !line.empty();) {
    const std::size_t colon = line.find(": ");
    if (colon == std::string::npos) continue;
    const std::string key = line.substr(0, line.find_last_not_of(" \t:", colon) + 1);
    if (key == "model name") name = line.substr(colon + 2);
    // Virtual machines often give one name to several generations.
    if (key == "cpu family" || key == "model" || key == "CPU part") {
      generation += fmt::format("{}{} {}", generation.empty() ? "" : ", ", key == "cpu family" ? "family" : key,
                                line.substr(colon + 2));
    }
  }
  if (name.empty()) name = "unknown";
  return generation.empty() ? name : fmt::format("{} ({})", name, generation);
}

std::filesystem::path own_program() {
  const char* const link = "/proc/self/exe";
  // A bare root has no /proc. The name by which it was started then serves, since lodbench stays in its folder.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the system gives the name's address as a number.
  const auto* const started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  return access(link, F_OK) == 0 || started_as == nullptr ? link : started_as;
}

#endif

std::string program_stamp() {
  struct stat status{};
  return stat(own_program().c_str(), &status) == 0 ? fmt::format("{} bytes at {}", status.st_size, status.st_mtime)
                                                   : "";
}

void prepare_process() {
  // A handler, unlike SIG_IGN, is not handed down to other programs.
  std::signal(SIGXFSZ, [](int /*signal*/) {});
}

Terminal stdout_terminal() {
  return terminal_of(STDOUT_FILENO);
}

Terminal stderr_terminal() {
  return terminal_of(STDERR_FILENO);
}

void check_writable(const std::filesystem::path& folder) {
  std::string probe = (folder / ".lodbench-XXXXXX").string();
  if (Descriptor(mkostemp(probe.data(), O_CLOEXEC)).get() < 0) throw_last_error();
  unlink(probe.c_str());
}

void replace_file(const std::filesystem::path& path, std::string_view content, bool is_precious) {
  const std::string partial = fmt::format("{}.{}.partial", path.string(), getpid());
  try {
    const Descriptor file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (file.get() < 0) throw_last_error();
    file.write_all(content);
    if ((is_precious && fsync(file.get()) != 0) || rename(partial.c_str(), path.c_str()) != 0) throw_last_error();
  } catch (const std::runtime_error&) {
    unlink(partial.c_str());
    throw;
  }
}

}  // namespace lodbench::runner
