// One thread runs libuv's loop, and starts and watches every program.
#include "runners/platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <list>
#include <mutex>
#include <optional>
#include <random>
#include <system_error>
#include <thread>

#include "runners/platform/descriptor.hpp"
#include "runners/platform/posix/spawn.hpp"
#include "runners/platform/posix/stream_capture.hpp"
#include "runners/platform/posix/sweeper.hpp"
#include "runners/platform/posix/uv_handle.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::runner {
namespace {

#ifdef __APPLE__
constexpr double bytes_of_resident_unit = 1;
#else
constexpr double bytes_of_resident_unit = 1024;
#endif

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
            .peak_bytes = bytes_of_resident_unit * static_cast<double>(usage.ru_maxrss)};
  }

 private:
  Request& request_;
  StreamCapture out_;
  StreamCapture err_;
  double start_s_;
  int id_;
  bool timed_out_ = false;
};

/// The start of the path of every ScratchFolder of this process, and of nothing else.
std::string new_folder_prefix() {
  std::array<char, 4096> folder{};
  std::size_t size = folder.size();
  require_uv(uv_os_tmpdir(folder.data(), &size));
  std::filesystem::path parent = size > 0 ? folder.data() : "/tmp";
  // A bare root has no /tmp.
  if (parent == "/tmp" && access("/tmp", F_OK) != 0) parent = ".";
  std::random_device random;
  return (std::filesystem::absolute(parent) / fmt::format("lodbench-{:08x}{:08x}-", random(), random())).string();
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

Ending run_process(const Launch& launch) {
  return Watcher::instance().run(launch);
}

ScratchFolder::ScratchFolder() : path_(Watcher::instance().make_folder()) {}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace lodbench::runner
