// Each program runs in a job of its own, which Windows ends as a whole when lodbench closes it or is gone.
//
// uv_spawn cannot serve here: it starts a program outside any job of ours, so its first children could escape.
#include "runners/platform/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

#include "runners/platform/system.hpp"
#include "runners/platform/windows/clock.hpp"
#include "runners/platform/windows/command_line.hpp"
#include "runners/platform/windows/output_pipe.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

/// PROC_THREAD_ATTRIBUTE_JOB_LIST, which older MinGW headers lack.
constexpr DWORD_PTR job_list_attribute = 0x2000d;
constexpr std::size_t longest_command_line = 32766;

/// Kills all in a job, and waits a moment for them to go: until then their files cannot be removed.
void end_job(HANDLE job) {
  TerminateJobObject(job, 1);
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION all{};
  const double give_up_s = wall_clock_s() + 2;
  while (QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &all, sizeof all, nullptr) &&
         all.ActiveProcesses > 0 && wall_clock_s() < give_up_s)
    Sleep(1);
}

/// The jobs that are running, and the folder that holds every ScratchFolder. Both go when lodbench ends, by Ctrl-C too.
class Belongings {
 public:
  /// It is never destroyed, since Ctrl-C may come at any time.
  static Belongings& instance() {
    static Belongings* const belongings = new Belongings;
    return *belongings;
  }

  void add(HANDLE job) {
    const std::scoped_lock lock(mutex_);
    jobs_.insert(job);
  }

  void remove(HANDLE job) {
    const std::scoped_lock lock(mutex_);
    jobs_.erase(job);
  }

  fs::path make_folder() {
    const std::scoped_lock lock(mutex_);
    try {
      if (!owner_.is_open()) make_root();
      fs::path folder = root_ / fmt::to_string(folders_++);
      fs::create_directory(folder);
      return folder;
    } catch (const std::system_error& error) {
      throw std::system_error(error.code(), "no temporary folder; check TMP");
    }
  }

 private:
  Belongings() {
    std::atexit([] { instance().sweep(); });
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
          // The lock is never released, so no thread makes another folder, or takes a killed program for a failed
          // trial.
          instance().mutex_.lock();
          instance().sweep();
          return FALSE;
        },
        TRUE);
  }

  /// A root holds the file "owner", which cannot be removed while its lodbench lives. So one whose file can is stale.
  void make_root() {
    const fs::path parent = fs::temp_directory_path();
    std::error_code error;
    for (fs::directory_iterator entry(parent, error), end; !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      if (entry->path().filename().native().starts_with(L"lodbench-scratch-") &&
          DeleteFileW((entry->path() / "owner").c_str()))
        fs::remove_all(entry->path(), ignored);
    }
    std::random_device random;
    root_ = parent / fmt::format("lodbench-scratch-{:08x}{:08x}", random(), random());
    fs::create_directory(root_);
    owner_.reset(CreateFileW((root_ / "owner").c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr));
    require_windows(owner_.is_open());
  }

  void sweep() {
    for (const HANDLE job : jobs_) end_job(job);
    if (!owner_.is_open()) return;
    owner_.reset();
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }

  std::mutex mutex_;
  std::set<HANDLE> jobs_;
  fs::path root_;
  Descriptor owner_;
  std::size_t folders_ = 0;
};

class Job {
 public:
  Job() : job_(CreateJobObjectW(nullptr, nullptr)) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // A program that asks to leave the job is a daemon, and may.
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
    require_windows(job_.is_open() &&
                    SetInformationJobObject(get(), JobObjectExtendedLimitInformation, &limits, sizeof limits));
    Belongings::instance().add(get());
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { Belongings::instance().remove(get()); }

  [[nodiscard]] HANDLE get() const { return job_.get(); }

  /// The most memory that any one process in it has committed.
  [[nodiscard]] double peak_bytes() const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    QueryInformationJobObject(get(), JobObjectExtendedLimitInformation, &limits, sizeof limits, nullptr);
    return static_cast<double>(limits.PeakProcessMemoryUsed);
  }

 private:
  Descriptor job_;
};

/// Starts a program inside `job`. It inherits `streams` alone, and so none of the pipes of programs beside it.
HANDLE start_in(HANDLE job, CommandLine command, const Launch& launch, std::array<HANDLE, 3> streams) {
  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &bytes);
  std::vector<std::byte> room(bytes);
  STARTUPINFOEXW start{};
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  require_windows(InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &bytes));
  const auto release = [](LPPROC_THREAD_ATTRIBUTE_LIST list) { DeleteProcThreadAttributeList(list); };
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(release)> list(start.lpAttributeList, release);
  require_windows(UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                            sizeof streams, nullptr, nullptr) &&
                  UpdateProcThreadAttribute(list.get(), 0, job_list_attribute, &job, sizeof job, nullptr, nullptr));
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = streams[0];
  start.StartupInfo.hStdOutput = streams[1];
  start.StartupInfo.hStdError = streams[2];

  // In a group of its own it does not hear Ctrl-C, which would make it look like a failed trial.
  constexpr DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP;
  std::wstring variables = environment_block(launch);
  const fs::path folder = fs::absolute(launch.folder / ".");
  PROCESS_INFORMATION started{};
  require_windows(CreateProcessW(command.program.c_str(), command.line.data(), nullptr, nullptr, TRUE, flags,
                                 variables.data(), folder.c_str(), &start.StartupInfo, &started));
  CloseHandle(started.hThread);
  return started.hProcess;
}

