#include "scenarios/traffic/town/itinerary.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <tuple>

namespace lodbench::traffic::town {
namespace {

/// How good it is to be on a lane. Of two lanes that lead equally far, the better leaves fewer lanes to cross there.
struct Prospect {
  /// The last hop that is reached without a change. Below 0 for a lane that is barred.
  std::int64_t last_hop = -1;
  int lanes_to_cross = 0;

  [[nodiscard]] auto rank() const { return std::tuple(last_hop, -lanes_to_cross); }
};

/// Picks the lane's path, given the choices and prospects of the next road's lanes.
Prospect choose_path(const Network& network, Classes vehicle, LaneChoice& choice, std::span<const LaneChoice> next,
                     std::span<const Prospect> next_prospects) {
  const Track& lane = network.tracks[choice.lane];
  Prospect best{.last_hop = choice.hop};
  choice.free_m = static_cast<float>(lane.length_m);
  for (const Index number : lane.exits) {
    const Track& path = network.tracks[number];
    const Index onto = path.to - next.front().lane;
    if (onto >= next.size() || !network.may_take(path, vehicle) || next_prospects[onto].rank() <= best.rank()) continue;
    best = next_prospects[onto];
    choice.path = number;
    choice.onward = static_cast<std::int16_t>(&next[onto] - &choice);
    choice.free_m = static_cast<float>(lane.length_m + path.length_m) + next[onto].free_m;
  }
  return best;
}

void relate_lanes(std::span<LaneChoice> choices, std::span<Prospect> prospects) {
  const auto best = std::ranges::max(prospects, {}, &Prospect::rank).rank();
  for (std::size_t own = 0; own < choices.size(); ++own) {
    LaneChoice& choice = choices[own];
    choice.to_best = most_lanes_of_a_road;
    for (std::size_t other = 0; other < choices.size(); ++other) {
      if (!choices[other].is_allowed) continue;
      const auto offset = static_cast<std::int8_t>(static_cast<int>(other) - static_cast<int>(own));
      if (offset < 0) choice.to_inner = offset;
      if (offset > 0 && choice.to_outer == 0) choice.to_outer = offset;
      if (prospects[other].rank() == best && std::abs(offset) < std::abs(choice.to_best)) choice.to_best = offset;
    }
  }
  for (std::size_t own = 0; own < choices.size(); ++own) {
    if (prospects[own].last_hop == choices[own].hop) prospects[own].lanes_to_cross = std::abs(choices[own].to_best);
  }
}

}  // namespace

Itinerary::Itinerary(const Network& network, std::span<const Index> roads, Classes vehicle) {
  assert(!roads.empty() && first_break(network, roads, vehicle) == absent);
  for (Index hop = 0; hop < roads.size(); ++hop) {
    const Street& road = network.roads[roads[hop]];
    firsts_.push_back(static_cast<Index>(choices_.size()));
    length_m_ += network.length_m(roads[hop]);
    for (Index lane = road.first_lane; lane < road.first_lane + road.lanes; ++lane) {
      choices_.push_back({.lane = lane,
                          .hop = hop,
                          .free_m = static_cast<float>(endless),
                          .is_allowed = network.tracks[lane].admits(vehicle)});
    }
  }
  firsts_.push_back(static_cast<Index>(choices_.size()));

  std::vector<Prospect> prospects;
  std::vector<Prospect> next_prospects;
  for (Index hop = hops(); hop-- > 0;) {
    const std::span<LaneChoice> choices = std::span(choices_).subspan(firsts_[hop], at(hop).size());
    prospects.assign(choices.size(), {});
    for (std::size_t lane = 0; lane < choices.size(); ++lane) {
      if (!choices[lane].is_allowed) continue;
      prospects[lane] = hop + 1 == hops() ? Prospect{.last_hop = hop}
                                          : choose_path(network, vehicle, choices[lane], at(hop + 1), next_prospects);
    }
    relate_lanes(choices, prospects);
    prospects.swap(next_prospects);
  }
}

Index first_break(const Network& network, std::span<const Index> roads, Classes vehicle) {
  if (!roads.empty() && !network.admits(roads[0], vehicle)) return 0;
  for (Index hop = 1; hop < roads.size(); ++hop) {
    bool is_joined = false;
    network.each_turn(roads[hop - 1], vehicle, [&](const Track& path) { is_joined |= path.road == roads[hop]; });
    if (!is_joined) return hop;
  }
  return absent;
}

}  // namespace lodbench::traffic::town
