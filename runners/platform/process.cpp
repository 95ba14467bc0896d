// The project's only use of libuv. One thread runs its loop, and starts and watches every program.
#include "runners/platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <system_error>
#include <thread>

#include "core/support/text/words.hpp"
#include "runners/platform/descriptor.hpp"
#include "runners/platform/sweeper.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

/// libuv's errors are negative values of errno.
void require_uv(int status) {
  if (status < 0) throw std::system_error(-status, std::generic_category(), "programs cannot be started");
}

/// A handle's memory must last until its loop has closed it.
struct CloseHandle {
  template <typename Kind>
  void operator()(Kind* handle) const {
    uv_close(reinterpret_cast<uv_handle_t*>(handle),
             [](uv_handle_t* closed) { delete reinterpret_cast<Kind*>(closed); });
  }
};
template <typename Kind>
using Handle = std::unique_ptr<Kind, CloseHandle>;

/// `init` is one of libuv's functions such as uv_timer_init. The handle's callbacks find `owner` in its `data`.
template <typename Kind, typename... Arguments>
Handle<Kind> open_handle(uv_loop_t& loop, void* owner, int (*init)(uv_loop_t*, Kind*, Arguments...),
                         std::type_identity_t<Arguments>... arguments) {
  auto handle = std::make_unique<Kind>();
  require_uv(init(&loop, handle.get(), arguments...));
  handle->data = owner;
  return Handle<Kind>(handle.release());
}

/// The end of one of a child's streams. It is a pipe and not a socket, on which `> /dev/stderr` would fail.
class Capture {
 public:
  Capture(uv_loop_t& loop, std::size_t kept_bytes)
      : kept_bytes_(kept_bytes), pipe_(open_handle(loop, this, uv_pipe_init, 0)) {
    std::array<int, 2> ends{};
    require_uv(uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0));
    reading_ = ends[0];
    writing_.reset(ends[1]);
    require_uv(uv_pipe_open(pipe_.get(), reading_));
    require_uv(uv_read_start(
        reinterpret_cast<uv_stream_t*>(pipe_.get()),
        [](uv_handle_t* pipe, std::size_t /*suggested*/, uv_buf_t* room) {
          std::vector<char>& buffer = static_cast<Capture*>(pipe->data)->buffer_;
          *room = uv_buf_init(buffer.data(), static_cast<unsigned>(buffer.size()));
        },
        [](uv_stream_t* pipe, ssize_t count, const uv_buf_t* /*room*/) {
          if (count < 0) uv_read_stop(pipe);
          static_cast<Capture*>(pipe->data)->keep(count);
        }));
  }

  Descriptor& writing() { return writing_; }

  /// Adds what is still in the pipe. It does not wait for the pipe to close, since a daemon may hold it open.
  std::string take() {
    for (int reads = 0; reads < 32 && keep(read(reading_, buffer_.data(), buffer_.size())); ++reads) {
    }
    if (text_.size() > kept_bytes_) cut();
    return std::move(text_);
  }
  [[nodiscard]] bool was_cut() const { return was_cut_; }

 private:
  /// Moves that many bytes from the buffer to the text. False if there are none.
  bool keep(ssize_t count) {
    if (count <= 0) return false;
    text_.append(buffer_.data(), static_cast<std::size_t>(count));
    if (text_.size() > 2 * kept_bytes_) cut();
    return true;
  }

  void cut() {
    text_.erase(0, text_.size() - kept_bytes_);
    was_cut_ = true;
  }

  std::size_t kept_bytes_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{64} << 10U);
  Handle<uv_pipe_t> pipe_;
  /// The handle owns it.
  int reading_ = -1;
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

/// Starts a program in a new session, and returns its process id or a negative errno. `streams` are its stdin, stdout
/// and stderr, with -1 for none.
///
/// uv_spawn cannot serve a timer of programs. It forks, and the child is then charged for dropping its copy of our
/// memory, about 3 ms of CPU time for each 100 MB. It also reaps the child without reading what that has used.
int spawn(const Launch& launch, std::array<int, 3> streams) {
  const std::filesystem::path found = find_program(launch);
  if (found.empty()) return -ENOENT;
  const std::filesystem::path program = std::filesystem::absolute(found);
  Words arguments = launch.arguments;
  Words variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!launch.environment.contains(std::string(*entry, std::strcspn(*entry, "=")))) variables.emplace_back(*entry);
  }
  for (const auto& [name, value] : launch.environment) variables.push_back(fmt::format("{}={}", name, value));

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int stream : streams) {
    if (stream < 0) posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
    if (stream >= 0) posix_spawn_file_actions_adddup2(&actions, stream, number);
    ++number;
  }
  posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  posix_spawnattr_t attributes{};
  posix_spawnattr_init(&attributes);
  sigset_t none{};
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, pointers_to(arguments).data(),
                                pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error != 0 ? -error : child;
}

