// Running another program, without a shell, in a session of its own, or on Windows a job.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace lodbench::runner {

struct Launch {
  std::vector<std::string> arguments;
  std::filesystem::path folder;
  /// Laid over this program's own environment.
  std::map<std::string, std::string> environment;
  double timeout_s = 0;
  /// Only the end of each stream is kept.
  std::size_t kept_bytes = 0;
};

struct Ending {
  enum class Kind : std::uint8_t { exited, signalled, timed_out, not_started };
  Kind kind = Kind::not_started;
  /// The exit code, the signal, or the system's error. On Windows a crash counts as a signal, with its NTSTATUS.
  int code = 0;
  std::string out;
  std::string err;
  bool out_was_cut = false;
  /// From just before its start to its end. No polling adds to it.
  double wall_s = 0;
  /// Of the program and of the children that it waited for, whatever else runs beside it.
  double cpu_s = 0;
  /// The largest resident size among them. On Linux it is never below this program's own.
  double peak_bytes = 0;

  [[nodiscard]] bool succeeded() const { return kind == Kind::exited && code == 0; }
  /// Such as "was ended by signal 11 (Segmentation fault)".
  [[nodiscard]] std::string text() const;
};

/// Returns when the program has ended. It gets no input. Whatever it started is ended with it, unless that has made a
/// session of its own, as daemons do; and all are ended when lodbench is, even by SIGKILL. Any number of threads may
/// call this at once.
Ending run_process(const Launch& launch);

/// Where `launch` would find its program: in its folder if the name has a slash, and else on its PATH. Empty if
/// nowhere. On Windows the name may leave out .exe, .com, .bat or .cmd.
std::filesystem::path find_program(const Launch& launch);

/// A new temporary folder. It is removed with all that it holds when this is destroyed, or when a signal ends lodbench.
/// On Windows, those of a lodbench that was killed are removed by the next one.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace lodbench::runner
