#include "scenarios/traffic/town/router.hpp"

#include <algorithm>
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

void Router::search(Index from, Index to, Classes vehicle) {
  if (from != origin_ || vehicle != vehicle_) {
    for (const Index road : settled_) labels_[road] = {};
    for (const auto& [time_s, road] : frontier_) labels_[road] = {};
    settled_.clear();
    frontier_.clear();
    origin_ = from;
    vehicle_ = vehicle;
    if (network_.admits(from, vehicle)) reach(from, absent, 0);
  }
  while (!frontier_.empty() && (to == absent || !labels_[to].is_settled)) {
    std::ranges::pop_heap(frontier_, std::greater());
    const Index road = frontier_.back().second;
    frontier_.pop_back();
    if (std::exchange(labels_[road].is_settled, true)) continue;
    settled_.push_back(road);
    ++work_;
    network_.each_turn(road, vehicle, [&](const Track& path) {
      const Track& onto = network_.tracks[path.to];
      // Signals count as giving way, and so does waiting within a junction.
      const int waits = (path.rule != Rule::go && path.rule != Rule::zip ? 1 : 0) + (path.wait_m > 0 ? 1 : 0);
      const double turn_s = path.length_m / path.speed_limit + waits * giving_way_s;
      reach(path.road, road, labels_[road].time_s + turn_s + onto.length_m / onto.speed_limit);
    });
  }
}

std::vector<Index> Router::route(Index from, Index to, Classes vehicle) {
  search(from, to, vehicle);
  std::vector<Index> roads;
  for (Index road = to; road != absent && labels_[road].is_settled; road = labels_[road].previous)
    roads.push_back(road);
  std::ranges::reverse(roads);
  return roads;
}

std::span<const Index> Router::reachable(Index from, Classes vehicle) {
  search(from, absent, vehicle);
  return settled_;
}

}  // namespace lodbench::traffic::town
