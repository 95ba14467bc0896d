#pragma once

#include <cstdint>

namespace lodbench::interest {

/// Sums over frames and servers.
struct Work {
  std::uint64_t comparisons = 0;
  std::uint64_t servers_contacted = 0;
  std::uint64_t global_objects = 0;
  /// The objects that servers hold of other servers, and those of them that some querier wants.
  std::uint64_t remote_objects = 0;
  std::uint64_t wanted_remote_objects = 0;
  std::uint64_t position_updates = 0;
  std::uint64_t migrations = 0;
  std::uint64_t messages = 0;
  std::uint64_t bytes = 0;
};

}  // namespace lodbench::interest
