// The flags whose text has to be read. CLI11 would take -1, 010 and nan for counts, so it hands them over as typed.
#pragma once

#include <optional>
#include <string>

#include "runners/workflows/session.hpp"

namespace lodbench::runner {

struct TypedFlags {
  std::optional<std::string> threads;
  std::optional<std::string> time_limit;
  std::optional<std::string> inconclusive;
  std::optional<std::string> point;
  std::optional<std::string> seeds;
  std::optional<std::string> shard;
  std::optional<std::string> seed;
  std::optional<std::string> every;
  std::optional<std::string> rel;
  std::optional<std::string> abs;
  std::optional<std::string> minutes;
  std::optional<std::string> seconds_per_run;
  std::optional<std::string> skip;
  std::optional<std::string> keep;
  std::optional<std::string> keep_limit;
  std::optional<std::string> cache_limit;
  std::optional<std::string> trials;
  Words where;
  Words aliases;
};

/// Sets the session's options. A flag that is wrong stays unset, and is one of the session's problems.
void read_flags(const TypedFlags& flags, Session& session);

}  // namespace lodbench::runner