double seconds_of(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// A call of run_process, which waits until there is an `ending`.
struct Request {
  const Launch& launch;
  std::optional<Ending> ending;
  std::condition_variable has_ending;
};

/// A program from its start until it is reaped.
class Child {
 public:
  /// Throws std::system_error if it cannot be started.
  Child(uv_loop_t& loop, Request& request)
      : request_(request),
        out_(loop, request.launch.kept_bytes),
        err_(loop, request.launch.kept_bytes),
        start_s_(wall_clock_s()),
        id_(spawn(request.launch, {-1, out_.writing().get(), err_.writing().get()})) {
    require_uv(id_);
    out_.writing().reset();
    err_.writing().reset();
  }

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] Request& request() const { return request_; }

  /// Kills it if its time is up. Returns the seconds until this should be called again.
  double enforce_timeout() {
    const double left_s = start_s_ + request_.launch.timeout_s - wall_clock_s();
    if (left_s > 0) return left_s;
    timed_out_ = true;
    end_session(id_);
    return 1;
  }

  /// Its wall time, if it has ended. It stays unreaped, so that its id is not reused before its session is ended.
  [[nodiscard]] std::optional<double> wall_s() const {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != id_) return {};
    return wall_clock_s() - start_s_;
  }

  Ending reap(double wall_s) {
    int status = 0;
    rusage usage{};
    if (wait4(id_, &status, WNOHANG, &usage) != id_) return {.code = ECHILD};
    const Ending::Kind kind = WIFEXITED(status) ? Ending::Kind::exited : Ending::Kind::signalled;
    return {.kind = timed_out_ ? Ending::Kind::timed_out : kind,
            .code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
            .out = out_.take(),
            .err = err_.take(),
            .out_was_cut = out_.was_cut(),
            .wall_s = wall_s,
            .cpu_s = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
            .peak_bytes = 1024 * static_cast<double>(usage.ru_maxrss)};
  }

 private:
  Request& request_;
  Capture out_;
  Capture err_;
  double start_s_;
  int id_;
  bool timed_out_ = false;
};

/// The start of the path of every ScratchFolder of this process, and of nothing else.
std::string new_folder_prefix() {
  std::array<char, 4096> folder{};
  std::size_t size = folder.size();
  require_uv(uv_os_tmpdir(folder.data(), &size));
  std::random_device random;
  return (std::filesystem::absolute(size > 0 ? folder.data() : "/tmp") /
          fmt::format("lodbench-{:08x}{:08x}-", random(), random()))
      .string();
}

/// libuv aborts if a descriptor of its own gets the number of a standard stream, as it would after `lodbench <&-`.
void fill_closed_streams() {
  int spare = 0;
  while (spare >= 0 && spare <= STDERR_FILENO) spare = open("/dev/null", O_RDWR);
  if (spare >= 0) close(spare);
}

/// Owns the loop, its thread and the sweeper. Other threads hand it requests, and wait.
class Watcher {
 public:
  static Watcher& instance() {
    static Watcher watcher;
    return watcher;
  }

  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  Ending run(const Launch& launch) {
    Request request{launch};
    std::unique_lock lock(mutex_);
    waiting_.push_back(&request);
    uv_async_send(wake_.get());
    request.has_ending.wait(lock, [&request] { return request.ending.has_value(); });
    return std::move(*request.ending);
  }

  std::filesystem::path make_folder() {
    const std::scoped_lock lock(mutex_);
    std::string pattern = folder_prefix_ + "XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "no temporary folder; check TMPDIR");
    return pattern;
  }

