#include "runners/microbench/crowd/race.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <algorithm>

#include "runners/platform/parallel.hpp"
#include "runners/platform/system.hpp"

namespace lodbench::microbench {

Runner ours(const CrowdScene& scene, lod::Avoidance avoidance, Kernel kernel, std::size_t threads) {
  const auto obstacles = std::make_shared<lod::ObstacleMap>(scene.obstacles);
  const auto crowd =
      std::make_shared<lod::Crowd>(lod::CrowdOptions{avoidance, obstacles.get(), kernel != Kernel::scalar});
  crowd->reserve(scene.starts.size());
  for (std::size_t i = 0; i < scene.starts.size(); ++i) {
    const lod::AgentId agent = crowd->add({scene.starts[i]}, scene.settings).value();
    if (scene.has_goals) {
      crowd->set_goal(agent, scene.targets[i], scene.settings.radius);
    } else {
      crowd->set_preferred_velocity(agent, scene.targets[i]);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  const std::int64_t supported = hwy::SupportedTargets();
  const std::int64_t usable = kernel == Kernel::avx2 ? supported & ~(HWY_AVX2 - 1) : supported;
  const std::int64_t target = usable & HWY_TARGETS & -(usable & HWY_TARGETS);
  std::string name = kernel == Kernel::scalar ? "scalar" : hwy::TargetName(target);
  if (threads > 1) name += fmt::format(" on {} threads", threads);
  return {name, &scene, [target] { hwy::SetSupportedTargetsForTest(target); },
          [obstacles, crowd, jobs = runner::parallel_for_on(threads)] { crowd->step(step_s, jobs); }};
}

void race(std::vector<Runner> runners) {
  // Without AVX-512, the best kernel is that for AVX2.
  const auto is_same = [](const Runner& a, const Runner& b) { return a.name == b.name && a.scene == b.scene; };
  runners.erase(std::ranges::unique(runners, is_same).begin(), runners.end());
  constexpr int rounds = 20;
  std::vector<double> seconds(runners.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < runners.size(); ++turn) {
      const std::size_t index = round % 2 == 0 ? turn : runners.size() - 1 - turn;
      const int steps = runners[index].scene->steps;
      for (int step = round * steps / rounds; step < (round + 1) * steps / rounds; ++step) {
        runners[index].prepare();
        const double start_s = runner::wall_clock_s();
        runners[index].step();
        seconds[index] += runner::wall_clock_s() - start_s;
      }
    }
  }
  const auto each_ns = [&](std::size_t index) {
    return 1e9 * seconds[index] / runners[index].scene->steps /
           static_cast<double>(runners[index].scene->starts.size());
  };
  for (std::size_t index = 0; index < runners.size(); ++index) {
    fmt::print("{:<30}{:<20}{:8.1f} ns{:7.2f}x\n", runners[index].scene->name, runners[index].name, each_ns(index),
               each_ns(0) / each_ns(index));
  }
  fmt::print("\n");
}

void race_peer(const Runner& peer, lod::Avoidance avoidance) {
  race({peer, ours(*peer.scene, avoidance, Kernel::scalar), ours(*peer.scene, avoidance, Kernel::avx2),
        ours(*peer.scene, avoidance, Kernel::best)});
}

}  // namespace lodbench::microbench
