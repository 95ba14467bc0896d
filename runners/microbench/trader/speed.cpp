// Times the allocators on the frames of a walk through the market, and a whole frame of the trader at two populations.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "runners/config/conform.hpp"
#include "runners/config/declarations.hpp"
#include "runners/platform/system.hpp"
#include "scenarios/market/market.hpp"
#include "scenarios/market/simulation.hpp"
#include "scenarios/market/tour.hpp"

namespace lodbench::market {
namespace {

using runner::wall_clock_s;

Scene scene_with(const Record& params) {
  SharedInputs shared;
  Problems problems;
  std::optional<Scene> scene =
      read_scene(runner::with_defaults(runner::params_declaration(Market().info()), params).record(), shared, problems);
  if (!scene) throw std::invalid_argument(problems.listed()[0].text());
  return std::move(*scene);
}

struct Timings {
  std::vector<double> microseconds;

  template <typename Work>
  void time(const Work& work) {
    const double start_s = wall_clock_s();
    work();
    microseconds.push_back(1e6 * (wall_clock_s() - start_s));
  }
  [[nodiscard]] double mean() const {
    return std::accumulate(microseconds.begin(), microseconds.end(), 0.0) / static_cast<double>(microseconds.size());
  }
  double percentile_99() {
    std::ranges::sort(microseconds);
    return microseconds[microseconds.size() * 99 / 100];
  }
};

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
  const Scene* scene;
  std::unique_ptr<lod::Allocator> allocator;
  Timings allocation;
  Timings frame;
  std::unique_ptr<Simulation> simulation;
};

/// Each plays its own market, a second at a time and in turn, so that all meet the same machine.
void race(std::span<Entrant> entrants) {
  for (Entrant& one : entrants) {
    const auto make_policy = [&one](bool /*is_measured*/) {
      return std::make_unique<TimedPolicy>(
          make_trading_policy(*one.scene, std::make_unique<TimedAllocator>(std::move(one.allocator), one.allocation)),
          one.frame);
    };
    one.simulation = start_simulation(*one.scene, make_policy, 1);
    one.simulation->skip_metrics();
  }
  for (int second = 1; second <= 90; ++second) {
    for (Entrant& one : entrants) one.simulation->advance_to(second, one_by_one);
  }
}

void compare_allocators(const char* title, const Record& budgets) {
  const Scene scene = scene_with({{"budgets", budgets}});
  std::array<Entrant, 3> entrants{{{"basic", &scene, lod::make_basic_trader(scene.menu)},
                                   {"improved", &scene, lod::make_improved_trader(scene.menu)},
                                   {"prices", &scene, lod::make_price_allocator(scene.menu, scene.prices)}}};
  race(entrants);
  fmt::print("500 people, {}\n{:10} {:>12} {:>12} {:>12} {:>24}\n", title, "", "mean us", "99th us", "basic / it",
             "with criticality, us");
  for (Entrant& one : entrants) {
    fmt::print("{:10} {:12.1f} {:12.1f} {:12.1f} {:24.1f}\n", one.name, one.allocation.mean(),
               one.allocation.percentile_99(), entrants[0].allocation.mean() / one.allocation.mean(), one.frame.mean());
  }
}

/// The market moves only those who exist. This is what the grid would cost if everyone walked in every frame.
double upkeep_microseconds(const Scene& scene) {
  const People people(scene, 1);
  lod::CellGrid grid = people.grid();
  Timings timings;
  for (int frame = 1; frame <= 60; ++frame) {
    const lod::Float2 walked =
        (walking_speed * static_cast<float>(frame * scene.timeline.step_s)) * lod::Float2{0.6F, 0.8F};
    timings.time([&] {
      for (std::uint32_t person = 0; person < scene.people; ++person)
        grid.assign(person, grid.layout().under(people.positions()[person].xy() + walked, 0));
    });
  }
  return timings.mean();
}

void compare_populations() {
  const Scene small = scene_with({{"entities", 10'000}});
  const Scene large = scene_with({{"entities", 1'000'000}});
  std::array<Entrant, 2> entrants{{{"10,000", &small, lod::make_price_allocator(small.menu, small.prices)},
                                   {"1,000,000", &large, lod::make_price_allocator(large.menu, large.prices)}}};
  race(entrants);
  fmt::print("prices, with sightings and criticality\n{:10} {:>12} {:>12} {:>36}\n", "people", "mean us", "99th us",
             "the grid, if everyone walked, us");
  for (Entrant& one : entrants)
    fmt::print("{:10} {:12.1f} {:12.1f} {:36.1f}\n", one.name, one.frame.mean(), one.frame.percentile_99(),
               upkeep_microseconds(*one.scene));
  fmt::print("ratio {:.2f}\n", entrants[1].frame.mean() / entrants[0].frame.mean());
}

}  // namespace
}  // namespace lodbench::market

int main() try {
  using namespace lodbench;
  market::compare_allocators("one resource", {});
  market::compare_allocators("four resources", {{"memory", 1300}, {"network", 1500}, {"paths", 640}});
  market::compare_populations();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
