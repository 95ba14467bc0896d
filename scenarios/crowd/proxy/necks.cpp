// A neck joins a corner to its nearest point on another wall, where the circle over that line holds no third wall.
#include "scenarios/crowd/proxy/necks.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "core/support/portable_math.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;
using Edges = std::vector<const lod::ObstacleMap::Edge*>;

/// A corner is tried against this many of its nearest walls.
constexpr std::size_t most_walls_tried = 48;
constexpr int forecourt_rays = 32;
/// A bend counts as one at a neck if it comes within this many of the neck's widths.
constexpr float turn_window_widths = 3;
constexpr float narrow_door_radii = 10;
/// A goal is a neck once this many agents leave at it.
constexpr std::uint32_t least_sharers = 8;
/// Two necks are the ends of one passage if they are alike in room to this share, and at most this many widths apart.
constexpr float passage_likeness = 0.15F;
constexpr float passage_widths = 4;

Float3 nearest_on(const Wall& wall, Float3 point) {
  const Float2 along = (wall.to - wall.from).xy();
  const float share = dot((point - wall.from).xy(), along) / std::max(dot(along, along), 1e-12F);
  return wall.from + std::clamp(share, 0.0F, 1.0F) * (wall.to - wall.from);
}

/// The lines, for looking up. Each reaches this much past its ends.
template <typename Line>
lod::ObstacleMap index_of(const std::vector<Line>& lines, float overhang_m) {
  std::vector<lod::Obstacle> obstacles;
  obstacles.reserve(lines.size());
  for (const Line& line : lines) {
    const Float2 along = (line.to - line.from).xy();
    const Float2 more = (overhang_m / std::max(length(along), 1e-6F)) * along;
    obstacles.push_back({.points = {line.from.xy() - more, line.to.xy() + more}, .is_one_sided = true});
  }
  return lod::ObstacleMap(obstacles);
}

class NeckFinder {
 public:
  NeckFinder(const Terrain& terrain, float radius, float widest_m)
      : terrain_(terrain),
        walls_(terrain.walls()),
        index_(index_of(walls_, 0)),
        radius_(radius),
        clearances_m_(2 * terrain.wall_clearance(radius)),
        reach_m_(widest_m + clearances_m_) {}

  std::vector<Neck> find() {
    for (const Wall& wall : walls_) {
      find_walls_near(wall.from);
      if (add_gaps_of(wall.from) > open_corner_radii * radius_) add_corner_before(wall);
    }
    return std::move(necks_);
  }

 private:
  struct NearWall {
    float distance_m;
    std::uint32_t wall;
    Float3 point;
  };

  void find_walls_near(Float3 corner) {
    index_.edges_near(corner.xy() - Float2{reach_m_, reach_m_}, corner.xy() + Float2{reach_m_, reach_m_}, edges_);
    near_.clear();
    for (const lod::ObstacleMap::Edge* edge : edges_) {
      const Float3 point = nearest_on(walls_[edge->obstacle], corner);
      const float distance_m = length((point - corner).xy());
      if (distance_m <= reach_m_ && std::abs(point.z - corner.z) < terrain_.floor_gap_m())
        near_.push_back({distance_m, edge->obstacle, point});
    }
    const auto tried = static_cast<std::ptrdiff_t>(std::min(near_.size(), most_walls_tried));
    std::ranges::partial_sort(near_, near_.begin() + tried, {},
                              [](const NearWall& near) { return std::pair(near.distance_m, near.wall); });
    near_.erase(near_.begin() + tried, near_.end());
  }

  void add_corner_before(const Wall& wall) {
    const auto leads_here = [&](const NearWall& near) { return walls_[near.wall].to.xy() == wall.from.xy(); };
    const auto before = std::ranges::find_if(near_, leads_here);
    if (before == near_.end()) return;
    const auto direction_of = [](const Wall& one) {
      return (1 / length((one.to - one.from).xy())) * (one.to - one.from).xy();
    };
    const Float2 in = direction_of(walls_[before->wall]);
    const Float2 out = direction_of(wall);
    const bool juts_out = cross(in, out) > 0.1F || (cross(in, out) > -1e-3F && dot(in, out) < 0);
    if (!juts_out) return;
    const Float2 outwards = ((clearances_m_ + radius_) / length(in - out)) * (in - out);
    necks_.push_back(
        {Neck::Kind::corner, wall.from, wall.from + lod::on_ground(outwards), open_corner_radii * radius_});
  }