 private:
  Watcher() {
    fill_closed_streams();
    require_uv(uv_loop_init(&loop_));
    wake_ = open_handle(loop_, this, uv_async_init, [](uv_async_t* wake) { owner_of(wake).review(); });
    timer_ = open_handle(loop_, this, uv_timer_init);
    listen_for(SIGCHLD, [](uv_signal_t* heard, int /*number*/) { owner_of(heard).review(); });
    // After these, all is swept before lodbench ends; after any other signal, a moment later.
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
      struct sigaction current{};
      if (sigaction(number, nullptr, &current) == 0 && current.sa_handler == SIG_DFL)
        listen_for(number, [](uv_signal_t* heard, int heard_number) { owner_of(heard).die_of(heard_number); });
    }
    start_sweeper();
    thread_ = std::thread([this] { serve(); });
  }

  ~Watcher() {
    {
      const std::scoped_lock lock(mutex_);
      is_stopping_ = true;
      uv_async_send(wake_.get());
    }
    thread_.join();
  }

  template <typename Kind>
  static Watcher& owner_of(Kind* handle) {
    return *static_cast<Watcher*>(handle->data);
  }

  void listen_for(int number, uv_signal_cb callback) {
    signals_.push_back(open_handle(loop_, this, uv_signal_init));
    require_uv(uv_signal_start(signals_.back().get(), callback, number));
  }

  /// Where there is no shell, programs still run, and `sweep` still ends them.
  void start_sweeper() {
    std::array<int, 2> ends{};
    require_uv(uv_pipe(ends.data(), 0, 0));
    const Descriptor reading(ends[0]);
    to_sweeper_.reset(ends[1]);
    sweeper_ = spawn(sweeper_launch(folder_prefix_), {reading.get(), -1, -1});
  }

  void tell_sweeper(std::string_view notice) {
    try {
      if (to_sweeper_.get() >= 0) to_sweeper_.write_all(notice);
    } catch (const std::runtime_error&) {
      to_sweeper_.reset();
    }
  }

  void serve() {
    // SIGCHLD may have been handed down blocked, and a sweeper that has gone must not end lodbench with SIGPIPE.
    sigset_t blocked{};
    pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
    sigdelset(&blocked, SIGCHLD);
    sigaddset(&blocked, SIGPIPE);
    pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  /// Does whatever is due. It is called for each request, at each child's end, and when the timer runs out.
  void review() {
    std::vector<Request*> requests;
    {
      const std::scoped_lock lock(mutex_);
      if (is_stopping_) return stop();
      requests.swap(waiting_);
    }
    for (Request* request : requests) start(*request);
    children_.remove_if([this](Child& child) { return finish_if_ended(child); });
    if (children_.empty()) return;
    // The thread sanitizer can hold back a signal, so never rely on SIGCHLD alone.
    double wait_s = 1;
    for (Child& child : children_) wait_s = std::min(wait_s, child.enforce_timeout());
    uv_update_time(&loop_);
    uv_timer_start(
        timer_.get(), [](uv_timer_t* timer) { owner_of(timer).review(); },
        static_cast<std::uint64_t>(std::ceil(1000 * wait_s)), 0);
  }

  void start(Request& request) {
    try {
      tell_sweeper(session_started_notice(children_.emplace_back(loop_, request).id()));
    } catch (const std::system_error& error) {
      answer(request, {.code = error.code().value()});
    }
  }

  bool finish_if_ended(Child& child) {
    const std::optional<double> wall_s = child.wall_s();
    if (!wall_s) return false;
    end_session(child.id());
    tell_sweeper(session_ended_notice(child.id()));
    answer(child.request(), child.reap(*wall_s));
    return true;
  }

  void answer(Request& request, Ending ending) {
    const std::scoped_lock lock(mutex_);
    request.ending = std::move(ending);
    request.has_ending.notify_one();
  }

  /// Returns when all programs are killed and all folders removed.
  void sweep() {
    // From here on, a second Ctrl-C ends lodbench at once.
    signals_.clear();
    for (const Child& child : children_) end_session(child.id());
    to_sweeper_.reset();
    while (sweeper_ > 0 && waitpid(sweeper_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  /// With no handle left, the loop ends.
  void stop() {
    sweep();
    children_.clear();
    timer_.reset();
    wake_.reset();
  }

  /// The lock is never released, so no thread makes another folder, or takes a killed program for a failed trial.
  [[noreturn]] void die_of(int signal_number) {
    mutex_.lock();
    sweep();
    std::raise(signal_number);
    // The first process of a container is immune to its own signals.
    _exit(128 + signal_number);
  }

  const std::string folder_prefix_ = new_folder_prefix();

  std::mutex mutex_;
  std::vector<Request*> waiting_;
  bool is_stopping_ = false;

  // Once the thread runs, only it touches these, except that any thread may send on `wake_`.
  uv_loop_t loop_{};
  Handle<uv_async_t> wake_;
  Handle<uv_timer_t> timer_;
  std::vector<Handle<uv_signal_t>> signals_;
  std::list<Child> children_;
  Descriptor to_sweeper_;
  int sweeper_ = 0;
  std::thread thread_;
};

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
  return Watcher::instance().run(launch);
}

ScratchFolder::ScratchFolder() : path_(Watcher::instance().make_folder()) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace lodbench::runner
