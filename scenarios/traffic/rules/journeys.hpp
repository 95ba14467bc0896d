// What every method knows of its cars, and the one place where road entries are counted, so that each metric has one
// definition. A car enters a road when it leaves the stop line before it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/support/hash.hpp"
#include "core/support/prefetch.hpp"
#include "core/support/random.hpp"
#include "lodbench/scenario.hpp"
#include "scenarios/traffic/draws.hpp"
#include "scenarios/traffic/rules/city.hpp"
#include "scenarios/traffic/rules/logbook.hpp"
#include "scenarios/traffic/rules/probes.hpp"
#include "scenarios/traffic/rules/start.hpp"

namespace lodbench::traffic {

/// Aligned so that none straddles two cache lines.
struct alignas(32) Journey {
  Tick entered = 0;
  /// When it would reach the end of its road if no other car were there. From then on it counts as queueing.
  Tick free_arrival = 0;
  /// The random bits for its next turn, keyed by (seed, car, hop).
  std::uint32_t turn_bits = 0;
  std::uint32_t hops = 0;
  /// The hop that ends its timed trip.
  std::uint32_t last_trip_hop = 0;
  /// The car behind it in its lane. This is kept by `Lanes`, and lives here to share a cache line.
  std::uint32_t follower = none;

  /// How long it has queued on this road between `since` and `now`.
  [[nodiscard]] Tick queued_ticks(Tick since, Tick now) const {
    return now - std::min(now, std::max(free_arrival, since));
  }
};

class Journeys {
 public:
  Journeys(const City& city, std::span<const Start> starts, Seed seed);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] const Journey& operator[](std::uint32_t car) const { return cars_[car]; }
  [[nodiscard]] Journey& operator[](std::uint32_t car) { return cars_[car]; }

  /// Forgets what was measured so far, and starts each car on a trip over `trip_roads` roads. `route` may be null.
  void start_measuring(Tick now, std::uint32_t trip_roads, const ProbeRoute* route);
  /// Whether it has entered no road in the measured time.
  [[nodiscard]] bool is_stuck(std::uint32_t car) const {
    return cars_[car].hops + trip_roads_ == cars_[car].last_trip_hop;
  }
  [[nodiscard]] bool probes_never_started() const { return probes_ && !probes_->have_started(); }
  [[nodiscard]] bool keeps_to_route(std::uint32_t car) const { return probes_ && probes_->is_on_route(car); }

  /// `car` leaves the line at the end of `lane` by `turn`.
  void enter_road(std::uint32_t car, std::uint32_t lane, const Turn& turn, Tick now) {
    Journey& journey = cars_[car];
    if (keeps_tallies_) {
      count_road(journey, lane, now);
      if (logbook_ != nullptr) [[unlikely]]
        logbook_->note_passage(car, journey, lane, turn, now);
    }
    journey.entered = now;
    journey.free_arrival = now + turn.run_ticks;
    journey.turn_bits = turn_bits(car, ++journey.hops);
    if (probes_) [[unlikely]]
      journey.turn_bits = probes_->on_entry(car, turn, journey.turn_bits, now);
    if (journey.hops == journey.last_trip_hop) [[unlikely]]
      trip_times_.push_back(now - measured_from_);
  }

  void prefetch_tally(std::uint32_t lane) const {
    if (keeps_tallies_) prefetch(tallies_[lane]);
  }
  /// For a run whose metrics will not be asked for.
  void skip_tallies() { keeps_tallies_ = false; }
  /// From now on `logbook` hears of every road entry. The tallies are then kept too, so that a timed run, which has
  /// neither, tests one flag.
  void report_to(Logbook& logbook) {
    logbook_ = &logbook;
    keeps_tallies_ = true;
  }

  /// The metrics of the measured time so far. `lane_of_car` lets roads that are not finished yet count too.
  [[nodiscard]] Record metrics(Tick now, std::span<const std::uint32_t> lane_of_car) const;
  void add_to(Hash& hash) const;

 private:
  struct LaneTally {
    std::uint64_t passed = 0;
    std::uint64_t queued_ticks = 0;
  };

  [[nodiscard]] std::uint32_t turn_bits(std::uint32_t car, std::uint32_t hop) const {
    return static_cast<std::uint32_t>(random_bits(seed_, car, draw::turn, hop));
  }

  void count_road(const Journey& journey, std::uint32_t lane, Tick now) {
    const Tick road_ticks = now - journey.entered;
    if (road_ticks >= road_times_.size()) [[unlikely]]
      road_times_.resize(road_ticks + road_ticks / 2 + 1);
    ++road_times_[road_ticks];
    ++tallies_[lane].passed;
    tallies_[lane].queued_ticks += journey.queued_ticks(measured_from_, now);
  }
  void add_road_metrics(Record& metrics, Tick now) const;
  void add_trip_metrics(Record& metrics, Tick now) const;
  void add_queue_metrics(Record& metrics, Tick now, std::span<const std::uint32_t> lane_of_car) const;

  const City& city_;
  Seed seed_;
  std::uint32_t size_;
  bool keeps_tallies_ = true;
  Tick measured_from_ = 0;
  std::uint32_t trip_roads_ = 0;
  std::vector<Journey> cars_;
  /// How many roads took each number of ticks.
  std::vector<std::uint32_t> road_times_;
  std::vector<Tick> trip_times_;
  std::vector<LaneTally> tallies_;
  std::optional<Probes> probes_;
  Logbook* logbook_ = nullptr;
};

}  // namespace lodbench::traffic
