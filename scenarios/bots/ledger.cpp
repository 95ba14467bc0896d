#include "scenarios/bots/ledger.hpp"
#include "scenarios/common/distribution.hpp"
#include "scenarios/common/record_tables.hpp"

#include <algorithm>
#include <stdexcept>

namespace lodbench::bots {

std::vector<Metric> ledger_metrics() {
  return {{"arrival_mean_s", "Time from setting out to arriving, over the trips that end in the measured time"},
          {"arrival_sd_s", "Its standard deviation"},
          {"arrival_p95_s", "Its 95th percentile"},
          {"arrivals", "The number of those trips"},
          {"moving_share", "Share of the bots that finished a trip in the measured time, or have no orders left"},
          {"resources", "Loads brought to depots, from time 0"},
          {.name = "threshold_time_s",
           .help = "When they reached resources_needed, capped at the end of the run",
           .finished_share = "threshold_reached"},
          {"threshold_reached", "1 if they did, else 0"}};
}

TableInfo trips_table() {
  return {"trips",
          "A trip that ends in the measured time",
          {{"bot", "Its id, as in a trace"},
           {"site", "The number of the site that it went to: first the resources, and then the depots"},
           {"clock_s", "When it arrived, from the start of the warm-up"},
           {"length_tiles", "The steps of the trip for a bot that never meets another"},
           {"trip_s", "The time from setting out to arriving"},
           {"delay_s", "That time, less the time of those steps"}}};
}

double unhindered_trips(const Land& land) {
  double orders = 0;
  for (const Errand& errand : land.errands) orders += static_cast<double>(errand.sites.size());
  if (!land.errands.empty()) return orders;

  double ticks = 0;
  double ways = 0;
  for (std::uint32_t resource = 0; resource < land.resources; ++resource) {
    for (std::uint32_t depot = land.resources; depot < land.sites.size(); ++depot) {
      ticks += land.work_ticks + std::max(land.sites[depot].distances[land.entrance(depot, resource)], 1U);
      ++ways;
    }
  }
  return land.bots * (1 + (land.end_ticks - land.warmup_ticks) / (ticks / ways));
}

Ledger::Ledger(const Land& land, Seed seed, std::vector<TripRecord>* log)
    : land_(land),
      seed_(seed),
      epochs_per_tick_((epochs - 1.0) / land.end_ticks),
      log_(log),
      writes_down_(log != nullptr),
      open_trips_(land.bots) {
  trips_.reserve(land.bots);
  for (const Tile start : land.starts(seed)) {
    const std::uint32_t site = land.order(seed, static_cast<std::uint32_t>(trips_.size()), 0).site;
    trips_.push_back({.site = site, .from = start, .to = land.sites[site].ends[start]});
  }
}

std::uint32_t Ledger::arrive(std::uint32_t bot, Tick now) {
  Trip& own = trips_[bot];
  const Tick ticks = now - own.started;
  if (now > land_.warmup_ticks) {
    if (ticks >= times_.size()) times_.resize(2 * std::size_t{ticks});
    ++times_[ticks];
  }
  resources_ += land_.is_depot(own.site) ? 1U : 0U;
  if (resources_ == land_.resources_needed) threshold_tick_ = std::min(threshold_tick_, now);
  if (writes_down_) [[unlikely]]
    write_down(bot, now);
  open_trips_ -= own.started < land_.end_ticks ? 1U : 0U;

  const Order order = land_.order(seed_, bot, own.number + 1);
  own = {order.site, own.number + 1, now + land_.work_ticks, own.to,
         order.site == no_site ? 0 : land_.entrance(own.site, order.site)};
  left_ += order.site == no_site ? 1U : 0U;
  open_trips_ += order.site != no_site && own.started < land_.end_ticks ? 1U : 0U;
  return order.luck;
}

void Ledger::keep_records() {
  table_ = empty_table(trips_table());
  writes_down_ = true;
}

void Ledger::write_down(std::uint32_t bot, Tick now) {
  const Trip& own = trips_[bot];
  const Tick ticks = now - own.started;
  if (log_ != nullptr && own.started < land_.end_ticks) log_->push_back({epoch_of(own), length_of(own), ticks});
  if (!table_ || now <= land_.warmup_ticks) return;
  const double length = length_of(own);
  add_row(*table_, {static_cast<double>(bot), static_cast<double>(own.site), now * land_.step_s, length,
                    ticks * land_.step_s, (ticks - length) * land_.step_s});
}

Record Ledger::metrics(Tick now) const {
  Distribution times_s;
  for (std::size_t ticks = 0; ticks < times_.size(); ++ticks)
    times_s.add(static_cast<double>(ticks) * land_.step_s, times_[ticks]);
  if (times_s.count() == 0)
    throw std::runtime_error("no bot arrived in the measured time; raise duration_s, or lower warmup_s");
  const auto moving = std::ranges::count_if(trips_, [this](const Trip& own) {
    return own.site == no_site || own.started > land_.warmup_ticks + land_.work_ticks;
  });
  return {{"arrival_mean_s", times_s.mean()},
          {"arrival_sd_s", times_s.standard_deviation()},
          {"arrival_p95_s", times_s.percentile(0.95)},
          {"arrivals", times_s.count()},
          {"moving_share", static_cast<double>(moving) / land_.bots},
          {"resources", resources_},
          {"threshold_time_s", std::min(threshold_tick_, now) * land_.step_s},
          {"threshold_reached", threshold_tick_ == never ? 0 : 1}};
}

void Ledger::add_to(Hash& hash) const {
  for (const Trip& own : trips_) hash.add(own.site, own.number, own.started);
}

}  // namespace lodbench::bots
