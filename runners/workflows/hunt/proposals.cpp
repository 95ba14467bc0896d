#include "runners/workflows/hunt/proposals.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/src/stats/surrogate.hpp"
#include "core/support/random.hpp"

namespace lodbench::runner {
namespace {

/// One for each axis that a hunt can have.
constexpr std::array<std::uint32_t, 33> halton_bases{2,  3,  5,  7,   11,  13,  17,  19,  23,  29,  31,
                                                     37, 41, 43, 47,  53,  59,  61,  67,  71,  73,  79,
                                                     83, 89, 97, 101, 103, 107, 109, 113, 127, 131, 137};
/// The surrogate learns from so many worlds: half with the largest errors, and half from all the others.
constexpr std::size_t most_worlds_learned = 80;
constexpr std::size_t places_weighed = 160;
/// A few huge errors would hide the slope in all the others.
constexpr double largest_error_learned = 3;
/// While there are fewer worlds, seven in eight are guided. After that it is one in three, so that a fault which has no
/// slope around it is found as well.
constexpr std::size_t worlds_mostly_guided = 128;
constexpr double least_gap_in_a_batch = 0.25;
constexpr std::uint64_t worlds_for_each_on_an_edge = 8;

/// The largest errors come first.
std::vector<const Visit*> visits_to_learn_from(std::span<const Visit> visits) {
  std::vector<const Visit*> ranked;
  for (const Visit& visit : visits) {
    const bool is_inside = std::ranges::none_of(visit.place, [](double one) { return std::isnan(one); });
    if (is_inside && visit.reading.outcome < Reading::Outcome::refused) ranked.push_back(&visit);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const Visit* visit) { return visit->reading.error; });
  if (ranked.size() <= most_worlds_learned) return ranked;
  constexpr std::size_t half = most_worlds_learned / 2;
  for (std::size_t i = 0; i < half; ++i) ranked[half + i] = ranked[half + i * (ranked.size() - half) / half];
  ranked.resize(most_worlds_learned);
  return ranked;
}

double gap_between(const Place& one, const Place& other) {
  double gap = 0;
  for (std::size_t axis = 0; axis < one.size(); ++axis) gap = std::max(gap, std::abs(one[axis] - other[axis]));
  return gap;
}

}  // namespace

double Proposer::draw() {
  return to_unit_interval(random_bits(seed_, 0, 0, draws_++));
}

Place Proposer::spread_place() {
  // Halton's sequence, with each digit scrambled by a random linear map (Matousek, 1998).
  Place place(space_.axes().size());
  for (std::uint32_t axis = 0; axis < place.size(); ++axis) {
    const std::uint64_t base = halton_bases.at(axis);
    std::uint64_t rest = spread_;
    double unit = 1;
    for (std::uint64_t digit = 0; unit > 1e-7; ++digit, rest /= base) {
      const std::uint64_t bits = random_bits(seed_, axis, 1, digit);
      unit /= static_cast<double>(base);
      place[axis] += unit * static_cast<double>((rest % base * (1 + bits % (base - 1)) + (bits >> 32U)) % base);
    }
  }
  ++spread_;
  return place;
}

Place Proposer::edge_place() {
  Place place(space_.axes().size());
  for (std::size_t axis = 0; axis < place.size(); ++axis)
    place[axis] = space_.axes()[axis].choices.empty() ? std::clamp(3 * draw() - 1, 0.0, 1.0) : draw();
  return place;
}

Place Proposer::place_near(const Place& centre, double reach) {
  Place place = centre;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    const double first = draw();
    const double second = draw();
    if (space_.axes()[axis].choices.empty()) {
      place[axis] += reach * (first - second);
    } else if (first < reach / 2) {
      place[axis] = second;
    }
  }
  return place;
}

std::vector<Place> Proposer::promising_places(std::span<const Visit> visits, std::size_t count) {
  const std::vector<const Visit*> learned = visits_to_learn_from(visits);
  std::vector<Place> points;
  std::vector<double> errors;
  for (const Visit* visit : learned) {
    points.push_back(visit->place);
    errors.push_back(std::min(visit->reading.error, largest_error_learned));
  }
  std::vector<bool> is_unordered;
  for (const HuntRange& axis : space_.axes()) is_unordered.push_back(!axis.choices.empty());
  const std::optional<stats::Surrogate> surrogate = stats::Surrogate::fit(points, errors, is_unordered);
  if (!surrogate) return {};
  std::vector<std::pair<double, Place>> weighed;
  for (std::size_t i = 0; i < places_weighed; ++i) {
    const Place& centre = points[i / 4 % std::min<std::size_t>(points.size(), 4)];
    Place place = space_.settled(i % 4 == 0 ? edge_place() : place_near(centre, 0.15 * static_cast<double>(i % 4)));
    const stats::Surrogate::Guess guess = surrogate->at(place);
    weighed.emplace_back(-guess.value - guess.standard_error, std::move(place));
  }
  std::ranges::sort(weighed);
  std::vector<Place> chosen;
  for (auto& entry : weighed) {
    Place& place = entry.second;
    const auto is_near = [&place](const Place& other) { return gap_between(place, other) < least_gap_in_a_batch; };
    if (chosen.size() < count && std::ranges::none_of(chosen, is_near) && std::ranges::count(points, place) == 0)
      chosen.push_back(std::move(place));
  }
  return chosen;
}

std::vector<Visit> Proposer::propose(std::span<const Visit> visits, std::size_t count) {
  std::vector<Visit> proposed;
  if (count == 0) return proposed;
  // No place is nearer to all the others than the middle.
  if (visits.size() == 1) proposed.push_back({.place = space_.settled(Place(space_.axes().size(), 0.5))});
  const std::size_t unguided_due = 8 * unguided_ < visits.size() ? 1 : 0;
  const std::size_t guided = visits.size() < worlds_mostly_guided ? count - unguided_due : count / 3;
  for (Place& place : promising_places(visits, guided)) proposed.push_back({.place = std::move(place)});
  while (proposed.size() < count) {
    const bool is_spread = ++unguided_ % worlds_for_each_on_an_edge != 0;
    proposed.push_back({.place = space_.settled(is_spread ? spread_place() : edge_place()), .is_spread = is_spread});
  }
  return proposed;
}

}  // namespace lodbench::runner
