// Agents walk through each other in long steps, more slowly where their cell is crowded. Obstacles still hold them.
#include <algorithm>
#include <numbers>

#include "core/support/bits.hpp"
#include "scenarios/crowd/cell_table.hpp"
#include "scenarios/crowd/methods/mover.hpp"

namespace lodbench::crowd {
namespace {

class Density final : public Mover {
 public:
  Density(const Scene& scene, Population& population) : Mover(scene, population), cell_of_(population.size()) {
    for (const Kind& kind : scene.layout.kinds)
      cell_size_ = std::max(cell_size_, scene.density.cell_radii * kind.settings.radius);
  }

  lod::StepWork advance(const Frame& frame) override {
    lod::StepWork work;
    if (frames_ahead_ == 0) {
      frames_ahead_ = scene_.density.step_frames;
      population_.steer_all(frame.frames_done);
      set_speeds();
      work = walkers_.step(seconds_ahead(), true, frame.parallel_for);
    }
    if (--frames_ahead_ == 0) population_.note_arrivals(frame.frames_done + 1);
    return work;
  }

  [[nodiscard]] bool is_between_steps() const override { return frames_ahead_ == 0; }
  [[nodiscard]] float level(std::uint32_t /*member*/) const override {
    return 1 / static_cast<float>(scene_.density.step_frames);
  }

  /// The crowd is already at the end of its long step.
  [[nodiscard]] lod::AgentState state(std::uint32_t member) const override {
    const auto [position, velocity] = Mover::state(member);
    return {scene_.layout.wrapped(position - seconds_ahead() * velocity), velocity};
  }

 private:
  [[nodiscard]] float seconds_ahead() const {
    return static_cast<float>(static_cast<double>(frames_ahead_) * scene_.step_s);
  }

  /// The share of a cell that the agent covers, or in 3D fills.
  [[nodiscard]] float coverage_of(const Kind& kind) const {
    const float size = kind.settings.radius / cell_size_;
    return std::numbers::pi_v<float> * size * size * (scene_.layout.has_height ? size * 4 / 3 : 1);
  }

  /// Each layer has cells of its own.
  static CellKey layer_key(std::uint32_t layer_bit) { return CellKey{layer_bit} * 0x9e3779b97f4a7c15U; }

  [[nodiscard]] float coverage_of_others(std::uint32_t cell, const Kind& kind) const {
    const std::uint32_t own_layer = kind.settings.layers;
    float coverage = (kind.settings.avoids & own_layer) != 0 ? coverages_[cell] - coverage_of(kind) : 0;
    each_bit(kind.settings.avoids & ~own_layer, [&](std::uint32_t layer) {
      if (const auto other = cells_.find(cells_.keys()[cell] - layer_key(own_layer) + layer_key(1U << layer)))
        coverage += coverages_[*other];
    });
    return coverage;
  }

  void set_speeds() {
    const Layout& layout = scene_.layout;
    lod::Crowd& crowd = walkers_.crowd();
    cells_.reset(crowd.size());
    coverages_.assign(crowd.size(), 0);
    for (std::uint32_t member = 0; member < population_.size(); ++member) {
      if (!population_.is_present(member)) continue;
      cell_of_[member] = cells_.add(cell_at(Mover::state(member).position, 1 / cell_size_) +
                                    layer_key(layout.kind_of(member).settings.layers));
      coverages_[cell_of_[member]] += coverage_of(layout.kind_of(member));
    }
    for (std::uint32_t member = 0; member < population_.size(); ++member) {
      const Kind& kind = layout.kind_of(member);
      if (!population_.is_present(member) || kind.settings.is_scripted) continue;
      const float share = population_.pace_of(member) *
                          std::clamp(1 - coverage_of_others(cell_of_[member], kind) / scene_.density.jam_coverage,
                                     scene_.density.slowest_share, 1.0F);
      if (layout.members[member].has_goal) {
        crowd.set_preferred_speed(walkers_.id_of(member), share * kind.settings.preferred_speed);
      } else {
        crowd.set_preferred_velocity(walkers_.id_of(member), share * layout.members[member].target);
      }
    }
  }

  float cell_size_ = 0;
  std::uint64_t frames_ahead_ = 0;
  CellTable cells_;
  std::vector<std::uint32_t> cell_of_;
  std::vector<float> coverages_;
};

}  // namespace

std::unique_ptr<Mover> move_by_density(const Scene& scene, Population& population) {
  return std::make_unique<Density>(scene, population);
}

}  // namespace lodbench::crowd
