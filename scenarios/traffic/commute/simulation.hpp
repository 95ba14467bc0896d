// A run through a town as the runner sees it: the clock, the viewers, and what is reported.
#pragma once

#include <memory>

#include "scenarios/traffic/commute/commute.hpp"
#include "scenarios/traffic/view/audience.hpp"

namespace lodbench::traffic::town {

/// What the trials of one set of parameters share.
struct TownSetup {
  std::shared_ptr<const Town> town;
  /// Null without viewers.
  std::shared_ptr<const Viewing> viewing{};
  /// Multiplies the demand, with the town's own scale worked in.
  double scale = 1;
  /// Both from the start of the run.
  std::uint32_t warmup_s = 0;
  std::uint32_t end_s = 1;
  /// The id of the vehicle whose journey is a metric, or empty.
  std::string watched{};
};

/// `setup` must outlive the simulation.
std::unique_ptr<Simulation> start_commute(const TownSetup& setup, Commute::Settings settings, Seed seed);
/// The same for the method `queues`, which has no viewers.
std::unique_ptr<Simulation> start_queues(const TownSetup& setup, Seed seed);

}  // namespace lodbench::traffic::town
