#include "runners/platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>
#include <system_error>

#include "core/support/text/words.hpp"
#include "runners/platform/descriptor.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

// A child in its own group does not hear the terminal's Ctrl-C, so the signal handler has to end it.
std::array<std::atomic<pid_t>, 1024> live_groups{};

void end_children_and_die(int signal_number) {
  for (const std::atomic<pid_t>& group : live_groups) {
    if (const pid_t leader = group.load(); leader > 0) kill(-leader, SIGKILL);
  }
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void watch_signals() {
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction current{};
    if (sigaction(signal_number, nullptr, &current) == 0 && current.sa_handler == SIG_DFL)
      std::signal(signal_number, end_children_and_die);
  }
  // If this is ignored, as some CI agents leave it, children cannot be waited for.
  std::signal(SIGCHLD, SIG_DFL);
}

/// Swaps one entry of `live_groups`.
void list_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& group : live_groups) {
    if (pid_t expected = from; group.compare_exchange_strong(expected, to)) return;
  }
}

class Capture {
 public:
  explicit Capture(std::size_t kept_bytes) : kept_bytes_(kept_bytes) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category(), "no pipe for the child");
    reading_.reset(ends[0]);
    writing_.reset(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
  }

  Descriptor& writing() { return writing_; }
  [[nodiscard]] int reading() const { return reading_.get(); }

  /// Takes what is there now, but not so much that a flood could outlast the timeout.
  void drain() {
    std::array<char, 65536> buffer{};
    for (int reads = 0; reads < 32 && reading_.get() >= 0; ++reads) {
      const ssize_t count = read(reading_.get(), buffer.data(), buffer.size());
      if (count == 0) reading_.reset();
      if (count <= 0) return;
      text_.append(buffer.data(), static_cast<std::size_t>(count));
      if (text_.size() > 2 * kept_bytes_) cut();
    }
  }

  std::string take() {
    if (text_.size() > kept_bytes_) cut();
    return std::move(text_);
  }
  [[nodiscard]] bool was_cut() const { return was_cut_; }

 private:
  void cut() {
    text_.erase(0, text_.size() - kept_bytes_);
    was_cut_ = true;
  }

  std::size_t kept_bytes_;
  Descriptor reading_;
  Descriptor writing_;
  std::string text_;
  bool was_cut_ = false;
};

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Returns errno, or 0.
int spawn(const Launch& launch, int out, int err, pid_t& child) {
  const std::filesystem::path program = find_program(launch);
  if (program.empty()) return ENOENT;
  Words arguments = launch.arguments;
  Words variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!launch.environment.contains(std::string(*entry, std::strcspn(*entry, "=")))) variables.emplace_back(*entry);
  }
  for (const auto& [name, value] : launch.environment) variables.push_back(fmt::format("{}={}", name, value));

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, pointers_to(arguments).data(),
                                pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// Leaves the child unreaped, so that its number cannot be reused before its group is ended.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

double seconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

}  // namespace

std::string Ending::text() const {
  if (kind == Kind::exited) return fmt::format("exited with code {}", code);
  if (kind == Kind::signalled) return fmt::format("was ended by signal {} ({})", code, strsignal(code));
  if (kind == Kind::timed_out) return "did not finish in time";
  if (code == ENOENT) return "could not be started (it is gone, or its #! line names no program or ends in CRLF)";
  return fmt::format("could not be started ({})", code == ENOEXEC ? "it is not a program; a script needs a #! line"
                                                                  : std::generic_category().message(code));
}

std::filesystem::path find_program(const Launch& launch) {
  const std::string& name = launch.arguments.at(0);
  const auto own_path = launch.environment.find("PATH");
  const Words folders = name.find('/') != std::string::npos
                            ? Words{""}
                            : split(own_path != launch.environment.end() ? own_path->second : environment("PATH"), ':');
  for (const std::string& folder : folders) {
    std::error_code error;
    std::filesystem::path candidate = launch.folder / folder / name;
    if (std::filesystem::is_regular_file(candidate, error) && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return {};
}

Ending run_process(const Launch& launch) {
  static std::once_flag watching;
  std::call_once(watching, watch_signals);
  Capture out(launch.kept_bytes);
  Capture err(launch.kept_bytes);
  pid_t child = 0;
  if (const int error = spawn(launch, out.writing().get(), err.writing().get(), child); error != 0)
    return {.code = error};
  list_group(0, child);
  out.writing().reset();
  err.writing().reset();

  // The end of the pipes is no sign of the child's end: it may close them early, or leave them to a child of its own.
  const double deadline_s = wall_clock_s() + launch.timeout_s;
  bool timed_out = false;
  for (int quiet_ms = 1; !has_ended(child) && !(timed_out = wall_clock_s() >= deadline_s);) {
    std::array<pollfd, 2> pipes{{{out.reading(), POLLIN, 0}, {err.reading(), POLLIN, 0}}};
    quiet_ms = poll(pipes.data(), pipes.size(), quiet_ms) > 0 ? 1 : std::min(2 * quiet_ms, 50);
    out.drain();
    err.drain();
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);  // It may have left its group.
  list_group(child, 0);
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  out.drain();
  err.drain();

  Ending ending{.kind = WIFEXITED(status) ? Ending::Kind::exited : Ending::Kind::signalled,
                .code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                .out = out.take(),
                .err = err.take(),
                .out_was_cut = out.was_cut(),
                .cpu_s = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                .peak_bytes = 1024 * static_cast<double>(usage.ru_maxrss)};
  if (timed_out) ending.kind = Ending::Kind::timed_out;
  return ending;
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::absolute(std::filesystem::temp_directory_path() / "lodbench-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "no temporary folder; check TMPDIR");
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace lodbench::runner
