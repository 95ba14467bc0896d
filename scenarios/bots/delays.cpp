#include "scenarios/bots/delays.hpp"

#include <algorithm>
#include <utility>

#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {
namespace {

/// A config's seeds are below 2^53.
constexpr Seed first_calibration_seed = Seed{1} << 62U;
constexpr std::size_t most_bands = 8;

double stretch_of(const TripRecord& trip) {
  return static_cast<double>(trip.ticks) / trip.length;
}

}  // namespace

Delays::Band Delays::band_of(std::span<TripRecord> trips) {
  Band band{trips.back().length, {}};
  std::ranges::sort(trips, {}, [](const TripRecord& trip) { return std::pair(stretch_of(trip), trip.length); });
  double total_length = 0;
  for (const TripRecord& trip : trips) total_length += trip.length;
  // Each trip weighs as much as it is long, so that the total time is kept, and may be shared between classes.
  const double class_length = total_length / quantiles;
  std::array<double, quantiles> ticks{};
  std::size_t filling = 0;
  double room = class_length;
  for (const TripRecord& trip : trips) {
    double left = trip.length;
    while (left > room && filling + 1 < quantiles) {
      ticks[filling++] += room * stretch_of(trip);
      left -= std::exchange(room, class_length);
    }
    ticks[filling] += left * stretch_of(trip);
    room -= left;
  }
  for (std::size_t i = 0; i < quantiles; ++i) band.stretches[i] = static_cast<float>(ticks[i] / class_length);
  return band;
}

Delays::Delays(std::vector<TripRecord> trips) {
  std::ranges::sort(trips, {}, [](const TripRecord& trip) { return std::pair(trip.epoch, trip.length); });
  for (std::uint32_t epoch = 0; epoch < epochs; ++epoch) {
    std::span<TripRecord> rest = std::ranges::equal_range(trips, epoch, {}, &TripRecord::epoch);
    if (rest.empty() && epoch > 0) bands_[epoch] = bands_[epoch - 1];
    for (const std::size_t band_size = rest.size() / most_bands + 1; !rest.empty();) {
      // Trips of one length stay in one band.
      std::size_t count = std::min(band_size, rest.size());
      while (count < rest.size() && rest[count].length == rest[count - 1].length) ++count;
      bands_[epoch].push_back(band_of(rest.first(count)));
      rest = rest.subspan(count);
    }
  }
}

Delays calibrate(const Land& land, std::uint32_t runs, const ParallelFor& parallel_for) {
  std::vector<std::vector<TripRecord>> by_run(runs);
  parallel_for(runs, [&](std::size_t run) { record_trips(land, first_calibration_seed + run, by_run[run]); });
  std::vector<TripRecord> trips;
  for (std::vector<TripRecord>& own : by_run) std::ranges::copy(std::exchange(own, {}), std::back_inserter(trips));
  return Delays(std::move(trips));
}

}  // namespace lodbench::bots
