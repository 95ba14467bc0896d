#include "scenarios/traffic/mapped/right_of_way.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "core/support/disjoint_sets.hpp"
#include "scenarios/traffic/mapped/lay_out.hpp"

namespace lodbench::traffic::town {
namespace {

/// A sign or a signal belongs to the next junction if that is no further off than this. Junctions with signals that are
/// as close together run as one.
constexpr double control_reach_m = 40;
constexpr double yellow_s = 3;
constexpr double all_red_s = 1;
/// Roads whose directions differ by less than this, as a cosine, lie along one line.
constexpr double in_line = 0.7;
/// Those who wait only for oncoming traffic do so at this share of their path.
constexpr double waiting_share = 0.3;

/// A road, as it comes to the junction at its end.
struct Approach {
  Control control = Control::none;
  /// The higher goes first.
  int standing = 0;
  /// At a signal: in which half of the cycle it has green. Below 0 if it has no light.
  int stage = -1;
};

class RightOfWay {
 public:
  RightOfWay(const RoadMap& map, Network& network)
      : map_(map),
        network_(network),
        side_(map.drives_on_left ? -1 : 1),
        approaches_(map.roads.size()),
        arriving_(map.junctions),
        paths_(map.junctions),
        is_junction_(map.junctions) {
    std::vector<std::set<Index>> neighbours(map.junctions);
    for (Index number = 0; number < map.roads.size(); ++number) {
      const Road& road = map.roads[number];
      arriving_[road.to].push_back(number);
      neighbours[road.to].insert(road.from);
      neighbours[road.from].insert(road.to);
    }
    for (Index junction = 0; junction < map.junctions; ++junction)
      is_junction_[junction] = neighbours[junction].size() > 2;
    for (Index track = 0; track < network.tracks.size(); ++track) {
      if (network.tracks[track].is_path()) paths_[map.roads[network.tracks[track].road].from].push_back(track);
    }
  }

  JunctionCounts settle(double cycle_s) && {
    for (Index road = 0; road < map_.roads.size(); ++road) place_control(road);
    std::vector<Control> controls(map_.junctions);
    for (Index junction = 0; junction < map_.junctions; ++junction) controls[junction] = rank_approaches(junction);
    const std::map<Index, std::vector<Index>> groups = group_signals(controls);
    for (const auto& [first, junctions] : groups) choose_stages(junctions);
    for (Index junction = 0; junction < map_.junctions; ++junction) set_rules(junction, controls[junction]);
    for (const auto& [first, junctions] : groups) add_signal(junctions, cycle_s);
    return counts_;
  }

 private:
  [[nodiscard]] Index road_before(const Track& path) const { return network_.tracks[path.from].road; }

  /// Carries the road's sign or signal on to the junction that it is meant for.
  void place_control(Index number) {
    const Precedence& own = map_.roads[number].precedence;
    const bool is_on_joint = !is_junction_[map_.roads[number].to] && own.junction_control != Control::none;
    const Control control = is_on_joint ? own.junction_control : own.control;
    if (control == Control::none) return;
    double distance_m = is_on_joint ? 0 : own.control_m;
    while (distance_m <= control_reach_m && !is_junction_[map_.roads[number].to] && !map_.roads[number].exits.empty()) {
      number = map_.roads[number].exits[0].road;
      distance_m += std::max(map_.roads[number].length_m, 1.0);
    }
    if (distance_m <= control_reach_m && is_junction_[map_.roads[number].to]) {
      approaches_[number].control = std::max(approaches_[number].control, control);
    } else {
      ++counts_.stray_controls;
    }
  }

  /// Returns the control of the junction as a whole.
  Control rank_approaches(Index junction) {
    Control whole = Control::none;
    Rank lowest = Rank::roundabout;
    Rank highest = Rank::service;
    for (const Index road : arriving_[junction]) {
      lowest = std::min(lowest, map_.roads[road].precedence.rank);
      highest = std::max(highest, map_.roads[road].precedence.rank);
    }
    bool all_stop = arriving_[junction].size() > 1;
    for (const Index road : arriving_[junction]) {
      const Precedence& own = map_.roads[road].precedence;
      Approach& approach = approaches_[road];
      // A sign on the junction itself is for its lesser roads, or for all if there are none.
      if (is_junction_[junction] && (own.junction_control > Control::stop || own.rank < highest || lowest == highest))
        approach.control = std::max(approach.control, own.junction_control);
      const bool has_sign = approach.control == Control::give_way || approach.control == Control::stop;
      approach.standing = has_sign ? -1 : static_cast<int>(own.rank);
      all_stop = all_stop && approach.control == Control::stop;
      whole = std::max(whole, approach.control);
    }
    if (all_stop) whole = Control::all_way_stop;
    if (is_junction_[junction]) count(whole, lowest, highest);
    return whole;
  }

