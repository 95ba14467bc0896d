#include "scenarios/crowd/proxy/signposts.hpp"

#include <algorithm>
#include <cassert>
#include <queue>

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;

/// The tables take 6 bytes for each pair of corners, so at most 100 MB.
constexpr std::size_t most_corners = 4096;
constexpr std::size_t most_mean_links = 64;
/// A corner looks round from this far out, from where it sees along both of its walls.
constexpr float corner_standoff_m = 0.03F;
/// The sine of the slightest bend of a wall that makes a corner.
constexpr float least_corner_sine = 1e-4F;
/// The slack for lines that were seen from a little off their corner.
constexpr float grazing_slack = 0.05F;

/// Whether a taut string in this direction can bend at a corner: both of its walls lie on one side of the line.
bool grazes(Float2 way, Float2 in, Float2 out) {
  return cross(way, in) * cross(way, out) <= grazing_slack * dot(way, way);
}

Float2 direction_along(const navigation::Side& side) {
  return (1 / std::max(side.width_m(), 1e-9F)) * (side.to - side.from).xy();
}

}  // namespace

Signposts::Signposts(const navigation::NavMesh& mesh, const ParallelFor& parallel_for) : mesh_(mesh) {
  find_corners();
  if (corners_.size() > most_corners || !link_corners()) return;
  distances_m_.assign(corners_.size() * corners_.size(), HUGE_VALF);
  next_links_.resize(distances_m_.size());
  parallel_for(corners_.size(), [this](std::size_t goal) { point_to(static_cast<std::uint32_t>(goal)); });
}

void Signposts::find_corners() {
  const std::span<const navigation::Side> sides = mesh_.sides();
  const auto side_after = [this](std::uint32_t side, std::uint32_t polygon) {
    const navigation::Polygon& own = mesh_.polygons()[polygon];
    return own.first_side + (side - own.first_side + 1) % own.side_count;
  };
  std::vector<std::vector<std::uint32_t>> corners_of(mesh_.polygons().size());
  std::vector<std::uint32_t> meeting;
  for (std::uint32_t polygon = 0; polygon < mesh_.polygons().size(); ++polygon) {
    const navigation::Polygon& own = mesh_.polygons()[polygon];
    for (std::uint32_t wall = own.first_side; wall < own.first_side + own.side_count; ++wall) {
      if (!sides[wall].is_wall()) continue;
      // Round the wall's end, through the polygons that meet there, to the wall that goes on from it.
      meeting.assign(1, polygon);
      std::uint32_t next = side_after(wall, polygon);
      for (; !sides[next].is_wall(); next = side_after(sides[next].twin, sides[next].neighbor))
        meeting.push_back(sides[next].neighbor);
      const Float2 in = direction_along(sides[wall]);
      const Float2 out = direction_along(sides[next]);
      const bool is_hairpin = meeting.size() > 1 && dot(in, out) < 0 && cross(in, out) < least_corner_sine;
      if (cross(in, out) > -least_corner_sine && !is_hairpin) continue;
      for (const std::uint32_t one : meeting) corners_of[one].push_back(static_cast<std::uint32_t>(corners_.size()));
      corners_.push_back({{sides[wall].to, polygon}, in, out});
    }
  }
  first_rim_corners_.assign(1, 0);
  for (const std::vector<std::uint32_t>& corners : corners_of) {
    rim_corners_.insert(rim_corners_.end(), corners.begin(), corners.end());
    first_rim_corners_.push_back(static_cast<std::uint32_t>(rim_corners_.size()));
  }
}

void Signposts::list_bends(const Outlook& outlook, std::vector<Bend>& bends) const {
  const std::span<const Outlook::Window> windows = outlook.windows();
  std::size_t count = 0;
  for (std::uint32_t window = 0; window < windows.size(); ++window) {
    const std::uint32_t first = first_rim_corners_[windows[window].polygon];
    const auto corners =
        std::span(rim_corners_).subspan(first, first_rim_corners_[windows[window].polygon + 1] - first);
    if (bends.size() < count + corners.size()) bends.resize(2 * (count + corners.size()));
    for (const std::uint32_t corner : corners) {
      const Float2 way = corners_[corner].place.point.xy() - outlook.eye();
      bends[count] = {corner, window, length(way)};
      count += static_cast<std::size_t>(windows[window].holds(way)) &
               static_cast<std::size_t>(grazes(way, corners_[corner].in, corners_[corner].out));
    }
  }
  bends.resize(count);
  // A corner is seen in each polygon that meets there.
  std::ranges::sort(bends, {}, [](const Bend& bend) { return std::uint64_t{bend.corner} << 32U | bend.window; });
  bends.erase(std::ranges::unique(bends, {}, &Bend::corner).begin(), bends.end());
}