  /// Returns the least room of any.
  float add_gaps_of(Float3 corner) {
    float least_room_m = HUGE_VALF;
    for (const NearWall& across : near_) {
      if (across.distance_m < std::max(clearances_m_, 0.01F * radius_)) continue;
      const Float3 middle = 0.5F * (corner + across.point);
      const auto is_in_circle = [&](const NearWall& other) {
        return length((nearest_on(walls_[other.wall], middle) - middle).xy()) < 0.495F * across.distance_m;
      };
      if (std::ranges::any_of(near_, is_in_circle)) continue;
      const std::optional<Float3> floor = terrain_.standing_place(middle, 0);
      const auto rounded = [this](float along_m) { return std::llround(along_m / radius_); };
      if (!floor) continue;
      least_room_m = std::min(least_room_m, across.distance_m - clearances_m_);
      if (known_.insert({rounded(floor->x), rounded(floor->y), rounded(floor->z)}).second)
        necks_.push_back({Neck::Kind::gap, corner, across.point, across.distance_m - clearances_m_});
    }
    return least_room_m;
  }

  const Terrain& terrain_;
  std::vector<Wall> walls_;
  lod::ObstacleMap index_;
  float radius_;
  float clearances_m_;
  float reach_m_;
  Edges edges_;
  std::vector<NearWall> near_;
  /// Their middles, as both ends of a neck may be corners.
  std::set<std::array<long long, 3>> known_;
  std::vector<Neck> necks_;
};

/// The share of a long passage's depth through which the walls stay as close as at the neck, on one of its sides.
float deepness_of(const Neck& neck, bool on_left, const Terrain& terrain, float radius) {
  constexpr int probes = 4;
  const Float2 outwards = neck.outwards(on_left);
  const float width_m = length((neck.to - neck.from).xy());
  const Float2 across = (width_m + 2 * radius) * left_of(outwards);
  for (int probe = 0; probe < probes; ++probe) {
    const Float2 target =
        neck.middle().xy() + (static_cast<float>(probe + 1) / probes * passage_radii * radius) * outwards;
    const Float3 point = terrain.walk_towards(neck.middle(), target);
    const Float3 span =
        terrain.walk_towards(point, point.xy() + across) - terrain.walk_towards(point, point.xy() - across);
    if (length(span.xy()) > width_m + passage_likeness * (neck.room_m + 2 * radius))
      return static_cast<float>(probe) / probes;
  }
  return 1;
}

}  // namespace

Forecourt::Forecourt(const Terrain& terrain, Float3 middle, Float2 outwards, float room_m, float radius) {
  for (std::size_t i = 0; i < depths_m_.size(); ++i) depths_m_[i] = static_cast<float>(i * i) * radius;
  const double sector_rad = (outwards == Float2{} ? 2 : 1) * std::numbers::pi / forecourt_rays;
  if (outwards == Float2{}) outwards = {1, 0};
  for (int ray = 0; ray < forecourt_rays; ++ray) {
    const double angle = (ray + 0.5) * sector_rad;
    const Float2 way = static_cast<float>(portable::sin(angle)) * outwards +
                       static_cast<float>(portable::cos(angle)) * left_of(outwards);
    const float free_m = length((terrain.walk_towards(middle, middle.xy() + depths_m_.back() * way) - middle).xy());
    for (std::size_t i = 0; i < depths_m_.size(); ++i) {
      const float within_m = std::min(depths_m_[i], free_m);
      areas_m2_[i] += static_cast<float>(sector_rad / 2) * within_m * within_m;
    }
  }
  // Beyond what can be seen from the neck, the queue goes on round the corners, at least as wide as the neck.
  for (std::size_t i = 1; i < depths_m_.size(); ++i)
    areas_m2_[i] = std::max(areas_m2_[i], areas_m2_[i - 1] + (room_m + radius) * (depths_m_[i] - depths_m_[i - 1]));
}

float Forecourt::interpolated(const Column& from, const Column& to, float value) {
  std::size_t i = 1;
  while (i + 1 < from.size() && from[i] < value) ++i;
  return to[i - 1] + (to[i] - to[i - 1]) * (value - from[i - 1]) / (from[i] - from[i - 1]);
}

Necks::Necks(const Layout& layout, const Terrain& terrain, float radius, float widest_m)
    : radius_(radius),
      floor_gap_m_(terrain.floor_gap_m()),
      necks_(NeckFinder(terrain, radius, widest_m).find()),
      // A path on a level touches the corners at which necks end.
      index_(index_of(necks_, 0.1F * radius)) {
  level_out_passages(terrain, radius);
  for (Neck& neck : necks_) {
    for (const bool on_left : {false, true})
      neck.forecourts[on_left ? 1 : 0] = Forecourt(terrain, neck.middle(), neck.outwards(on_left), neck.room_m, radius);
    if (neck.kind == Neck::Kind::gap)
      neck.deepness = std::max(deepness_of(neck, false, terrain, radius), deepness_of(neck, true, terrain, radius));
  }
  add_shared_goals(layout, terrain, radius);
}

