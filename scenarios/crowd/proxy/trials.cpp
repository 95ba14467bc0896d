#include "scenarios/crowd/proxy/trials.hpp"

#include <algorithm>
#include <numbers>

#include "core/support/portable_math.hpp"
#include "core/support/random.hpp"
#include "scenarios/crowd/methods/mover.hpp"
#include "scenarios/crowd/proxy/necks.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;
using std::numbers::pi_v;

/// A trial takes a longer step than the scene rather than more than this many over one radius, which bounds its work.
constexpr double most_steps_a_radius = 8;
/// Halls that would need more cells than this from their middle to a side are made of polygons.
constexpr float most_hall_cells = 500;
/// In radii.
constexpr float wall_depth = 2;
constexpr float start_spacing = 3.5F;

/// The full model, on one scene.
class Trial {
 public:
  Trial(const Scene& scene, Seed seed)
      : population_(scene, seed, true, true), mover_(move_every_frame(scene, population_)) {
    for (const std::uint32_t member : population_.admit(0)) mover_->on_added(member);
  }

  void step() {
    mover_->advance({frames_done_++, {}, one_by_one});
    population_.dismiss();
  }
  /// Calls `visit(member, state)` for those who are present.
  template <typename Visit>
  void each(const Visit& visit) const {
    for (std::uint32_t member = 0; member < population_.size(); ++member) {
      if (population_.is_present(member)) visit(member, mover_->state(member));
    }
  }
  [[nodiscard]] std::uint64_t frames_done() const { return frames_done_; }
  [[nodiscard]] Population& population() { return population_; }

 private:
  Population population_;
  std::unique_ptr<Mover> mover_;
  std::uint64_t frames_done_ = 0;
};

/// The mean progress over the free speed, and the mean number of agents, in the last two thirds of a trial.
/// `heading_of(trial, member, position)` has length 1, or is nothing for an agent that does not count.
template <typename HeadingOf>
Walking watch_walking(const Scene& scene, std::uint64_t frames, float area_m2, const HeadingOf& heading_of) {
  const std::uint64_t period = frames / 30 + 1;
  double progress = 0;
  double free_speeds = 0;
  double agents = 0;
  double samples = 0;
  for (Trial trial(scene, 1); trial.frames_done() < frames;) {
    trial.step();
    if (3 * trial.frames_done() < frames || (frames - trial.frames_done()) % period != 0) continue;
    samples += 1;
    trial.each([&](std::uint32_t member, const lod::AgentState& state) {
      const std::optional<Float2> heading = heading_of(trial, member, state.position.xy());
      if (!heading) return;
      agents += 1;
      if (*heading == Float2{}) return;
      progress += dot(*heading, state.velocity.xy());
      free_speeds += trial.population().free_speed_of(member);
    });
  }
  return {static_cast<float>(agents / samples) / area_m2,
          free_speeds > 0 ? static_cast<float>(progress / free_speeds) : 1};
}

void add_floor(Float2 low, Float2 high, navigation::Level& level) {
  const auto first = static_cast<std::uint32_t>(level.vertices.size());
  level.vertices.insert(level.vertices.end(),
                        {{low.x, low.y, 0}, {high.x, low.y, 0}, {high.x, high.y, 0}, {low.x, high.y, 0}});
  level.triangles.insert(level.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
}

/// Those in a half disc round the origin, from the inside out, on the side of positive x.
std::vector<Float2> half_disc(std::size_t count, float spacing_m) {
  const auto reach = static_cast<int>(std::sqrt(static_cast<float>(count))) + 2;
  std::vector<Float2> points;
  for (int x = 0; x < reach; ++x) {
    for (int y = -reach; y < reach; ++y)
      points.push_back(spacing_m * Float2{static_cast<float>(x), static_cast<float>(y) + (x % 2 == 0 ? 0.25F : 0.75F)});
  }
  std::ranges::stable_sort(points, {}, [](Float2 point) { return dot(point, point); });
  points.resize(count);
  return points;
}

void add_walker(Float2 start, Float2 goal, Layout& layout) {
  const auto on_floor = [&layout](Float2 point) {
    return layout.level ? layout.level->place_of(lod::on_ground(point)).point : lod::on_ground(point);
  };
  layout.members.push_back({{on_floor(start)}, on_floor(goal), true, 0});
}

/// By the half of those who still wait that are nearest to the door, taken to stand in a half disc.
float density_at_door(const Trial& trial, float line_x) {
  std::vector<float> distances_m;
  trial.each([&](std::uint32_t /*member*/, const lod::AgentState& state) {
    if (state.position.x < line_x) distances_m.push_back(length(state.position.xy()));
  });
  if (distances_m.size() < 2) return 0;
  std::ranges::sort(distances_m);
  const std::size_t half = distances_m.size() / 2;
  return static_cast<float>(half) / (pi_v<float> / 2 * distances_m[half] * distances_m[half]);
}

}  // namespace

