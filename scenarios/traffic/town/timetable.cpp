#include "scenarios/traffic/town/timetable.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"
#include "scenarios/traffic/draws.hpp"

namespace lodbench::traffic::town {
namespace {

/// Keeps rounding from adding a vehicle at the very end of an even flow.
constexpr double end_margin_s = 1e-6;

/// The time from one vehicle of a random flow to the next.
double random_wait_s(const Source& flow, double period_s, std::uint64_t bits) {
  const double logarithm = portable::log(1 - to_unit_interval(bits));
  if (flow.timing == Source::Timing::poisson) return -logarithm * period_s;
  return period_s <= 1 ? period_s : 1 + std::floor(logarithm / portable::log(1 - 1 / period_s));
}

void add_flow(std::vector<Departure>& timetable, const Town& town, Index source, double scale, double length_s,
              std::uint64_t seed) {
  const Source& flow = town.sources[source];
  const double period_s = flow.period_s / scale;
  assert(period_s > 0);
  const double end_s = std::min(flow.end_s, town.begin_s + length_s) - end_margin_s;
  // A flow by chance may start in its first second.
  double clock_s = flow.begin_s - (flow.timing == Source::Timing::each_second_by_chance ? std::min(period_s, 1.0) : 0);
  Index number = 0;
  for (std::uint64_t drawn = 0; static_cast<double>(drawn) < flow.most * scale; ++drawn) {
    clock_s = flow.timing == Source::Timing::even
                  ? flow.begin_s + static_cast<double>(drawn) * period_s
                  : clock_s + random_wait_s(flow, period_s, random_bits(seed, source, draw::flow, drawn));
    if (clock_s >= end_s) return;
    if (clock_s >= town.begin_s) timetable.push_back({clock_s - town.begin_s, source, number++});
  }
}

}  // namespace

double Source::expected_vehicles() const {
  return timing == Timing::single ? 1 : std::min<double>(most, std::ceil((end_s - begin_s) / period_s - 1e-9));
}

std::vector<Departure> make_timetable(const Town& town, double scale, double length_s, std::uint64_t seed) {
  assert(scale > 0 && length_s >= 0);
  std::vector<Departure> timetable;
  timetable.reserve(town.sources.size());
  double singles = 0;
  for (Index source = 0; source < town.sources.size(); ++source) {
    if (town.sources[source].timing != Source::Timing::single) {
      add_flow(timetable, town, source, scale, length_s, seed);
      continue;
    }
    const double time_s = town.sources[source].begin_s - town.begin_s;
    const double copies = std::ceil((singles + 1) * scale) - std::ceil(singles * scale);
    singles += 1;
    for (Index copy = 0; copy < copies && time_s >= 0 && time_s < length_s; ++copy)
      timetable.push_back({time_s, source, copy});
  }
  std::ranges::stable_sort(timetable, {}, &Departure::time_s);
  return timetable;
}

std::string id_of(const Town& town, const Departure& departure) {
  const Source& source = town.sources[departure.source];
  if (source.timing == Source::Timing::single && departure.number == 0) return source.id;
  return source.id + "." + std::to_string(departure.number);
}

double last_departure_s(const Town& town) {
  double last_s = town.begin_s;
  for (const Source& source : town.sources) {
    // A random flow with a number of vehicles and no end may take much longer than its mean.
    const double periods = source.timing == Source::Timing::even ? source.most : 2.0 * source.most + 20;
    const double span_s = source.timing == Source::Timing::single ? 0 : periods * source.period_s;
    last_s = std::max(last_s, std::min(source.end_s, source.begin_s + span_s));
  }
  return last_s;
}

}  // namespace lodbench::traffic::town
