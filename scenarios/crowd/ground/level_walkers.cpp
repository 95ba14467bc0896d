// On a level, the library's NavCrowd does all the steering.
#include <utility>

#include "lodbench/nav_crowd.hpp"
#include "scenarios/crowd/ground/walkers.hpp"

namespace lodbench::crowd {
namespace {

class LevelWalkers final : public Walkers {
 public:
  LevelWalkers(const Scene& scene, bool uses_simd)
      : Walkers(scene),
        level_(*scene.layout.level),
        crowd_(level_.mesh, {.avoidance = scene.avoidance, .uses_simd = uses_simd}) {}

  void add(std::uint32_t member, const lod::AgentState& state, const lod::AgentSettings& settings) override {
    ids_[member] = crowd_.add(level_.place_of(state.position), state.velocity.xy(), settings).value();
    set_member_of(ids_[member], member);
  }
  void remove(std::uint32_t member) override { crowd_.remove(std::exchange(ids_[member], {})); }
  void set_goal(std::uint32_t member, lod::Float3 goal) override {
    crowd_.set_goal(ids_[member], level_.place_of(goal), scene_.layout.kind_of(member).arrival_distance);
  }
  void set_door_open(std::uint32_t door, bool is_open) override { crowd_.set_door_open(door, is_open); }

  lod::StepWork step(float step_s, bool all_decide, const ParallelFor& parallel_for) override {
    return all_decide ? crowd_.step(step_s, parallel_for) : crowd_.step_woken(step_s, parallel_for);
  }
  [[nodiscard]] std::span<const lod::AgentId> arrivals() const override { return crowd_.arrivals(); }
  [[nodiscard]] std::uint64_t search_work() const override { return crowd_.work().portals_searched; }
  [[nodiscard]] lod::Crowd& crowd() override { return crowd_.crowd(); }

 private:
  const LevelMap& level_;
  navigation::NavCrowd crowd_;
};

}  // namespace

std::unique_ptr<Walkers> level_walkers(const Scene& scene, bool uses_simd) {
  return std::make_unique<LevelWalkers>(scene, uses_simd);
}

}  // namespace lodbench::crowd
