// What every method knows of its bots' orders, and the one place where arrivals are counted.
#pragma once

#include <optional>

#include "core/support/hash.hpp"
#include "scenarios/bots/land.hpp"

namespace lodbench::bots {

struct Trip {
  std::uint32_t site = no_site;
  /// Of its order, from 0.
  std::uint32_t number = 0;
  /// It takes its first step in the tick after this.
  Tick started = 0;
  /// Where a bot that met nobody would start and end it.
  Tile from = 0;
  Tile to = 0;
};

/// Crowds build up at the sites as a run goes on, so delays depend on when a trip starts.
inline constexpr std::uint32_t epochs = 8;

/// A finished trip, for calibration.
struct TripRecord {
  std::uint32_t epoch;
  std::uint32_t length;
  Tick ticks;
};

struct Work {
  std::uint64_t bot_steps = 0;
  std::uint64_t meetings = 0;
  std::uint64_t events = 0;
  std::uint64_t hand_overs = 0;
};

std::vector<Metric> ledger_metrics();
TableInfo trips_table();
/// About the rows that a run gives that table if no bot meets another. Meetings make them fewer.
double unhindered_trips(const Land& land);

class Ledger {
 public:
  /// Trips that start before the end are added to `log`, if there is one.
  Ledger(const Land& land, Seed seed, std::vector<TripRecord>* log = nullptr);

  [[nodiscard]] const Trip& trip(std::uint32_t bot) const { return trips_[bot]; }
  /// The steps that it would take alone. Even a bot that is there already takes one.
  [[nodiscard]] std::uint32_t length_of(const Trip& trip) const {
    return std::max(land_.sites[trip.site].distances[trip.from], 1U);
  }
  /// First trips, which start spread over the map, have one to themselves.
  [[nodiscard]] std::uint32_t epoch_of(const Trip& trip) const {
    return trip.number == 0 ? 0 : std::min(1 + static_cast<std::uint32_t>(trip.started * epochs_per_tick_), epochs - 1);
  }
  /// Gives the bot its next order, which starts when it has done its work. Returns the order's luck.
  std::uint32_t arrive(std::uint32_t bot, Tick now);

  [[nodiscard]] bool all_have_left() const { return left_ == trips_.size(); }
  /// The trips that started before the end and are not finished.
  [[nodiscard]] std::size_t open_trips() const { return open_trips_; }
  [[nodiscard]] Record metrics(Tick now) const;
  void add_to(Hash& hash) const;
  /// Says that `records`, the rows of `trips_table()`, will be asked for.
  void keep_records();
  [[nodiscard]] RecordTable records() const { return table_.value_or(RecordTable()); }

 private:
  void write_down(std::uint32_t bot, Tick now);

  const Land& land_;
  Seed seed_;
  double epochs_per_tick_;
  std::vector<TripRecord>* log_;
  /// Whether there is a log or a table.
  bool writes_down_;
  std::vector<Trip> trips_;
  std::size_t left_ = 0;
  std::size_t open_trips_;
  /// How many trips took each number of ticks.
  std::vector<std::uint32_t> times_;
  std::uint64_t resources_ = 0;
  Tick threshold_tick_ = never;
  std::optional<RecordTable> table_;
};

}  // namespace lodbench::bots
