#include "scenarios/bots/view.hpp"

#include <algorithm>

#include "core/support/text/words.hpp"

namespace lodbench::bots {
namespace {

constexpr Tick ticks_between_looks = 10;
/// All round, that is as many tiles as a screen of 48 by 27 shows.
constexpr double default_range = 20;

}  // namespace

std::vector<Parameter> view_parameters() {
  std::vector<Parameter> all = viewer_parameters();
  find_named(all, "viewers")->default_value = 0;
  std::vector<Parameter>& view = find_named(all, "view")->parts;
  find_named(view, "range")->default_value = default_range;
  find_named(view, "angle_deg")->default_value = 360;
  return all;
}

std::vector<Metric> view_metrics() {
  return {{"view_bots", "The mean number of bots that a viewer sees"},
          {"view_blocked_share", "The share of those that have another in their way"},
          {"view_overlaps", "Times that a bot was seen on another's tile"},
          {"view_guesses", "Times that a bot was seen whose tile was only the proxy's guess"}};
}

void add_viewers(const Record& params, Land& land, Problems& problems) {
  check_viewer_paths(params, 2, "the map is", problems);
  land.viewers =
      read_viewers(params, {}, {static_cast<float>(land.map.width()), static_cast<float>(land.map.height())});
  if (!land.has_viewers()) return;
  for (Site& site : land.sites) site.plan_leaps(land.map);
  land.routes = Routes(land.map, land.sites, land.resources);
}

Viewers viewers_of(const Land& land, Seed seed) {
  return {land.viewers, lod::ObstacleMap(), seed, land.end_ticks * land.step_s};
}

bool is_seen(std::span<const lod::Viewer> viewers, const TileMap& map, Tile tile) {
  const lod::Subject subject{lod::on_ground(map.spot(tile).point())};
  return std::ranges::any_of(
      viewers, [&](const lod::Viewer& viewer) { return sight_of(viewer, subject) == lod::Sight::visible; });
}

Tick ViewMeter::look_after(const Land& land, Tick now) {
  const Tick first = land.warmup_ticks + 1;
  return now < first ? first : now + ticks_between_looks - (now - first) % ticks_between_looks;
}

void ViewMeter::add(std::span<Whereabouts> seen) {
  ++looks_;
  bots_ += seen.size();
  std::ranges::sort(seen, {}, &Whereabouts::tile);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    blocked_ += seen[i].is_blocked ? 1U : 0U;
    guesses_ += seen[i].is_on_board ? 0U : 1U;
    overlaps_ += i > 0 && seen[i].tile == seen[i - 1].tile ? 1U : 0U;
  }
}

void ViewMeter::add_to(Record& metrics) const {
  const auto ratio = [](std::uint64_t part, std::uint64_t whole) {
    return static_cast<double>(part) / std::max(static_cast<double>(whole), 1.0);
  };
  metrics.append("view_bots", ratio(bots_, looks_));
  metrics.append("view_blocked_share", ratio(blocked_, bots_));
  metrics.append("view_overlaps", overlaps_);
  metrics.append("view_guesses", guesses_);
}

}  // namespace lodbench::bots