bool Signposts::link_corners() {
  links_.resize(corners_.size());
  Outlook outlook;
  std::vector<Bend> bends;
  std::vector<Float3> between;
  std::size_t links = 0;
  for (std::uint32_t from = 0; from < corners_.size(); ++from) {
    const Corner& own = corners_[from];
    const Float2 outwards = own.in - own.out + left_of(own.in + own.out);
    const Float2 eye = own.place.point.xy() + (corner_standoff_m / length(outwards)) * outwards;
    if (!outlook.look_from(mesh_, mesh_.slide(own.place, eye))) return false;
    list_bends(outlook, bends);
    for (const Bend& bend : bends) {
      const Float3 end = corners_[bend.corner].place.point;
      const Float2 way = (end - own.place.point).xy();
      const bool is_known = std::ranges::find(links_[from], bend.corner, &Link::to) != links_[from].end();
      if (bend.corner == from || is_known || !grazes(way, own.in, own.out)) continue;
      between.clear();
      const std::uint64_t doors = outlook.add_walk(mesh_, bend.window, own.place.point, end, between);
      const auto first = static_cast<std::uint32_t>(floor_points_.size());
      const auto count = static_cast<std::uint32_t>(between.size());
      floor_points_.insert(floor_points_.end(), between.begin(), between.end());
      floor_points_.insert(floor_points_.end(), between.rbegin(), between.rend());
      links_[from].push_back({bend.corner, length(way), first, count, doors});
      links_[bend.corner].push_back({from, length(way), first + count, count, doors});
      links += 2;
    }
    if (links > most_mean_links * corners_.size()) return false;
  }
  return true;
}

/// Dijkstra's search, outwards from the goal.
void Signposts::point_to(std::uint32_t goal) {
  const std::span<float> distances_m = std::span(distances_m_).subspan(goal * corners_.size(), corners_.size());
  using Open = std::pair<float, std::uint32_t>;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
  std::vector<std::uint32_t> nearer(corners_.size());
  distances_m[goal] = 0;
  for (open.emplace(0, goal); !open.empty();) {
    const auto [distance_m, corner] = open.top();
    open.pop();
    if (distance_m > distances_m[corner]) continue;
    const std::vector<Link>& links = links_[corner];
    if (corner != goal) {
      next_links_[goal * corners_.size() + corner] =
          static_cast<std::uint16_t>(std::ranges::find(links, nearer[corner], &Link::to) - links.begin());
    }
    for (const Link& link : links) {
      if (distance_m + link.length_m >= distances_m[link.to]) continue;
      distances_m[link.to] = distance_m + link.length_m;
      nearer[link.to] = corner;
      open.emplace(distances_m[link.to], link.to);
    }
  }
}

bool Signposts::find_way(const navigation::Place& start, const navigation::Place& goal, Scratch& scratch,
                         Way& way) const {
  if (distances_m_.empty() || !scratch.from_start.look_from(mesh_, start)) return false;
  way.closed_door = navigation::none;
  way.points.assign(1, start.point);
  if (const std::optional<std::uint32_t> window = scratch.from_start.window_on(goal)) {
    way.doors_passed = scratch.from_start.add_walk(mesh_, *window, start.point, goal.point, way.points);
    way.points.push_back(goal.point);
    return true;
  }
  if (!scratch.from_goal.look_from(mesh_, goal)) return false;
  list_bends(scratch.from_start, scratch.first_bends);
  list_bends(scratch.from_goal, scratch.last_bends);

  float least_m = HUGE_VALF;
  Bend first{};
  Bend last{};
  for (const Bend& to : scratch.last_bends) {
    // This saves reading the row, which is seldom in the cache.
    if (length(corners_[to.corner].place.point.xy() - scratch.from_start.eye()) + to.distance_m >= least_m) continue;
    for (const Bend& from : scratch.first_bends) {
      const float length_m = from.distance_m + distances_m_[to.corner * corners_.size() + from.corner] + to.distance_m;
      if (length_m < least_m) std::tie(least_m, first, last) = std::tuple(length_m, from, to);
    }
  }
  if (least_m == HUGE_VALF) return false;

  const auto point_of = [this](std::uint32_t corner) { return corners_[corner].place.point; };
  way.doors_passed = scratch.from_start.add_walk(mesh_, first.window, start.point, point_of(first.corner), way.points);
  way.points.push_back(point_of(first.corner));
  for (std::uint32_t corner = first.corner; corner != last.corner;) {
    const Link& link = links_[corner][next_links_[last.corner * corners_.size() + corner]];
    const std::span<const Float3> between = std::span(floor_points_).subspan(link.first_point, link.points);
    way.points.insert(way.points.end(), between.begin(), between.end());
    way.points.push_back(point_of(link.to));
    way.doors_passed |= link.doors;
    corner = link.to;
  }
  const auto last_walk = static_cast<std::ptrdiff_t>(way.points.size());
  way.doors_passed |= scratch.from_goal.add_walk(mesh_, last.window, goal.point, point_of(last.corner), way.points);
  std::reverse(way.points.begin() + last_walk, way.points.end());
  way.points.push_back(goal.point);
  return true;
}

}  // namespace lodbench::crowd