Trials::Trials(const Scene& scene, const Kind& typical)
    : scene_(scene),
      typical_(typical),
      radius_(typical.settings.radius),
      speed_(typical.free_speed()),
      step_s_(std::max(scene.step_s, radius_ / speed_ / most_steps_a_radius)) {}

Scene Trials::empty_scene() const {
  Scene scene{.avoidance = scene_.avoidance, .step_s = step_s_};
  scene.layout.kinds.push_back({.settings = typical_.settings,
                                .speed_spread = typical_.speed_spread,
                                .arrival_distance = 4 * radius_,
                                .leaves_on_arrival = true,
                                .jitter = radius_ / 4});
  return scene;
}

std::uint64_t Trials::frames_for(float radii) const {
  return static_cast<std::uint64_t>(std::max(std::round(radii * radius_ / speed_ / step_s_), 1.0));
}

Walking Trials::along_a_corridor(float coverage) const {
  Scene scene = empty_scene();
  const float length_m = 100 * radius_;
  const float width_m = 24 * radius_;
  const float area_m2 = length_m * (width_m - 2 * radius_);
  const Corridor corridor{length_m, width_m, std::llround(coverage * area_m2 / (pi_v<float> * radius_ * radius_)),
                          false};
  fill_corridor(corridor, 0, scene.layout);
  scene.layout.obstacles = lod::ObstacleMap(corridor_walls(corridor, typical_.settings));
  return watch_walking(
      scene, frames_for(180), area_m2,
      [](Trial& /*trial*/, std::uint32_t /*member*/, Float2 /*position*/) { return std::optional(Float2{1, 0}); });
}

Walking Trials::across_a_square(float coverage) const {
  Scene scene = empty_scene();
  Kind& kind = scene.layout.kinds[0];
  kind.leaves_on_arrival = false;
  kind.wander_distance = 40 * radius_;
  const float spacing_m = radius_ * std::sqrt(pi_v<float> / coverage);
  const auto reach = static_cast<int>(50 * radius_ / spacing_m);
  for (int x = -reach; x <= reach; ++x) {
    for (int y = -reach; y <= reach; ++y) {
      const Float2 home = spacing_m * Float2{static_cast<float>(x), static_cast<float>(y)};
      add_walker(home, home, scene.layout);
    }
  }
  // The rim of the square is thinner, so only its middle counts.
  const float middle_m = 28 * radius_;
  return watch_walking(scene, frames_for(180) + 3, 4 * middle_m * middle_m,
                       [&](Trial& trial, std::uint32_t member, Float2 position) -> std::optional<Float2> {
                         if (std::max(std::abs(position.x), std::abs(position.y)) > middle_m) return {};
                         const Float2 way = trial.population().goal_of(member).xy() - position;
                         return length(way) > speed_ * goal_approach_s ? (1 / length(way)) * way : Float2{};
                       });
}

