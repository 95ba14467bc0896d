#include "runners/platform/posix/spawn.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <unistd.h>
#include <uv.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "core/support/text/words.hpp"
#include "runners/platform/descriptor.hpp"
#include "runners/platform/system.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace lodbench::runner {
namespace {

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// A stream that is at its end at once. In a bare root, which has no /dev/null, it is a pipe without a writer.
int open_nothing() {
  if (const int device = open("/dev/null", O_RDWR | O_CLOEXEC); device >= 0) return device;
  std::array<int, 2> ends{-1, -1};
  if (uv_pipe(ends.data(), 0, 0) == 0) close(ends[1]);
  return ends[0];
}

}  // namespace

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

  const Descriptor nothing(open_nothing());
  if (!nothing.is_open()) return -errno;
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; const int stream : streams)
    posix_spawn_file_actions_adddup2(&actions, stream >= 0 ? stream : nothing.get(), number++);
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

}  // namespace lodbench::runner
