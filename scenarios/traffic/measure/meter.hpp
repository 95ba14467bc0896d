// Measuring. Every method tells the meter of each passage that ends, and of nothing else, so each metric has one
// definition. Nothing that the cars do depends on it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/support/prefetch.hpp"
#include "lodbench/value.hpp"
#include "scenarios/traffic/measure/logbook.hpp"

namespace lodbench::traffic {

class Meter {
 public:
  /// A timed trip is over when the car has entered `trip_roads` roads.
  Meter(const City& city, std::uint32_t cars, std::uint32_t trip_roads);

  /// Forgets what was measured so far, and starts each car on its trip.
  void start(Tick now);
  /// For a run whose metrics will not be asked for.
  void switch_off() { is_on_ = false; }
  /// From now on `logbook` hears of every passage too. This switches the meter on.
  void report_to(Logbook& logbook);

  [[nodiscard]] bool is_on() const { return is_on_; }
  /// One car's passages must always come in order. If this is true, so must those of different cars.
  [[nodiscard]] bool needs_order() const { return logbook_ != nullptr && logbook_->keeps_passages(); }

  /// A passage has ended, as the car turned onto `next_lane`. Only one thread may call this at a time.
  void note(const Passage& passage, std::uint32_t next_lane) {
    if (!is_on_) return;
    const Tick road_ticks = passage.left - passage.entered;
    if (road_ticks >= road_times_.size()) [[unlikely]]
      road_times_.resize(road_ticks + road_ticks / 2 + 1);
    ++road_times_[road_ticks];
    ++tallies_[passage.lane].passed;
    tallies_[passage.lane].queued_ticks += passage.queued_ticks(measured_from_);
    if (++roads_entered_[passage.car] == trip_roads_) [[unlikely]]
      trip_times_.push_back(passage.left - measured_from_);
    if (logbook_ != nullptr) [[unlikely]]
      logbook_->note(passage, next_lane);
  }

  /// For a passage that is about to be noted.
  void prefetch_for(std::uint32_t car, std::uint32_t lane) const {
    if (!is_on_) return;
    prefetch(roads_entered_[car]);
    prefetch(tallies_[lane]);
  }

  /// The metrics from `start` to `now`. `under_way` has each car's present passage, so that those count too.
  [[nodiscard]] Record metrics(std::span<const Passage> under_way, Tick now) const;
  [[nodiscard]] Tick measured_from() const { return measured_from_; }

 private:
  struct LaneTally {
    std::uint64_t passed = 0;
    std::uint64_t queued_ticks = 0;
  };

  [[nodiscard]] double cars() const { return static_cast<double>(roads_entered_.size()); }
  void add_road_metrics(Record& metrics, std::span<const Passage> under_way, Tick now) const;
  void add_trip_metrics(Record& metrics, Tick now) const;
  void add_queue_metrics(Record& metrics, std::span<const Passage> under_way, Tick now) const;

  const City& city_;
  std::uint32_t trip_roads_;
  bool is_on_ = true;
  Tick measured_from_ = 0;
  /// By car.
  std::vector<std::uint32_t> roads_entered_;
  /// How many roads took each number of ticks.
  std::vector<std::uint32_t> road_times_;
  std::vector<Tick> trip_times_;
  /// By lane.
  std::vector<LaneTally> tallies_;
  Logbook* logbook_ = nullptr;
};

}  // namespace lodbench::traffic
