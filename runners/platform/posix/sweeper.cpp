#include "runners/platform/posix/sweeper.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace lodbench::runner {
namespace {

// A batch system signals every process of a job, hence the trap. In /proc/ID/stat, the name in brackets is followed by
// the state, the parent, the group and the session. A program may still write in the moment that it is killed, hence
// the second removal.
constexpr const char* sweeper_script = R"sh(
trap '' HUP INT QUIT TERM USR1 USR2 ALRM XCPU
live=' '
while read -r change id; do
  case $change in
    started) live="$live$id " ;;
    ended) live="${live%% $id *} ${live#* $id }" ;;
  esac
done
for id in $live; do kill -s KILL -- "-$id"; done
[ "$live" = ' ' ] || for file in /proc/[0-9]*/stat; do
  read -r line <"$file" || continue
  set -- ${line##*) }
  case $live in *" $4 "*) kill -s KILL -- "-$3" ;; esac
done
PATH=$PATH:/usr/bin:/bin
rm -rf -- "${FOLDER_PREFIX:?}"* || { sleep 1; rm -rf -- "$FOLDER_PREFIX"*; }
)sh";

}  // namespace

Launch sweeper_launch(const std::string& folder_prefix) {
  return {
      .arguments = {"/bin/sh", "-c", sweeper_script}, .folder = "/", .environment = {{"FOLDER_PREFIX", folder_prefix}}};
}

std::string session_started_notice(int session) {
  return fmt::format("started {}\n", session);
}

std::string session_ended_notice(int session) {
  return fmt::format("ended {}\n", session);
}

void end_session(int session) {
  kill(-session, SIGKILL);
  // Some wrappers, such as `timeout`, move what they run into a process group of its own.
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end; entry.increment(error)) {
    const auto process = static_cast<pid_t>(std::strtol(entry->path().filename().c_str(), nullptr, 10));
    if (process <= 0 || getsid(process) != session) continue;
    if (const pid_t group = getpgid(process); group > 1) kill(-group, SIGKILL);
  }
}

}  // namespace lodbench::runner
