#include "runners/workflows/run/shard.hpp"

#include "runners/trials/fidelity_pass.hpp"
#include "runners/trials/gather.hpp"
#include "runners/trials/shards.hpp"

namespace lodbench::runner {

Trouble run_shard(Session& session, std::span<const PreparedPlan> plans, Shard shard, const RunSettings& settings,
                  std::span<TrialStore> stores, Progress& progress) {
  Trouble trouble;
  // By plan, this shard's part of the first look.
  std::vector<std::vector<Samples>> samples;
  for (std::size_t place = 0; place < plans.size(); ++place) {
    const Plan& plan = plans[place].plan;
    const std::vector<std::vector<SeedRequest>> batches = share_of(plan, place, shard);
    for (const std::vector<SeedRequest>& batch : batches)
      run_trials(plans[place], batch, plan.config.name, settings.resources, stores[place], progress);
    for (const Samples& one : samples.emplace_back(samples_of(plan, batches[0], stores[place])))
      trouble.add(one.trouble);
    trouble.cut_short = trouble.cut_short || stores[place].is_out_of_time();
  }
  if (session.cluster != nullptr) session.cluster->wait_until_alone();

  for (std::size_t place = 0; place < plans.size(); ++place) {
    if (timing_shard(place, shard.count) != shard.index || stores[place].is_out_of_time()) continue;
    // The timing pass uses the seeds that a whole run would.
    const Config& config = plans[place].plan.config;
    for (Samples& one : samples[place]) one.seeds = seeds_from(config.seed, config.replicates.first);
    observe(plans[place], samples[place], settings.observing, settings.resources, stores[place], progress);
    for (std::size_t point = 0; point < samples[place].size(); ++point) {
      if (const Observation* observed = stores[place].observation(point)) trouble.add(observed->trouble);
    }
  }
  return trouble;
}

}  // namespace lodbench::runner
