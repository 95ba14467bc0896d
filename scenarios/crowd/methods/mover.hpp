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

/// Totals since the start of the run.
struct ProxyWork {
  std::uint64_t legs = 0;
  /// To the full model.
  std::uint64_t handovers = 0;
  std::uint64_t sight_tests = 0;
};

/// Whether any of the viewers sees the subject.
inline bool is_in_view(const Terrain& terrain, std::span<const lod::Viewer> viewers, const lod::Subject& subject) {
  return std::ranges::any_of(viewers, [&](const lod::Viewer& viewer) { return terrain.is_in_view(viewer, subject); });
}

class Mover {
 public:
  Mover(const Scene& scene, Population& population)
      : scene_(scene), population_(population), walkers_(population.walkers()) {}
  virtual ~Mover() = default;

  /// Also has the population note the arrivals.
  virtual lod::StepWork advance(const Frame& frame) = 0;
  /// Whether agents can be added now.
  [[nodiscard]] virtual bool is_between_steps() const { return true; }
  virtual void on_added(std::uint32_t member) { population_.embody(member, population_.start_of(member)); }
  virtual void on_removed(std::uint32_t /*member*/) {}
  virtual void on_doors_moved() {}

  [[nodiscard]] virtual lod::AgentState state(std::uint32_t member) const {
    return walkers_.crowd().state(walkers_.id_of(member));
  }
  /// The share of the frames in which the member decides. It is 0 while a proxy stands in for it.
  [[nodiscard]] virtual float level(std::uint32_t /*member*/) const { return 1; }
  [[nodiscard]] virtual ProxyWork proxy_work() const { return {}; }

 protected:
  const Scene& scene_;
  Population& population_;
  Walkers& walkers_;
};

std::unique_ptr<Mover> move_every_frame(const Scene& scene, Population& population);
std::unique_ptr<Mover> move_by_update_rate(const Scene& scene, Population& population);
std::unique_ptr<Mover> move_by_density(const Scene& scene, Population& population);
/// The scene must have its atlas.
std::unique_ptr<Mover> move_by_proxy(const Scene& scene, Population& population, Seed seed);

}  // namespace lodbench::crowd