Scene Trials::halls(float room_m, float depth_m, float size_m) const {
  Scene scene = empty_scene();
  const float cell_m = std::clamp(size_m / 200, 0.5F * radius_, 0.9F * radius_);
  if (scene_.layout.level && size_m / cell_m <= most_hall_cells) {
    // The rim of a mesh is that of the room for centres. It lies a cell inside the floor's. A wall is over two cells
    // thick.
    const navigation::MeshSettings settings{.agent_radius_m = 0, .cell_size_m = cell_m};
    navigation::Level level;
    add_floor({-size_m, -size_m}, {0, size_m}, level);
    add_floor({0, -room_m / 2 - cell_m}, {depth_m, room_m / 2 + cell_m}, level);
    add_floor({depth_m, -size_m}, {size_m, size_m}, level);
    if (std::optional<navigation::NavMesh> mesh = navigation::NavMesh::build(level, settings).mesh) {
      scene.layout.level = std::make_shared<const LevelMap>(LevelMap{settings, std::move(*mesh), {}});
      return scene;
    }
  }
  std::vector<lod::Obstacle> walls;
  for (const float hand : {1.0F, -1.0F}) {
    const float jamb = hand * (room_m / 2 + radius_);
    walls.push_back({{{0, jamb}, {depth_m, jamb}, {depth_m, 10 * hand * size_m}, {0, 10 * hand * size_m}}});
  }
  scene.layout.obstacles = lod::ObstacleMap(walls);
  return scene;
}

Passing Trials::through_a_door(Door door, float room_radii, Seed seed) const {
  const bool is_opposed = door == Door::opposed || door == Door::opposed_turning;
  const bool turns = door == Door::turning || door == Door::opposed_turning;
  const auto count = static_cast<std::size_t>((140 + 10 * room_radii) / (is_opposed ? 1.5 : 1));
  const std::vector<Float2> starts = half_disc(count, start_spacing * radius_);
  const float depth_m = (door == Door::passage ? passage_radii : wall_depth) * radius_;
  const float far_m = length(starts.back()) + (24 + room_radii) * radius_;
  Scene scene = halls(room_radii * radius_, depth_m, far_m + depth_m + 16 * radius_);
  const Float2 middle{depth_m / 2, 0};
  const Float2 first_row{depth_m / 2 + 3 * radius_, 0};
  for (std::uint32_t i = 0; i < count; ++i) {
    const double draw = to_unit_interval(random_bits(seed, i, 0, 0)) * 2 - 1;
    const double angle = turns ? sharp_turn_rad + 0.1 * draw : 0.7 * draw;
    const Float2 goal =
        Float2{depth_m / 2, turns ? room_radii * radius_ / 2 : 0} +
        far_m * Float2{static_cast<float>(portable::cos(angle)), static_cast<float>(portable::sin(angle))};
    add_walker(middle - first_row - starts[i], middle + goal, scene.layout);
    if (is_opposed) add_walker(middle + first_row + starts[i], middle + Float2{-goal.x, goal.y}, scene.layout);
  }
  Passing passing = drain(scene, middle.x, seed);
  const std::unique_ptr<Terrain> terrain = terrain_of(scene.layout);
  const auto end_y = [&](float hand) {
    return terrain->walk_towards(lod::on_ground(middle), middle + Float2{0, hand * far_m}).y;
  };
  passing.size = end_y(1) - end_y(-1) - 2 * terrain->wall_clearance(radius_);
  return passing;
}

Passing Trials::to_one_goal(float arrival_radii, Seed seed) const {
  Scene scene = empty_scene();
  const float arrival_m = scene.layout.kinds[0].arrival_distance = arrival_radii * radius_;
  for (const Float2 start : half_disc(static_cast<std::size_t>(200 + 60 * arrival_radii), start_spacing * radius_))
    add_walker(Float2{-arrival_m - radius_, 0} - start, {}, scene.layout);
  Passing passing = drain(scene, HUGE_VALF, seed);
  passing.size = arrival_m;
  return passing;
}

