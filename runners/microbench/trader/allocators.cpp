// Times the allocators, and each policy's whole choice, on the frames of a walk through the market.
#include <fmt/format.h>

#include "runners/microbench/trader/parts.hpp"
#include "scenarios/market/simulation.hpp"

namespace lodbench::market {
namespace {

class TimedAllocator final : public lod::Allocator {
 public:
  TimedAllocator(std::unique_ptr<Allocator> inner, Timings& timings) : inner_(std::move(inner)), timings_(timings) {}

  lod::Allocation allocate(const lod::AllocationFrame& frame, std::span<lod::Solution> solutions) override {
    lod::Allocation allocation;
    timings_.time([&] { allocation = inner_->allocate(frame, solutions); });
    return allocation;
  }

 private:
  std::unique_ptr<Allocator> inner_;
  Timings& timings_;
};

class TimedPolicy final : public Policy {
 public:
  TimedPolicy(std::unique_ptr<Policy> inner, Timings& timings) : inner_(std::move(inner)), timings_(timings) {}

  void decide(const Situation& now, Decision& decision) override {
    timings_.time([&] { inner_->decide(now, decision); });
  }
  [[nodiscard]] std::span<const std::uint32_t> active() const override { return inner_->active(); }

 private:
  std::unique_ptr<Policy> inner_;
  Timings& timings_;
};

struct Entrant {
  const char* name;
  /// Null for a distance method.
  std::unique_ptr<lod::Allocator> allocator{};
  Timings allocation{};
  Timings choice{};
  std::unique_ptr<Simulation> simulation{};
};

/// Each plays its own market, a second at a time and in turn, so that all meet the same machine.
void race(const Scene& scene, std::span<Entrant> entrants) {
  for (Entrant& one : entrants) {
    const auto make_policy = [&](bool /*is_measured*/) {
      if (one.allocator == nullptr)
        return std::make_unique<TimedPolicy>(make_ladder_policy(scene, one.name), one.choice);
      return std::make_unique<TimedPolicy>(
          make_trading_policy(scene, std::make_unique<TimedAllocator>(std::move(one.allocator), one.allocation)),
          one.choice);
    };
    one.simulation = start_simulation(scene, make_policy, choices_of(one.name), 1);
    one.simulation->skip_metrics();
  }
  for (int second = 1; second <= 90; ++second) {
    for (Entrant& one : entrants) one.simulation->advance_to(second, one_by_one);
  }
}

void compare_on(const char* title, const Record& budgets) {
  const Scene scene = scene_with({{"budgets", budgets}});
  std::array<Entrant, 4> entrants{{{"basic", lod::make_basic_trader(scene.menu)},
                                   {"improved", lod::make_improved_trader(scene.menu)},
                                   {"prices", lod::make_price_allocator(scene.menu, scene.prices)},
                                   {"frustum_fill"}}};
  race(scene, entrants);
  fmt::print("500 people, {}\n{:12} {:>16} {:>12} {:>12} {:>12}\n", title, "", "whole choice, us", "allocator",
             "its 99th", "basic / it");
  for (const Entrant& one : entrants) {
    fmt::print("{:12} {:16.1f}", one.name, one.choice.mean());
    if (!one.allocation.microseconds.empty())
      fmt::print(" {:12.1f} {:12.1f} {:12.1f}", one.allocation.mean(), one.allocation.percentile_99(),
                 entrants[0].allocation.mean() / one.allocation.mean());
    fmt::print("\n");
  }
}

}  // namespace

void compare_allocators() {
  compare_on("one resource", {});
  compare_on("four resources", {{"memory", 1300}, {"network", 1500}, {"paths", 640}});
}

}  // namespace lodbench::market
