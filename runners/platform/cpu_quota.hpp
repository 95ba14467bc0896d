// The share of the machine's processors that a container, a systemd unit or a batch job grants this process.
#pragma once

#include <filesystem>

namespace lodbench::runner {

/// How many processors' worth of time this process may use, such as 1.5 under `docker run --cpus 1.5`, or infinity.
/// It is the least quota of the process's control group and of those above it, in version 1 or 2. `root` is the folder
/// that holds proc/ and sys/. A file that is absent or cannot be understood sets no limit.
double cpu_quota(const std::filesystem::path& root);

}  // namespace lodbench::runner