Passing Trials::round_a_wall(float turn_rad, Seed seed) const {
  const std::vector<Float2> half = half_disc(150, start_spacing * radius_);
  const float crowd_m = length(half.back()) + start_spacing * radius_;
  const float room_m = 3 * crowd_m;
  const float depth_m = wall_depth * radius_;
  Scene scene = halls(room_m, depth_m, 7 * crowd_m);
  const Float2 corner{depth_m / 2, room_m / 2};
  const Float2 out{static_cast<float>(portable::cos(turn_rad / 2)), static_cast<float>(portable::sin(turn_rad / 2))};
  const Float2 center{std::min(-2.5F * crowd_m * out.x, -crowd_m - depth_m), 2.5F * crowd_m * out.y};
  float sharpness = 0;
  for (const Float2 point : half) {
    for (const Float2 start : {center + point, center - point - Float2{start_spacing * radius_, 0}}) {
      const auto draw = static_cast<float>(
          to_unit_interval(random_bits(seed, static_cast<std::uint32_t>(scene.layout.members.size()), 0, 0)));
      const Float2 goal = 3 * crowd_m * out + Float2{crowd_m * (0.1F + draw / 2), 0};
      add_walker(corner + start, corner + goal, scene.layout);
      sharpness += sharpness_of(-1 * start, goal);
    }
  }
  Passing passing = drain(scene, corner.x, seed);
  passing.size = sharpness / static_cast<float>(scene.layout.members.size());
  return passing;
}

Passing Trials::drain(const Scene& scene, float line_x, Seed seed) const {
  Trial trial(scene, seed);
  Passing passing;
  // The first pass before the queue has formed, and the last after it has thinned out.
  const auto all = static_cast<double>(scene.layout.members.size());
  double passed = 0;
  double passed_at_first = 0;
  std::uint64_t first_frame = 0;
  for (const std::uint64_t last = frames_for(1500) + 100; trial.frames_done() < last && passed < 0.8 * all;) {
    for (std::uint64_t frame = frames_for(1); frame > 0; --frame) trial.step();
    passed = all;
    trial.each([&](std::uint32_t member, const lod::AgentState& state) {
      passed -= (state.position.x < line_x) == (scene.layout.members[member].start.position.x < line_x) ? 1 : 0;
    });
    if (first_frame == 0 && passed >= 0.2 * all) {
      first_frame = trial.frames_done();
      passed_at_first = passed;
    }
    if (passed < 0.4 * all) passing.queue_density = density_at_door(trial, line_x);
  }
  const auto frames = static_cast<double>(std::max<std::uint64_t>(trial.frames_done() - first_frame, 1));
  passing.flow_per_s = static_cast<float>(std::max(passed - passed_at_first, 1.0) / (frames * scene.step_s));
  return passing;
}

float Trials::round_a_corner() const {
  constexpr int agents = 16;
  const float leg_m = std::clamp(4 * speed_ * goal_approach_s, 30 * radius_, 200 * radius_);
  Scene scene = halls(8 * radius_, wall_depth * radius_, 2 * leg_m + 16 * radius_);
  scene.layout.kinds[0].settings.max_neighbors = 0;
  for (int i = 0; i < agents; ++i) {
    const float out_m = leg_m * (0.7F + 0.02F * static_cast<float>(i));
    add_walker({-out_m, out_m}, {out_m, out_m}, scene.layout);
  }
  Trial trial(scene, 1);
  Population& population = trial.population();
  while (!population.is_done() && trial.frames_done() < frames_for(10 * leg_m / radius_) + 100) trial.step();

  double lost_s = 0;
  double right_angles = 0;
  Way way;
  Itinerary itinerary;
  for (std::uint32_t member = 0; member < agents; ++member) {
    if (population.arrival_frame(member) == Population::never) continue;
    population.terrain().find_way(population.start_of(member).position, population.goal_of(member), radius_,
                                  population.doors(), way);
    itinerary.follow(way.points);
    const float speed = population.free_speed_of(member);
    const float arrival_m = scene.layout.kinds[0].arrival_distance;
    // An arrival is noted at the end of its frame.
    lost_s += (static_cast<double>(population.arrival_frame(member)) - 0.5) * scene.step_s -
              (itinerary.length_m() - arrival_m) / speed - approach_loss_s(speed, arrival_m);
    right_angles += itinerary.turns_until(itinerary.length_m());
  }
  return right_angles > 0 ? static_cast<float>(std::max(lost_s / right_angles, 0.0)) : 0;
}

}  // namespace lodbench::crowd
