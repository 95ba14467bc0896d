#include "runners/workflows/hunt/search.hpp"

#include <algorithm>
#include <cmath>

namespace lodbench::runner {
namespace {

using ProbeOutcome = Reading::Outcome;

/// Batches grow with the search, and never with the threads, so that it goes the same way on every machine.
constexpr std::size_t smallest_batch = 4;
constexpr std::size_t largest_batch = 32;
/// Looking again at worlds that noise may explain gets this share of the seeds that new worlds get.
constexpr double share_for_second_looks = 0.2;
/// A find is shrunk no further than this many margins, or it would pass on other seeds.
constexpr double clear_error = 2;
constexpr double close_call = 1.25;
constexpr std::size_t worlds_before_close_calls = 100;
constexpr int halvings_towards_own = 4;

}  // namespace

std::size_t HuntSearch::next_size(const Visit& visit) const {
  return std::min(3 * visit.seeds, std::max(sizes_.most, sizes_.first + 1));
}

std::optional<std::size_t> HuntSearch::most_doubtful() const {
  std::optional<std::size_t> worst;
  double worst_false_alarm = 0;
  for (std::size_t i = 0; i < visits_.size(); ++i) {
    const Visit& visit = visits_[i];
    if (visit.reading.outcome == ProbeOutcome::held) worst_false_alarm = std::max(worst_false_alarm, visit.first_error);
    if (visit.reading.outcome != ProbeOutcome::doubtful || visit.is_closed ||
        next_size(visit) > prober_.seeds_left(false))
      continue;
    const auto doubt = [](const Visit& one) { return (one.reading.error - 1) * std::sqrt(one.seeds); };
    if (!worst || doubt(visit) > doubt(visits_[*worst])) worst = i;
  }
  // A world just outside its margin takes many seeds to settle, and a clearer one may soon be found beside it.
  const bool is_early = visits_.size() < worlds_before_close_calls && prober_.seeds_left(false) > 2 * sizes_.most;
  if (worst && is_early && visits_[*worst].reading.error < close_call) return std::nullopt;
  const double allowed = share_for_second_looks * static_cast<double>(visits_.size() * sizes_.first);
  const bool is_affordable = static_cast<double>(seeds_on_second_looks_) <= allowed;
  return worst && (is_affordable || visits_[*worst].first_error > worst_false_alarm) ? worst : std::nullopt;
}

bool HuntSearch::run_batch() {
  std::vector<std::size_t> probed;
  std::vector<Probe> probes;
  std::size_t left = prober_.seeds_left(false);
  if (const std::optional<std::size_t> again = most_doubtful()) {
    probed.push_back(*again);
    probes.push_back({visits_[*again].place, next_size(visits_[*again])});
    seeds_on_second_looks_ += probes[0].seeds;
    left -= probes[0].seeds;
  }
  // While the worst world so far is being settled, new ones may not be needed.
  const std::size_t wanted = probed.empty() ? std::clamp(visits_.size() / 8, smallest_batch, largest_batch) : 0;
  const std::size_t count = std::min(wanted, left / sizes_.first);
  const std::vector<Visit> fresh = visits_.empty() && count > 0 ? std::vector{Visit{.place = space_.own_place()}}
                                                                : proposer_.propose(visits_, count);
  for (const Visit& visit : fresh) {
    probed.push_back(visits_.size());
    probes.push_back({visit.place, sizes_.first});
    visits_.push_back(visit);
  }
  if (probes.empty()) return false;
  const std::vector<Reading> readings = prober_.read(probes);
  for (std::size_t i = 0; i < readings.size(); ++i) {
    Visit& visit = visits_[probed[i]];
    if (readings[i].outcome == ProbeOutcome::out_of_time) continue;
    if (visit.seeds == 0) visit.first_error = readings[i].error;
    visit.reading = readings[i];
    visit.seeds = probes[i].seeds;
    // A first probe is the worst of many, and its tiny sample can look sure by chance.
    if (visit.reading.outcome == ProbeOutcome::failed && visit.seeds == sizes_.first &&
        std::isfinite(visit.reading.error))
      visit.reading.outcome = ProbeOutcome::doubtful;
    if (visit.reading.outcome == ProbeOutcome::doubtful && next_size(visit) == visit.seeds)
      visit.reading.outcome = ProbeOutcome::held;
  }
  std::erase_if(visits_, [](const Visit& visit) { return visit.seeds == 0; });
  return std::ranges::count(readings, ProbeOutcome::out_of_time, &Reading::outcome) == 0;
}

std::optional<std::size_t> HuntSearch::next_suspect() {
  const auto has_failed = [](const Visit& visit) { return visit.reading.outcome == ProbeOutcome::failed; };
  while (std::ranges::none_of(visits_, has_failed)) {
    if (!run_batch()) return std::nullopt;
  }
  return std::ranges::find_if(visits_, has_failed) - visits_.begin();
}

void HuntSearch::close(std::size_t suspect, Reading reading) {
  visits_[suspect].reading = std::move(reading);
  visits_[suspect].is_closed = true;
}

Place HuntSearch::shrunk(std::size_t suspect) {
  const Visit& visit = visits_[suspect];
  Place place = visit.place;
  const double least_error = std::min(clear_error, std::max(1.0, 0.9 * visit.reading.error));
  // If the find is not confirmed, the search needs seeds to go on with.
  const std::size_t spared = prober_.seeds_left(false) / 2;
  const auto moves_to = [&](std::size_t axis, double coordinate) {
    Probe probe{place, visit.seeds};
    probe.place[axis] = coordinate;
    if (space_.value_at(axis, coordinate) != space_.value_at(axis, place[axis])) {
      if (prober_.seeds_left(true) < spared + probe.seeds) return false;
      const Reading reading = prober_.read({&probe, 1})[0];
      const bool is_outside = reading.outcome == ProbeOutcome::failed || reading.outcome == ProbeOutcome::doubtful;
      if (!is_outside || reading.error < least_error) return false;
    }
    place = std::move(probe.place);
    return true;
  };
  // One parameter may stop mattering only once another is back at its own value.
  std::size_t unmoved = 0;
  for (std::size_t axis = 0; unmoved < place.size(); axis = (axis + 1) % place.size())
    unmoved = !std::isnan(place[axis]) && moves_to(axis, NAN) ? 1 : unmoved + 1;
  std::vector<double> holds_at(place.size());
  for (std::size_t axis = 0; axis < place.size(); ++axis)
    holds_at[axis] = space_.axes()[axis].choices.empty() ? space_.own_coordinate(axis) : NAN;
  for (int halving = 0; halving < halvings_towards_own; ++halving) {
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      const double middle = (place[axis] + holds_at[axis]) / 2;
      if (!std::isnan(middle) && !moves_to(axis, middle)) holds_at[axis] = middle;
    }
  }
  return place;
}

}  // namespace lodbench::runner