  void count(Control control, Rank lowest, Rank highest) {
    if (control == Control::signal) {
      ++counts_.signals;
    } else if (control == Control::all_way_stop) {
      ++counts_.all_way_stops;
    } else if (control == Control::mini_roundabout || highest == Rank::roundabout) {
      ++counts_.roundabouts;
    } else if (control != Control::none) {
      ++counts_.signs;
    } else {
      ++(lowest == highest ? counts_.equal : counts_.ranked);
    }
  }

  [[nodiscard]] std::map<Index, std::vector<Index>> group_signals(const std::vector<Control>& controls) const {
    DisjointSets sets(map_.junctions);
    for (const Road& road : map_.roads) {
      if (controls[road.from] == Control::signal && controls[road.to] == Control::signal &&
          road.length_m <= control_reach_m)
        sets.join(road.from, road.to);
    }
    std::map<Index, std::vector<Index>> groups;
    for (Index junction = 0; junction < map_.junctions; ++junction) {
      if (controls[junction] == Control::signal) groups[sets.find(junction)].push_back(junction);
    }
    return groups;
  }

  /// The most important road and those in line with it go first. Roads within the group get no light, and give way.
  void choose_stages(const std::vector<Index>& junctions) {
    std::vector<Index> roads;
    for (const Index junction : junctions) {
      for (const Index road : arriving_[junction]) {
        const bool is_within = map_.roads[road].length_m <= control_reach_m &&
                               std::ranges::binary_search(junctions, map_.roads[road].from);
        approaches_[road].standing = is_within ? -1 : 0;
        if (!is_within) roads.push_back(road);
      }
    }
    if (roads.empty()) return;
    const Index main = std::ranges::max(roads, {}, [this](Index road) { return map_.roads[road].precedence.rank; });
    const auto alignment = [&](Index road) { return dot(heading_in(map_.roads[road]), heading_in(map_.roads[main])); };
    for (const Index road : roads)
      approaches_[road].stage = road == main || alignment(road) < -in_line || alignment(road) > 0.98 ? 0 : 1;
  }

  /// Where a path starts and ends on a circle round the junction. Each street's way in lies just beside its way out.
  [[nodiscard]] std::pair<double, double> chord(const Track& path) const {
    const auto place = [](Vec2 outwards, double aside) {
      return turn_between({1, 0}, outwards + aside * Vec2{-outwards.y, outwards.x});
    };
    const double start = place(-1 * heading_in(map_.roads[road_before(path)]), 0.05 * side_);
    const double end = place(heading_out(map_.roads[path.road]), -0.05 * side_);
    return {std::min(start, end), std::max(start, end)};
  }

  [[nodiscard]] bool meet(const Track& one, const Track& other) const {
    if (one.road == other.road || road_before(one) == road_before(other)) return one.to == other.to;
    const std::pair<double, double> ends = chord(one);
    const auto is_between = [&ends](double place) { return place > ends.first && place < ends.second; };
    return is_between(chord(other).first) != is_between(chord(other).second);
  }

  [[nodiscard]] bool is_oncoming(const Track& one, const Track& other) const {
    return dot(heading_in(map_.roads[road_before(one)]), heading_in(map_.roads[road_before(other)])) < -in_line;
  }

  /// Of two paths that meet: whether `one` gives way. If it does not, `other` does.
  [[nodiscard]] bool is_lesser(const Track& one, const Track& other, Control control) const {
    const Vec2 own_in = heading_in(map_.roads[road_before(one)]);
    const Vec2 other_in = heading_in(map_.roads[road_before(other)]);
    const bool is_circle = control == Control::mini_roundabout;
    const int lead = approaches_[road_before(one)].standing - approaches_[road_before(other)].standing;
    if (lead != 0 && !is_circle) return lead < 0;
    if (is_oncoming(one, other)) {
      return side_ * turn_between(own_in, heading_out(map_.roads[one.road])) >
             side_ * turn_between(other_in, heading_out(map_.roads[other.road]));
    }
    return (side_ * cross(own_in, other_in) > 0) != is_circle;
  }

