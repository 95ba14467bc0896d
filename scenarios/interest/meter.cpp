#include "scenarios/interest/meter.hpp"

#include <utility>

namespace lodbench::interest {

Meter::Meter(const Stage& stage, float hysteresis)
    : stage_(stage),
      hysteresis_(hysteresis),
      oracle_(lod::make_brute_force_index()),
      results_(stage.queries().size()),
      changes_(stage.queries().size()),
      last_wrong_(stage.queries().size()),
      marks_(stage.balls().size()) {}

void Meter::begin_frame(bool is_measured) {
  is_measured_ = is_measured;
  stage_.edit(*oracle_);
}

std::uint32_t Meter::mark(std::span<const std::uint32_t> objects) {
  if (++last_mark_ == 0) std::ranges::fill(marks_, last_mark_++);
  for (const std::uint32_t object : objects) marks_[object] = last_mark_;
  return last_mark_;
}

void Meter::hear_results(std::uint32_t querier, std::span<const std::uint32_t> objects) {
  const auto difference = [this](std::span<const std::uint32_t> these, std::span<const std::uint32_t> less,
                                 std::vector<std::uint32_t>& rest) {
    const std::uint32_t excluded = mark(less);
    rest.clear();
    std::ranges::copy_if(these, std::back_inserter(rest),
                         [&](std::uint32_t object) { return marks_[object] != excluded; });
    std::ranges::sort(rest);
  };
  difference(objects, results_[querier], changes_[querier].additions);
  difference(results_[querier], objects, changes_[querier].removals);
  results_[querier].assign(objects.begin(), objects.end());
  check(querier, 0);
}

void Meter::hear_changes(std::uint32_t querier, const lod::InterestChanges& changes) {
  std::vector<std::uint32_t>& results = results_[querier];
  changes_[querier] = changes;
  const std::uint32_t removed = mark(changes.removals);
  const auto is_removed = [&](std::uint32_t object) { return marks_[object] == removed; };
  // It is wrong to remove what the querier does not have, or what is added back at once.
  auto wrong = static_cast<double>(changes.removals.size() - std::erase_if(results, is_removed));
  wrong += static_cast<double>(std::ranges::count_if(changes.additions, is_removed));
  results.insert(results.end(), changes.additions.begin(), changes.additions.end());
  check(querier, wrong);
}

void Meter::check(std::uint32_t querier, double wrong) {
  lod::InterestQuery query = stage_.queries()[querier];
  expected_.clear();
  oracle_->find(query, expected_);
  query.least_ratio_sq /= (1 + hysteresis_) * (1 + hysteresis_);
  const std::uint32_t wanted = mark(expected_);
  const std::uint32_t heard = mark({});
  std::size_t missing = expected_.size();
  for (const std::uint32_t object : results_[querier]) {
    const std::uint32_t before = std::exchange(marks_[object], heard);
    missing -= before == wanted ? 1U : 0U;
    wrong += before == heard || !stage_.exists(object) || !query.accepts(bounds_of(stage_.balls()[object])) ? 1 : 0;
  }
  last_wrong_[querier] = wrong + static_cast<double>(missing);
  wrong_ += last_wrong_[querier];
  if (!is_measured_) return;
  queries_ += 1;
  results_heard_ += static_cast<double>(results_[querier].size());
  changes_heard_ += static_cast<double>(changes_[querier].additions.size() + changes_[querier].removals.size());
}

std::vector<std::uint32_t> Meter::sorted_results(std::uint32_t querier) const {
  std::vector<std::uint32_t> sorted = results_[querier];
  std::ranges::sort(sorted);
  return sorted;
}

/// In the last frame, for as many queriers as a few million pairs allow.
void Meter::add_quality(Record& metrics) const {
  const std::size_t sampled = std::clamp<std::size_t>(2'000'000 / stage_.balls().size(), 1, results_.size());
  double own_share = 0;
  double nearest_share = 0;
  double nearest_needed = 0;
  double own_count = 0;
  std::vector<std::pair<float, double>> by_distance;
  for (std::uint32_t querier = 0; querier < sampled; ++querier) {
    const lod::InterestQuery& query = stage_.queries()[querier];
    by_distance.clear();
    double total_sr = 1e-300;
    for (const lod::Ball& ball : stage_.balls()) {
      if (ball.radius >= 0)
        total_sr +=
            by_distance.emplace_back(query.distance_sq(bounds_of(ball)), solid_angle_sr(ball, query.low)).second;
    }
    double own_sr = 0;
    for (const std::uint32_t object : sorted_results(querier))
      own_sr += solid_angle_sr(stage_.balls()[object], query.low);
    own_share += own_sr / total_sr;
    own_count += static_cast<double>(results_[querier].size());

    // The heap gives up only as many of the nearest as are needed.
    std::ranges::make_heap(by_distance, std::greater());
    double nearest_sr = 0;
    for (std::size_t taken = 0; !by_distance.empty(); ++taken, by_distance.pop_back()) {
      const bool lacks_angle = nearest_sr < own_sr * (1 - 1e-9);
      if (!lacks_angle && taken >= results_[querier].size()) break;
      std::ranges::pop_heap(by_distance, std::greater());
      nearest_sr += by_distance.back().second;
      nearest_needed += lacks_angle ? 1 : 0;
      nearest_share += taken < results_[querier].size() ? by_distance.back().second / total_sr : 0;
    }
  }
  metrics.append("solid_angle_share", own_share / static_cast<double>(sampled));
  metrics.append("nearest_share", nearest_share / static_cast<double>(sampled));
  metrics.append("nearest_needed_ratio", own_count > 0 ? nearest_needed / own_count : 1);
}

Record Meter::metrics() const {
  Record metrics{{"results_per_query", results_heard_ / queries_},
                 {"changes_per_query", changes_heard_ / queries_},
                 {"wrong_results", wrong_}};
  add_quality(metrics);
  return metrics;
}

}  // namespace lodbench::interest
