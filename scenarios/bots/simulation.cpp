#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {

BotSimulation::BotSimulation(const Land& land, Seed seed, std::vector<TripRecord>* log)
    : land_(land), ledger_(land, seed, log), viewers_(viewers_of(land, seed)) {
  if (land.has_viewers() && log == nullptr) meter_.emplace();
}

void BotSimulation::advance_to(double time_s, const ParallelFor& /*parallel_for*/) {
  const Tick last = land_.ticks_in(time_s);
  while (now_ < last) {
    const Tick next_look = meter_ ? ViewMeter::look_after(land_, now_) : never;
    const Tick stop = std::min({last, next_look, now_ < land_.warmup_ticks ? land_.warmup_ticks : never});
    run_until(stop);
    now_ = stop;
    if (now_ == land_.warmup_ticks) work_ = {};
    if (now_ == next_look) look_round();
  }
}

void BotSimulation::look_round() {
  viewers_.move_to(now_ * land_.step_s);
  std::vector<Whereabouts> seen;
  for (std::uint32_t bot = 0; bot < land_.bots; ++bot) {
    if (ledger_.trip(bot).site == no_site) continue;
    if (const Whereabouts own = whereabouts(bot); is_seen(viewers_.all(), land_.map, own.tile)) seen.push_back(own);
  }
  meter_->add(seen);
}

Record BotSimulation::metrics() const {
  Record metrics = ledger_.metrics(now_);
  metrics.append("bot_steps", work_.bot_steps);
  metrics.append("meetings", work_.meetings);
  metrics.append("events", work_.events);
  metrics.append("hand_overs", work_.hand_overs);
  meter_.value_or(ViewMeter()).add_to(metrics);
  return metrics;
}

std::uint64_t BotSimulation::state_hash() const {
  Hash hash;
  ledger_.add_to(hash);
  for (std::uint32_t bot = 0; bot < land_.bots; ++bot)
    hash.add(ledger_.trip(bot).site == no_site ? 0 : whereabouts(bot).tile);
  return hash.value();
}

Record BotSimulation::frame() const {
  List entities;
  for (std::uint32_t bot = 0; bot < land_.bots; ++bot) {
    const Trip& trip = ledger_.trip(bot);
    if (trip.site == no_site) continue;
    entities.emplace_back(Record{{"id", bot},
                                 {"position", land_.map.position(whereabouts(bot).tile)},
                                 {"goal", land_.map.position(land_.sites[trip.site].center)},
                                 {"orders_done", trip.number}});
  }
  Record frame;
  frame.append("entities", std::move(entities));
  if (!land_.has_viewers()) return frame;
  viewers_.move_to(now_ * land_.step_s);
  frame.append("viewers", viewers_.frame(false));
  return frame;
}

}  // namespace lodbench::bots
