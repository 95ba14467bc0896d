// A method: how the agents get from one frame to the next.
#pragma once

#include "scenarios/crowd/population.hpp"

namespace lodbench::crowd {

struct Frame {
  /// Before this one.
  std::uint64_t frames_done;
  /// As they are at its end.
  std::span<const lod::Viewer> viewers;
  const ParallelFor& parallel_for;
};

class Mover {
 public:
  Mover(const Scene& scene, Population& population) : scene_(scene), population_(population) {}
  virtual ~Mover() = default;

  /// Also has the population note the arrivals.
  virtual lod::StepWork advance(const Frame& frame) = 0;
  /// Whether agents can be added now.
  [[nodiscard]] virtual bool is_between_steps() const { return true; }
  virtual void on_added(std::uint32_t /*member*/) {}
  virtual void on_removed(std::uint32_t /*member*/) {}

  [[nodiscard]] virtual lod::AgentState state(std::uint32_t member) const {
    return population_.crowd().state(population_.id_of(member));
  }
  /// The share of the frames in which the member decides.
  [[nodiscard]] virtual float level(std::uint32_t /*member*/) const { return 1; }

 protected:
  const Scene& scene_;
  Population& population_;
};

std::unique_ptr<Mover> move_every_frame(const Scene& scene, Population& population);
std::unique_ptr<Mover> move_by_update_rate(const Scene& scene, Population& population);
std::unique_ptr<Mover> move_by_density(const Scene& scene, Population& population);

}  // namespace lodbench::crowd
