#include "runners/platform/cpu_quota.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <optional>

#include "core/support/text/words.hpp"

namespace lodbench::runner {
namespace {

namespace fs = std::filesystem;

constexpr double no_quota = std::numeric_limits<double>::infinity();

bool lists_cpu(std::string_view controllers) {
  const Words names = split(controllers, ',');
  return std::ranges::find(names, "cpu") != names.end();
}

/// The process's group. A line is like "4:cpu,cpuacct:/jobs/7", and in version 2 "0::/jobs/7".
std::optional<fs::path> own_group(const fs::path& root, bool is_version_2) {
  std::ifstream file(root / "proc/self/cgroup");
  for (std::string line; std::getline(file, line);) {
    const Words fields = split(line, ':');
    if (fields.size() >= 3 && (is_version_2 ? fields[1].empty() : lists_cpu(fields[1])))
      return line.substr(fields[0].size() + fields[1].size() + 2);
  }
  return std::nullopt;
}

/// The table of mounts writes a blank as \040, and a backslash as \134.
fs::path mounted_path(std::string text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1))
    text.replace(at, 4, 1, static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), nullptr, 8)));
  return text;
}

/// A group may use `quota` microseconds in each `period`. No limit is written as "max", or in version 1 as -1.
double quota_in(const fs::path& group, bool is_version_2) {
  double quota = 0;
  double period = 0;
  if (is_version_2) {
    std::ifstream(group / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : no_quota;
}

/// `mount` is a line of mountinfo, such as "37 36 0:33 /jobs /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu". That one
/// shows the group /jobs, and those below it, in the folder /sys/fs/cgroup/cpu.
double quota_in_mount(const fs::path& root, const Words& mount) {
  if (mount.size() < 10) return no_quota;
  const std::string& type = mount[mount.size() - 3];
  const bool is_version_2 = type == "cgroup2";
  if (!is_version_2 && (type != "cgroup" || !lists_cpu(mount.back()))) return no_quota;
  const std::optional<fs::path> group = own_group(root, is_version_2);
  const fs::path below = group ? group->lexically_relative(mounted_path(mount[3])) : fs::path();
  if (below.empty() || *below.begin() == "..") return no_quota;

  fs::path folder = root / mounted_path(mount[4]).relative_path();
  double least = quota_in(folder, is_version_2);
  for (const fs::path& name : below) least = std::min(least, quota_in(folder /= name, is_version_2));
  return least;
}

}  // namespace

double cpu_quota(const fs::path& root) {
  double least = no_quota;
  std::ifstream mounts(root / "proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) least = std::min(least, quota_in_mount(root, split(line, ' ')));
  return least;
}

}  // namespace lodbench::runner
