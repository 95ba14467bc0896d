// A step lets the Crowd avoid and move in the plane. Then each agent is moved over the mesh to there, and aimed afresh.
#include <cassert>
#include <utility>

#include "core/src/navmesh/follower.hpp"
#include "core/src/navmesh/outline.hpp"
#include "core/src/navmesh/search.hpp"

namespace lodbench::navigation {
namespace {

constexpr std::size_t followers_in_a_job = 512;
constexpr float lanes_last_s = 0.5F;
/// Room in a corridor for being pushed off it.
constexpr std::size_t spare_portals = 16;
/// Agents keep a hundredth of their radius from the mesh's rim, and so from a goal on it.
constexpr float least_arrival_radii = 0.05F;

lod::CrowdOptions crowd_options(const NavMesh& mesh, const NavCrowdOptions& options) {
  assert(options.avoidance != lod::Avoidance::orca_3d && options.searches_per_step > 0);
  // Floors are an agent's height apart, less the error of the mesh's heights. The outline has been grown already.
  return {.avoidance = options.avoidance,
          .uses_simd = options.uses_simd,
          .keeps_z = true,
          .floor_gap = 0.8F * mesh.agent_height_m(),
          .obstacle_margin = farthest_m};
}

}  // namespace

struct NavCrowd::State {
  State(const NavMesh& walked, const NavCrowdOptions& options)
      : mesh(walked),
        searches_per_step(options.searches_per_step),
        doors(walked.door_count()),
        crowd(crowd_options(walked, options)),
        search(walked),
        lanes(walked) {
    follow_doors();
  }

  const NavMesh& mesh;
  std::uint32_t searches_per_step;
  DoorStates doors;
  bool has_door_opened = false;
  bool has_door_closed = false;
  lod::ObstacleMap outline;
  lod::Crowd crowd;
  Search search;
  Lanes lanes;
  float lanes_age_s = 0;
  /// By AgentId::index.
  std::vector<Follower> followers;
  /// Those who wait for a search, the longest first.
  std::vector<AgentId> queue;
  std::vector<AgentId> arrivals;
  NavWork work;

  [[nodiscard]] Surface surface() const { return {mesh, doors}; }
  Follower* follower_of(AgentId agent) { return crowd.contains(agent) ? &followers[agent.index] : nullptr; }

  void stand(Follower& follower, AgentStatus status) {
    follower.status = status;
    follower.corridor.clear();
    follower.wants_search = false;
    crowd.set_preferred_velocity(follower.id, {});
  }

  void find_way(Follower& follower) {
    assert(follower.has_way() && crowd.contains(follower.id));
    ++work.searches;
    const Search::Outcome outcome = search.find(surface(), follower.place, follower.goal, follower.corridor);
    if (outcome.status == PathStatus::unreachable) {
      stand(follower, AgentStatus::goal_unreachable);
      return;
    }
    if (follower.status != AgentStatus::arrived)
      follower.status = outcome.status == PathStatus::found ? AgentStatus::walking : AgentStatus::behind_closed_door;
    follower.met_closed_door = outcome.met_closed_door;
    follower.wants_search = false;
    follower.corridor.reserve(follower.corridor.size() + spare_portals);
    follower.set_out(surface());
    crowd.head_for(follower.id, follower.aim);
  }

  void queue_if_wanted(Follower& follower) {
    if (follower.wants_search && !std::exchange(follower.is_queued, true)) queue.push_back(follower.id);
  }

  void follow_doors() {
    outline = outline_of(surface());
    crowd.set_obstacles(&outline);
    const auto is_barred = [&](std::uint32_t portal) { return surface().enters_closed_door(mesh.sides()[portal]); };
    for (Follower& follower : followers) {
      if (!follower.has_way()) continue;
      follower.wants_search |= (has_door_opened && follower.met_closed_door) ||
                               (has_door_closed && std::ranges::any_of(follower.corridor, is_barred));
      queue_if_wanted(follower);
    }
    has_door_opened = has_door_closed = false;
  }