void Necks::add_shared_goals(const Layout& layout, const Terrain& terrain, float radius) {
  std::map<std::array<float, 3>, std::uint32_t> counts;
  for (const Member& member : layout.members) {
    const Kind& kind = layout.kinds[member.kind];
    if (!layout.can_travel_unseen(member) || !kind.leaves_on_arrival || kind.wander_distance > 0) continue;
    const Float3 goal = member.target;
    if (++counts[{goal.x, goal.y, goal.z}] != least_sharers) continue;
    goals_[{goal.x, goal.y, goal.z}] = static_cast<std::uint32_t>(necks_.size());
    necks_.push_back({Neck::Kind::goal,
                      goal,
                      goal,
                      kind.arrival_distance,
                      0,
                      {Forecourt(terrain, goal, {}, kind.arrival_distance, radius)}});
  }
}

std::uint32_t Necks::at_goal(Float3 goal) const {
  const auto found = goals_.find({goal.x, goal.y, goal.z});
  return found != goals_.end() ? found->second : navigation::none;
}

float Necks::turn_of(const Crossing& crossing, const Itinerary& line) const {
  const Neck& neck = necks_[crossing.neck];
  // In a wide gap, a turn is left to the neck of the corner that it goes round.
  if (neck.kind == Neck::Kind::gap && neck.room_m > open_corner_radii * radius_) return 0;
  const float window_m = std::min(turn_window_widths * (neck.room_m + 2 * radius_), open_corner_radii * radius_);
  const Float3 here = line.point_at(crossing.at_m);
  const Float2 out = (line.point_at(crossing.at_m + window_m) - here).xy();
  // The queue at a narrow door stands all round it, wherever its agents came from.
  const Float2 in = neck.room_m < narrow_door_radii * radius_ ? neck.outwards(!crossing.is_from_left)
                                                              : (here - line.point_at(crossing.at_m - window_m)).xy();
  const float turn = sharpness_of(in, out);
  return (cross(in, out) > 0) == crossing.is_from_left ? turn : -turn;
}

/// Gives both ends of a passage the room of the narrower, so that its queue stands in front of it and not inside.
void Necks::level_out_passages(const Terrain& terrain, float radius) {
  const std::vector<Neck> found = necks_;
  Edges near;
  for (Neck& neck : necks_) {
    const float width_m = neck.room_m + 2 * radius;
    const Float2 reach{passage_widths * width_m, passage_widths * width_m};
    index_.edges_near(neck.middle().xy() - reach, neck.middle().xy() + reach, near);
    for (const lod::ObstacleMap::Edge* edge : near) {
      const Neck& other = found[edge->obstacle];
      const Float3 offset = other.middle() - neck.middle();
      const bool is_alike = other.room_m < neck.room_m && other.room_m + 2 * radius > (1 - passage_likeness) * width_m;
      const bool is_in_line =
          std::abs(cross(neck.outwards(true), offset.xy())) < width_m / 2 && std::abs(offset.z) < floor_gap_m_;
      const bool are_gaps = neck.kind == Neck::Kind::gap && other.kind == Neck::Kind::gap;
      if (are_gaps && is_alike && is_in_line && terrain.can_walk(neck.middle(), other.middle().xy()))
        neck.room_m = other.room_m;
    }
  }
}

void Necks::add_crossings(Float3 from, Float3 to, float start_m, Edges& scratch,
                          std::vector<Crossing>& crossings) const {
  Box box{from, from};
  box.cover(to);
  index_.edges_near(box.low.xy(), box.high.xy(), scratch);
  const auto first = static_cast<std::ptrdiff_t>(crossings.size());
  for (const lod::ObstacleMap::Edge* edge : scratch) {
    const Float2 along = edge->to - edge->from;
    const float start_side = cross(along, from.xy() - edge->from);
    const float end_side = cross(along, to.xy() - edge->from);
    if ((start_side > 0) == (end_side > 0)) continue;
    const Float3 point = from + (start_side / (start_side - end_side)) * (to - from);
    const float across = dot(point.xy() - edge->from, along);
    if (across < 0 || across > dot(along, along) ||
        std::abs(point.z - necks_[edge->obstacle].middle().z) > floor_gap_m_)
      continue;
    crossings.push_back({start_m + length((point - from).xy()), edge->obstacle, start_side > 0});
  }
  std::ranges::sort(crossings.begin() + first, crossings.end(), {},
                    [](const Crossing& one) { return std::pair(one.at_m, one.neck); });
}

}  // namespace lodbench::crowd