/// Reads both pipes until the process has ended. False if `until_s` came first.
bool watch(HANDLE process, OutputPipe& out, OutputPipe& err, double until_s) {
  const std::array<HANDLE, 3> awaited{process, out.event(), err.event()};
  for (;;) {
    const double left_s = until_s - wall_clock_s();
    const auto wait_ms = static_cast<DWORD>(std::ceil(1000 * std::clamp(left_s, 0.0, 60.0)));
    const DWORD woken = WaitForMultipleObjects(3, awaited.data(), FALSE, wait_ms);
    require_windows(woken != WAIT_FAILED);
    if (woken == WAIT_OBJECT_0) return true;
    if (left_s <= 0) return false;
    out.collect();
    err.collect();
  }
}

/// A crash ends a process with an NTSTATUS of the system's own, whose severity is "error".
bool is_crash(DWORD code) {
  return code >> 16U == 0xc000;
}

Ending run_command(const CommandLine& command, const Launch& launch) {
  const Job job;
  OutputPipe out(launch.kept_bytes);
  OutputPipe err(launch.kept_bytes);
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const Descriptor nothing(
      CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr));
  require_windows(nothing.is_open());

  const double start_s = wall_clock_s();
  const Descriptor process(
      start_in(job.get(), command, launch, {nothing.get(), out.writing().get(), err.writing().get()}));
  out.writing().reset();
  err.writing().reset();
  const bool has_ended = watch(process.get(), out, err, start_s + launch.timeout_s);
  const double wall_s = wall_clock_s() - start_s;
  end_job(job.get());

  DWORD code = 0;
  GetExitCodeProcess(process.get(), &code);
  const Ending::Kind kind = is_crash(code) ? Ending::Kind::signalled : Ending::Kind::exited;
  return {.kind = has_ended ? kind : Ending::Kind::timed_out,
          .code = static_cast<int>(code),
          .out = out.take(),
          .err = err.take(),
          .out_was_cut = out.was_cut(),
          .wall_s = wall_s,
          .cpu_s = job_cpu_s(job.get(), process.get(), wall_s),
          .peak_bytes = job.peak_bytes()};
}

std::string_view crash_cause(DWORD status) {
  switch (status) {
    case 0xc0000005:
      return " (access violation)";
    case 0xc000001d:
      return " (illegal instruction)";
    case 0xc0000094:
      return " (division by zero)";
    case 0xc00000fd:
      return " (stack overflow)";
    case 0xc0000135:
      return " (a DLL that it needs was not found)";
    case 0xc0000374:
      return " (heap corruption)";
    case 0xc0000409:
      return " (it aborted)";
    default:
      return "";
  }
}

std::string why_not_started(DWORD error) {
  switch (error) {
    case ERROR_BAD_ARGUMENTS:
      return "a batch file cannot be given a quote, a percent sign or a line break; use env";
    case ERROR_BUFFER_OVERFLOW:
      return fmt::format("Windows limits a command to {} characters", longest_command_line);
    case ERROR_BAD_EXE_FORMAT:
      return "it is not a program for this system";
    default:
      return error_text(error);
  }
}

}  // namespace

std::string Ending::text() const {
  const auto status = static_cast<DWORD>(code);
  if (kind == Kind::exited) return fmt::format("exited with code {}", code);
  if (kind == Kind::signalled) return fmt::format("crashed with status {:#x}{}", status, crash_cause(status));
  if (kind == Kind::timed_out) return "did not finish in time";
  return fmt::format("could not be started ({})", why_not_started(status));
}

Ending run_process(const Launch& launch) {
  const fs::path program = find_program(launch);
  if (program.empty()) return {.code = ERROR_FILE_NOT_FOUND};
  const std::optional<CommandLine> command = command_line_for(fs::absolute(program), launch);
  if (!command) return {.code = ERROR_BAD_ARGUMENTS};
  if (command->line.size() > longest_command_line) return {.code = ERROR_BUFFER_OVERFLOW};
  try {
    return run_command(*command, launch);
  } catch (const std::system_error& error) {
    return {.code = error.code().value()};
  }
}

ScratchFolder::ScratchFolder() : path_(Belongings::instance().make_folder()) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace lodbench::runner
