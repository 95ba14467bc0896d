// Every agent decides in every frame.
#include "scenarios/crowd/methods/mover.hpp"

namespace lodbench::crowd {
namespace {

class EveryFrame final : public Mover {
 public:
  using Mover::Mover;

  lod::StepWork advance(const Frame& frame) override {
    population_.steer_all(frame.frames_done);
    const lod::StepWork work = walkers_.step(static_cast<float>(scene_.step_s), true, frame.parallel_for);
    population_.note_arrivals(frame.frames_done + 1);
    return work;
  }
};

}  // namespace

std::unique_ptr<Mover> move_every_frame(const Scene& scene, Population& population) {
  return std::make_unique<EveryFrame>(scene, population);
}

}  // namespace lodbench::crowd
