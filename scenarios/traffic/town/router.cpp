#include "scenarios/traffic/town/router.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

namespace lodbench::traffic::town {
namespace {

/// What having to give way adds to a turn: the default of SUMO's option weights.minor-penalty.
constexpr double giving_way_s = 1.5;

}  // namespace

Router::Router(const Network& network) : network_(network), labels_(network.roads.size()) {}

void Router::reach(Index road, Index previous, double time_s) {
  if (time_s >= labels_[road].time_s) return;
  labels_[road] = {.time_s = time_s, .previous = previous};
  frontier_.emplace_back(time_s, road);
  std::ranges::push_heap(frontier_, std::greater());
}

void Router::start(std::span<const Index> from, Classes vehicle) {
  if (std::ranges::equal(from, origins_) && vehicle == vehicle_) return;
  for (const Index road : settled_) labels_[road] = {};
  for (const auto& [time_s, road] : frontier_) labels_[road] = {};
  settled_.clear();
  frontier_.clear();
  origins_.assign(from.begin(), from.end());
  vehicle_ = vehicle;
  work_ += from.size();
  for (const Index road : from) {
    if (network_.admits(road, vehicle))
      reach(road, absent, network_.length_m(road) / network_.lanes_of(road).back().speed_limit);
  }
}

/// Returns the nearest road of `to`, or `absent` once there is nothing left to search.
Index Router::search(std::span<const Index> to) {
  assert(std::ranges::is_sorted(to));
  Index nearest = absent;
  for (const Index road : to) {
    if (labels_[road].is_settled && (nearest == absent || labels_[road].time_s < labels_[nearest].time_s))
      nearest = road;
  }
  while (!frontier_.empty() && nearest == absent) {
    std::ranges::pop_heap(frontier_, std::greater());
    const Index road = frontier_.back().second;
    frontier_.pop_back();
    if (std::exchange(labels_[road].is_settled, true)) continue;
    settled_.push_back(road);
    ++work_;
    if (std::ranges::binary_search(to, road)) nearest = road;
    network_.each_turn(road, vehicle_, [&](const Track& path) {
      const Track& onto = network_.tracks[path.to];
      // Signals count as giving way, and so does waiting within a junction.
      const int waits = (path.rule != Rule::go && path.rule != Rule::zip ? 1 : 0) + (path.wait_m > 0 ? 1 : 0);
      const double turn_s = path.length_m / path.speed_limit + waits * giving_way_s;
      reach(path.road, road, labels_[road].time_s + turn_s + onto.length_m / onto.speed_limit);
    });
  }
  return nearest;
}

std::vector<Index> Router::route(std::span<const Index> from, std::span<const Index> to, Classes vehicle) {
  start(from, vehicle);
  std::vector<Index> roads;
  for (Index road = search(to); road != absent; road = labels_[road].previous) roads.push_back(road);
  std::ranges::reverse(roads);
  return roads;
}

std::span<const Index> Router::reachable(Index from, Classes vehicle) {
  start({&from, 1}, vehicle);
  search({});
  return settled_;
}

}  // namespace lodbench::traffic::town
