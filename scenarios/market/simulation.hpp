#pragma once

#include <functional>

#include "scenarios/market/policy.hpp"

namespace lodbench::market {

/// It is called before the first frame, and told whether the run is measured or only timed. Without a policy,
/// everything is at full detail.
using MakePolicy = std::function<std::unique_ptr<Policy>(bool is_measured)>;

std::unique_ptr<Simulation> start_simulation(const Scene& scene, MakePolicy make_policy, Work choices, Seed seed);

}  // namespace lodbench::market
