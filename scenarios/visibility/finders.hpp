// The methods. Each names candidates, among which every visible object should be.
#pragma once

#include "scenarios/visibility/swarm.hpp"

namespace lodbench::visibility {

struct Work {
  std::uint64_t objects_touched = 0;
  std::uint64_t cell_changes = 0;
  std::uint64_t events = 0;
  std::uint64_t early_events = 0;
};

class Finder {
 public:
  virtual ~Finder() = default;
  /// Called for each frame in turn, from 1. Appends the candidates, perhaps more than once.
  virtual void find(std::uint32_t frame, std::span<const lod::Viewer> viewers, std::vector<std::uint32_t>& candidates,
                    Work& work) = 0;
};

std::unique_ptr<Finder> make_finder(std::string_view method, const Scene& scene, const Swarm& swarm);

}  // namespace lodbench::visibility
