#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {

void BotSimulation::advance_to(double time_s, const ParallelFor& /*parallel_for*/) {
  const Tick last = land_.ticks_in(time_s);
  if (now_ < land_.warmup_ticks && last >= land_.warmup_ticks) {
    run_until(land_.warmup_ticks);
    now_ = land_.warmup_ticks;
    work_ = {};
  }
  run_until(last);
  now_ = last;
}

Record BotSimulation::metrics() const {
  Record metrics = ledger_.metrics(now_);
  metrics.append("bot_steps", work_.bot_steps);
  metrics.append("meetings", work_.meetings);
  metrics.append("events", work_.events);
  return metrics;
}

std::uint64_t BotSimulation::state_hash() const {
  Hash hash;
  ledger_.add_to(hash);
  for (std::uint32_t bot = 0; bot < land_.bots; ++bot) hash.add(ledger_.trip(bot).site == no_site ? 0 : tile_of(bot));
  return hash.value();
}

Record BotSimulation::frame() const {
  List entities;
  for (std::uint32_t bot = 0; bot < land_.bots; ++bot) {
    const Trip& trip = ledger_.trip(bot);
    if (trip.site == no_site) continue;
    entities.emplace_back(Record{{"id", bot},
                                 {"position", land_.map.position(tile_of(bot))},
                                 {"goal", land_.map.position(land_.sites[trip.site].center)},
                                 {"orders_done", trip.number}});
  }
  Record frame;
  frame.append("entities", std::move(entities));
  return frame;
}

}  // namespace lodbench::bots
