// Traffic's tables of records. They come from the same event as the metrics: a car leaves a stop line.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lodbench/records.hpp"
#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

struct Journey;
class Journeys;

std::vector<TableInfo> logbook_tables();

/// About the rows that `passages` gets in `duration` if no car ever queues. Queues make them fewer.
double unhindered_passages(const City& city, std::uint32_t cars, Tick duration);

/// It takes 8 bytes a road and 8 a car, and 20 for each passage if those are kept.
class Logbook {
 public:
  Logbook(const City& city, std::uint32_t cars, Tick measured_from);

  /// Says that this one of `logbook_tables()` will be asked for.
  void keep(std::string_view table);
  /// In the measured time, `car` leaves the line at the end of `lane` by `turn`. `journey` is still that of `lane`.
  void note_passage(std::uint32_t car, const Journey& journey, std::uint32_t lane, const Turn& turn, Tick now);
  /// The rows up to `now`. `lane_of_car` places the cars that are still on their way.
  [[nodiscard]] RecordTable records(std::string_view table, const Journeys& journeys,
                                    std::span<const std::uint32_t> lane_of_car, Tick now) const;

 private:
  struct Passage {
    std::uint32_t car;
    std::uint32_t lane;
    Tick entered;
    Tick free_arrival;
    Tick left;
  };
  struct Trip {
    Tick ended = never;
    Tick queued_ticks = 0;
  };

  [[nodiscard]] RecordTable roads() const;
  [[nodiscard]] RecordTable trips(const Journeys& journeys, Tick now) const;
  [[nodiscard]] RecordTable passages(const Journeys& journeys, std::span<const std::uint32_t> lane_of_car,
                                     Tick now) const;

  const City& city_;
  Tick measured_from_;
  /// By road.
  std::vector<std::uint64_t> entries_;
  /// By car.
  std::vector<Trip> trips_;
  std::optional<std::vector<Passage>> passages_;
};

}  // namespace lodbench::traffic
