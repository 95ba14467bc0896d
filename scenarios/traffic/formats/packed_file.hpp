// Files that may be gzipped.
#pragma once

#include <cstddef>
#include <string>

namespace lodbench::traffic {

struct Content {
  std::string bytes;
  bool gzipped = false;
};

/// Reads at least `wanted` bytes if there are that many, unpacking them if they are gzipped. Throws
/// std::runtime_error, which gives the cause but not the path.
Content read_start(const std::string& path, std::size_t wanted);

/// All of one of SUMO's files. It also throws for one that unpacks to 2 GiB or more.
std::string read_sumo_bytes(const std::string& path);

}  // namespace lodbench::traffic
