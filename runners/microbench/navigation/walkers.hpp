// The same journeys, walked by our crowd or by Detour's. Both have the agent of Recast's demo.
#pragma once

#include <memory>

#include "lodbench/navmesh.hpp"

namespace lodbench::microbench {

inline constexpr float walk_step_s = 1.0F / 30;
inline constexpr float walker_radius_m = 0.6F;

struct Journey {
  navigation::Float3 start;
  navigation::Float3 goal;
};

class Walkers {
 public:
  virtual ~Walkers() = default;

  /// Adds the agents, and asks for their paths.
  virtual void set_out(std::span<const Journey> journeys) = 0;
  virtual void step() = 0;
  /// Agents are numbered as their journeys are.
  [[nodiscard]] virtual navigation::Float3 position(std::size_t agent) const = 0;
  virtual void remove(std::size_t agent) = 0;
};

/// The presets of Recast's demo.
enum class DetourQuality : std::uint8_t { low, high };

std::unique_ptr<Walkers> our_walkers(const navigation::NavMesh& mesh);
std::unique_ptr<Walkers> detour_walkers(const navigation::NavMesh& mesh, DetourQuality quality);

}  // namespace lodbench::microbench