  void before_step() {
    if (has_door_opened || has_door_closed) follow_doors();
    auto next = queue.begin();
    for (const std::uint64_t last = work.searches + searches_per_step; next != queue.end() && work.searches < last;
         ++next) {
      Follower* follower = follower_of(*next);
      if (follower == nullptr) continue;
      follower->is_queued = false;
      if (follower->wants_search) find_way(*follower);
    }
    queue.erase(queue.begin(), next);
  }

  void renew_lanes() {
    lanes.clear();
    for (const Follower& follower : followers) {
      if (follower.status == AgentStatus::walking)
        lanes.count(follower.place.point.xy(), follower.radius, follower.corridor);
    }
    lanes.share_out();
    lanes_age_s = 0;
  }

  void after_step(float step_s, const ParallelFor& parallel_for) {
    lanes_age_s += step_s;
    if (lanes_age_s >= lanes_last_s) renew_lanes();
    const auto job = [&](std::size_t index) {
      const std::span<Follower> rest = std::span(followers).subspan(index * followers_in_a_job);
      for (Follower& follower : rest.first(std::min(rest.size(), followers_in_a_job))) {
        if (follower.id.generation != 0)
          follower.advance(surface(), lanes, crowd.state(follower.id).position.xy(), step_s);
      }
    };
    parallel_for((followers.size() + followers_in_a_job - 1) / followers_in_a_job, std::cref(job));

    arrivals.clear();
    for (Follower& follower : followers) {
      if (follower.id.generation == 0) continue;
      if (follower.has_slid) {
        ++work.slides;
        const auto [position, velocity] = crowd.state(follower.id);
        const Float2 lost = (1 / step_s) * (position - follower.place.point).xy();
        crowd.set_state(follower.id, {follower.place.point, velocity - lod::on_ground(lost)});
      } else {
        crowd.set_z(follower.id, follower.place.point.z);
      }
      if (!follower.has_way()) continue;
      crowd.head_for(follower.id, follower.aim);
      if (follower.has_just_arrived) arrivals.push_back(follower.id);
      queue_if_wanted(follower);
    }
  }
};

NavCrowd::NavCrowd(const NavMesh& mesh, const NavCrowdOptions& options)
    : state_(std::make_unique<State>(mesh, options)) {}
NavCrowd::NavCrowd(NavCrowd&& other) noexcept = default;
NavCrowd& NavCrowd::operator=(NavCrowd&& other) noexcept = default;
NavCrowd::~NavCrowd() = default;

void NavCrowd::reserve(std::size_t agents) {
  state_->crowd.reserve(agents);
  state_->followers.reserve(agents);
  state_->queue.reserve(agents);
  state_->arrivals.reserve(agents);
}

std::optional<AgentId> NavCrowd::add(const lod::AgentState& state, const lod::AgentSettings& settings) {
  const std::optional<Place> place = state_->mesh.nearest(state.position);
  return place ? add(*place, state.velocity.xy(), settings) : std::nullopt;
}

std::optional<AgentId> NavCrowd::add(const Place& place, Float2 velocity, const lod::AgentSettings& settings) {
  if (place.polygon >= state_->mesh.polygons().size()) return {};
  const std::optional<AgentId> agent = state_->crowd.add({place.point, lod::on_ground(velocity)}, settings);
  if (!agent) return {};
  if (agent->index >= state_->followers.size()) state_->followers.resize(agent->index + 1);
  Follower& follower = state_->followers[agent->index];
  assert(follower.id.generation == 0 && "agents must not be removed through crowd()");
  follower.id = *agent;
  follower.place = place;
  follower.radius = settings.radius;
  return agent;
}

bool NavCrowd::remove(AgentId agent) {
  if (!state_->crowd.remove(agent)) return false;
  Follower& follower = state_->followers[agent.index];
  follower.corridor.clear();
  follower = {.corridor = std::move(follower.corridor)};
  return true;
}

bool NavCrowd::teleport(AgentId agent, const lod::AgentState& state) {
  const std::optional<Place> place = state_->mesh.nearest(state.position);
  if (!place || !state_->crowd.set_state(agent, {place->point, lod::on_ground(state.velocity.xy())})) return false;
  Follower& follower = state_->followers[agent.index];
  follower.place = *place;
  if (follower.has_way() || follower.status == AgentStatus::goal_unreachable)
    set_goal(agent, follower.goal, follower.arrival_distance);
  return true;
}

std::optional<AgentStatus> NavCrowd::set_goal(AgentId agent, Float3 goal, float arrival_distance) {
  return set_goal(agent, state_->mesh.nearest(goal).value_or(Place{}), arrival_distance);
}

std::optional<AgentStatus> NavCrowd::set_goal(AgentId agent, const Place& goal, float arrival_distance) {
  Follower* follower = state_->follower_of(agent);
  if (follower == nullptr || !(arrival_distance >= 0 && arrival_distance <= 1e9F)) return {};
  if (goal.polygon >= state_->mesh.polygons().size() || !is_finite(goal.point)) {
    state_->stand(*follower, AgentStatus::goal_off_mesh);
    return follower->status;
  }
  follower->goal = goal;
  follower->arrival_distance = std::max(arrival_distance, least_arrival_radii * follower->radius);
  follower->status = AgentStatus::walking;
  state_->find_way(*follower);
  return follower->status;
}

bool NavCrowd::clear_goal(AgentId agent) {
  Follower* follower = state_->follower_of(agent);
  if (follower != nullptr) state_->stand(*follower, AgentStatus::idle);
  return follower != nullptr;
}

bool NavCrowd::set_door_open(std::uint32_t door, bool is_open) {
  const bool moves = state_->doors.is_closed(door) == is_open;
  if (!state_->doors.set_open(door, is_open)) return false;
  (is_open ? state_->has_door_opened : state_->has_door_closed) |= moves;
  return true;
}

const DoorStates& NavCrowd::doors() const {
  return state_->doors;
}

lod::StepWork NavCrowd::step(float step_s, const ParallelFor& parallel_for) {
  state_->before_step();
  const lod::StepWork work = state_->crowd.step(step_s, parallel_for);
  state_->after_step(step_s, parallel_for);
  return work;
}

lod::StepWork NavCrowd::step_woken(float step_s, const ParallelFor& parallel_for) {
  state_->before_step();
  const lod::StepWork work = state_->crowd.step_woken(step_s, parallel_for);
  state_->after_step(step_s, parallel_for);
  return work;
}

std::span<const AgentId> NavCrowd::arrivals() const {
  return state_->arrivals;
}

AgentStatus NavCrowd::status(AgentId agent) const {
  assert(state_->crowd.contains(agent));
  return state_->followers[agent.index].status;
}

Place NavCrowd::place(AgentId agent) const {
  assert(state_->crowd.contains(agent));
  return state_->followers[agent.index].place;
}

void NavCrowd::path_of(AgentId agent, Path& path) const {
  assert(state_->crowd.contains(agent));
  const Follower& follower = state_->followers[agent.index];
  path.corners.clear();
  path.legs.clear();
  if (follower.has_way()) trace_path(state_->mesh, follower.place, follower.goal.point, follower.corridor, path);
}

NavWork NavCrowd::work() const {
  return {state_->work.searches, state_->search.portals_searched(), state_->work.slides};
}

lod::Crowd& NavCrowd::crowd() {
  return state_->crowd;
}

const lod::Crowd& NavCrowd::crowd() const {
  return state_->crowd;
}

bool NavCrowd::validate() const {
  const lod::Crowd& agents = state_->crowd;
  std::size_t present = 0;
  for (const Follower& follower : state_->followers) {
    if (follower.id.generation == 0) continue;
    ++present;
    if (!agents.contains(follower.id) || agents.state(follower.id).position != follower.place.point ||
        !follower.is_sound(state_->surface()))
      return false;
  }
  return present == agents.size() && agents.validate() && state_->outline.validate();
}

}  // namespace lodbench::navigation