  void set_rule(Track& path, Control control) {
    const Approach& approach = approaches_[road_before(path)];
    const auto is_fast_merge = [&](const Conflict& conflict) {
      const Track& other = network_.tracks[conflict.path];
      const auto is_fast = [this](Index road) {
        return map_.roads[road].precedence.rank == Rank::ramp || map_.roads[road].precedence.rank == Rank::motorway;
      };
      return other.to == path.to && is_fast(path.road) && is_fast(road_before(path)) && is_fast(road_before(other));
    };
    const auto is_no_bar_to_entering = [&](const Conflict& conflict) {
      return !conflict.yields || is_oncoming(path, network_.tracks[conflict.path]);
    };
    if (control == Control::all_way_stop) {
      path.rule = Rule::all_way_stop;
    } else if (control != Control::signal && approach.control == Control::stop) {
      path.rule = Rule::stop;
    } else if (control == Control::none && !path.conflicts.empty() &&
               std::ranges::all_of(path.conflicts, is_fast_merge)) {
      path.rule = Rule::zip;
    } else if (std::ranges::any_of(path.conflicts, &Conflict::yields)) {
      path.rule = Rule::give_way;
      if (std::ranges::all_of(path.conflicts, is_no_bar_to_entering)) path.wait_m = waiting_share * path.length_m;
    }
  }

  void set_rules(Index junction, Control control) {
    const std::vector<Index>& paths = paths_[junction];
    if (paths.size() > most_paths_of_a_junction) {
      throw std::runtime_error(fmt::format("a junction has {} ways through it, and the limit is {}; split it up",
                                           paths.size(), most_paths_of_a_junction));
    }
    for (std::size_t first = 0; first < paths.size(); ++first) {
      Track& one = network_.tracks[paths[first]];
      for (std::size_t second = first + 1; second < paths.size(); ++second) {
        Track& other = network_.tracks[paths[second]];
        if (!meet(one, other)) continue;
        // Those who have green at different times need not look out for each other.
        const int stage = approaches_[road_before(one)].stage;
        const int other_stage = approaches_[road_before(other)].stage;
        const bool are_kept_apart = stage >= 0 && other_stage >= 0 && stage != other_stage;
        const bool yields = is_lesser(one, other, control);
        one.conflicts.push_back({.path = paths[second], .yields = yields && !are_kept_apart});
        other.conflicts.push_back({.path = paths[first], .yields = !yields && !are_kept_apart});
      }
      set_rule(one, control);
    }
  }

  /// Two stages of equal length, each with its green, its yellow, and a moment of red for all.
  void add_signal(const std::vector<Index>& junctions, double cycle_s) {
    Signal signal;
    for (int stage = 0; stage < 2; ++stage) {
      for (const double duration_s : {cycle_s / 2 - yellow_s - all_red_s, yellow_s, all_red_s})
        signal.phases.push_back({.duration_s = duration_s});
    }
    for (const Index junction : junctions) {
      for (const Index number : paths_[junction]) {
        const Track& path = network_.tracks[number];
        const int stage = approaches_[road_before(path)].stage;
        if (stage < 0) continue;
        signal.heads.push_back({number, static_cast<Index>(signal.heads.size())});
        for (Signal::Phase& phase : signal.phases) phase.rules.push_back(Rule::red);
        const std::size_t green = 3 * static_cast<std::size_t>(stage);
        signal.phases[green].rules.back() = path.rule;
        signal.phases[green + 1].rules.back() = path.rule == Rule::go ? Rule::yellow : Rule::yellow_give_way;
      }
    }
    if (!signal.heads.empty()) network_.signals.push_back(std::move(signal));
  }

  const RoadMap& map_;
  Network& network_;
  /// 1 where cars drive on the right, and -1 where they drive on the left.
  double side_;
  /// By road.
  std::vector<Approach> approaches_;
  // By the map's junction, many of which are only points where a road goes on.
  std::vector<std::vector<Index>> arriving_;
  std::vector<std::vector<Index>> paths_;
  std::vector<bool> is_junction_;
  JunctionCounts counts_;
};

}  // namespace

JunctionCounts settle_right_of_way(const RoadMap& map, double cycle_s, Network& network) {
  return RightOfWay(map, network).settle(cycle_s);
}

}  // namespace lodbench::traffic::town
