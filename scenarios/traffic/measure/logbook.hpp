// Traffic's tables of records. They come from the same passages as the metrics.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lodbench/records.hpp"
#include "scenarios/traffic/rules/journeys.hpp"

namespace lodbench::traffic {

std::vector<TableInfo> logbook_tables();

/// About the rows that `passages` gets in `duration` if no car ever queues. Queues make them fewer.
double unhindered_passages(const City& city, std::uint32_t cars, Tick duration);

/// It takes 8 bytes a road and 12 a car, and 20 for each passage if those are kept.
class Logbook {
 public:
  Logbook(const City& city, std::uint32_t cars, std::uint32_t trip_roads, Tick measured_from);

  /// Says that this one of `logbook_tables()` will be asked for.
  void keep(std::string_view table);
  /// Whether it keeps a row for each passage, in the order in which they are noted.
  [[nodiscard]] bool keeps_passages() const { return passages_.has_value(); }
  /// A passage that ends in the measured time, as the car turns onto `next_lane`.
  void note(const Passage& passage, std::uint32_t next_lane);
  /// The rows up to `now`. `under_way` has each car's present passage.
  [[nodiscard]] RecordTable records(std::string_view table, std::span<const Passage> under_way, Tick now) const;

 private:
  struct Trip {
    std::uint32_t roads_entered = 0;
    Tick ended = never;
    Tick queued_ticks = 0;
  };

  [[nodiscard]] RecordTable roads() const;
  [[nodiscard]] RecordTable trips(std::span<const Passage> under_way, Tick now) const;
  [[nodiscard]] RecordTable passages(std::span<const Passage> under_way) const;

  const City& city_;
  std::uint32_t trip_roads_;
  Tick measured_from_;
  /// By road.
  std::vector<std::uint64_t> entries_;
  /// By car.
  std::vector<Trip> trips_;
  std::optional<std::vector<Passage>> passages_;
};

}  // namespace lodbench::traffic
