// Times several ways of stepping crowds, in turns, so that all meet the same machine.
#pragma once

#include <functional>
#include <memory>

#include "runners/microbench/crowd/scenes.hpp"

namespace lodbench::microbench {

struct Runner {
  std::string name;
  const CrowdScene* scene;
  /// Before each step, and not timed: a peer's agents need telling where they want to go.
  std::function<void()> prepare;
  std::function<void()> step;
};

enum class Kernel : std::uint8_t { best, avx2, scalar };

/// Ours is timed whole, with its steering to goals.
Runner ours(const CrowdScene& scene, lod::Avoidance avoidance, Kernel kernel, std::size_t threads = 1);

/// Prints each one's wall time for an agent's step, and its speed against the first.
void race(std::vector<Runner> runners);

/// Races a peer against each of our kernels.
void race_peer(const Runner& peer, lod::Avoidance avoidance);

}  // namespace lodbench::microbench
