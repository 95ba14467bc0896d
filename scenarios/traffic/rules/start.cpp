#include "scenarios/traffic/rules/start.hpp"

#include <cassert>

#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"

namespace lodbench::traffic {

// Selection sampling (Knuth's algorithm S): one pass, and every set of places is equally likely.
std::vector<Start> scatter_cars(const City& city, std::uint32_t cars, Seed seed) {
  assert(cars <= city.places);
  std::vector<Start> starts;
  starts.reserve(cars);
  std::uint64_t places_left = city.places;
  for (std::uint32_t lane = 0; lane < city.lanes.size(); ++lane) {
    const LaneDetail& detail = city.details[lane];
    for (std::uint32_t place = 0; place < detail.packed_at; ++place, --places_left) {
      const auto placed = static_cast<std::uint32_t>(starts.size());
      const double chance = to_unit_interval(random_bits(seed, lane, draw::start_place, place));
      if (chance * static_cast<double>(places_left) >= cars - placed) continue;
      starts.push_back({placed, lane, static_cast<float>((place + 0.5) * detail.length_m / detail.packed_at)});
    }
  }
  return starts;
}

}  // namespace lodbench::traffic
