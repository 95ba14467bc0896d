// Adding, editing and reading agents.
#include <cassert>

#include "core/src/avoidance/crowd_state.hpp"

namespace lodbench::lod {
namespace {

/// Squares and their products then stay finite. A NaN fails every comparison.
constexpr float largest = 1e9F;
constexpr float smallest = 1e-6F;

bool is_from(float least, float value) {
  return value >= least && value <= largest;
}

bool is_valid(Float3 vector) {
  return is_from(-largest, vector.x) && is_from(-largest, vector.y) && is_from(-largest, vector.z);
}

bool is_valid(const AgentState& state) {
  return is_valid(state.position) && is_valid(state.velocity);
}

bool is_valid(const AgentSettings& settings) {
  return is_from(smallest, settings.radius) && is_from(0, settings.max_speed) && is_from(0, settings.preferred_speed) &&
         is_from(smallest, settings.horizon_s) && is_from(smallest, settings.obstacle_horizon_s) &&
         is_from(0, settings.neighbor_distance) && is_from(smallest, settings.priority) &&
         settings.max_acceleration >= smallest && is_from(0, settings.headway_s);
}

}  // namespace

Crowd::Crowd(const CrowdOptions& options) : state_(std::make_unique<State>()) {
  assert(options.floor_gap >= 0 && is_from(0, options.obstacle_margin));
  state_->options = options;
}

Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::reserve(std::size_t agents) {
  state_->agents.each_array([agents](auto& array) { array.reserve(agents + packet_size); });
  state_->entries.reserve(agents);
}

std::optional<AgentId> Crowd::add(const AgentState& state, const AgentSettings& settings) {
  if (!is_valid(state) || !is_valid(settings)) return {};
  State& crowd = *state_;
  if (crowd.free_indices.empty()) {
    crowd.free_indices.push_back(static_cast<std::uint32_t>(crowd.entries.size()));
    crowd.entries.emplace_back();
  }
  const std::uint32_t index = crowd.free_indices.back();
  crowd.free_indices.pop_back();
  assert(crowd.entries[index].generation % 2 == 0 && "a free index has no agent");

  const Slot slot = crowd.agents.count++;
  crowd.agents.each_array([&](auto& array) {
    array.resize(std::size_t{crowd.agents.packets()} * packet_size);
    array[slot] = {};
  });
  crowd.agents.indices[slot] = index;
  crowd.entries[index].slot = slot;
  const AgentId agent{index, ++crowd.entries[index].generation};
  set_state(agent, state);
  set_settings(agent, settings);
  return agent;
}

bool Crowd::remove(AgentId agent) {
  State& crowd = *state_;
  const std::optional<Slot> slot = crowd.slot_of(agent);
  if (!slot) return false;
  assert(*slot < crowd.agents.count && crowd.agents.indices[*slot] == agent.index);
  const Slot last = --crowd.agents.count;
  crowd.entries[crowd.agents.indices[last]].slot = *slot;
  crowd.agents.each_array([&](auto& array) {
    array[*slot] = array[last];
    array[last] = {};
  });
  // An index whose generations have run out is retired.
  if (++crowd.entries[agent.index].generation != 0) crowd.free_indices.push_back(agent.index);
  crowd.is_edited = true;
  return true;
}

bool Crowd::set_state(AgentId agent, const AgentState& state) {
  const std::optional<Slot> slot = state_->slot_of(agent);
  if (!slot || !is_valid(state)) return false;
  state_->agents.motions[*slot] = {state.position.xy(), state.velocity.xy()};
  state_->agents.carries[*slot] = {};
  if (state_->has_height()) state_->agents.heights[*slot] = {state.position.z, state.velocity.z};
  state_->is_edited = true;
  return true;
}

bool Crowd::set_z(AgentId agent, float z) {
  const std::optional<Slot> slot = state_->slot_of(agent);
  if (!slot || !is_from(-largest, z)) return false;
  if (!state_->has_height() || state_->agents.heights[*slot].z == z) return true;
  state_->agents.heights[*slot].z = z;
  state_->is_edited = true;
  return true;
}

void Crowd::set_obstacles(const ObstacleMap* obstacles) {
  state_->options.obstacles = obstacles;
}

bool Crowd::set_settings(AgentId agent, const AgentSettings& settings) {
  const std::optional<Slot> slot = state_->slot_of(agent);
  if (!slot || !is_valid(settings)) return false;
  Agents& agents = state_->agents;
  const bool yields = !settings.is_scripted && settings.max_speed > 0;
  agents.traits[*slot] = {settings.radius, yields ? 1 / settings.priority : 0,
                          settings.layers | std::uint32_t{settings.avoids} << 16U, agents.traits[*slot].woken_step};
  agents.limits[*slot] = {settings.max_speed, settings.horizon_s, settings.neighbor_distance,
                          yields ? settings.max_neighbors : 0U};
  agents.aims[*slot].preferred_speed = settings.preferred_speed;
  agents.gaits[*slot] = {settings.max_acceleration, settings.headway_s};
  agents.paces[*slot].reach = std::min(settings.neighbor_distance, 10 * settings.radius);
  agents.paces[*slot].obstacle_horizon_s = settings.obstacle_horizon_s;
  state_->is_edited = true;
  return true;
}

bool Crowd::set_preferred_speed(AgentId agent, float speed) {
  const std::optional<Slot> slot = state_->slot_of(agent);
  if (!slot || !is_from(0, speed)) return false;
  state_->agents.aims[*slot].preferred_speed = speed;
  return true;
}

bool Crowd::head_for(AgentId agent, Float3 waypoint) {
  const std::optional<Slot> slot = state_->slot_of(agent);
  if (!slot || !is_valid(waypoint)) return false;
  state_->agents.aims[*slot].target = waypoint.xy();
  state_->agents.aims[*slot].is_goal = 1;
  state_->agents.destinations[*slot] = {state_->has_height() ? waypoint.z : 0, -1};
  return true;
}

bool Crowd::set_preferred_velocity(AgentId agent, Float3 velocity) {
  if (!head_for(agent, velocity)) return false;
  state_->agents.aims[state_->entries[agent.index].slot].is_goal = 0;
  return true;
}

bool Crowd::set_goal(AgentId agent, Float3 goal, float arrival_distance) {
  if (!is_from(0, arrival_distance) || !head_for(agent, goal)) return false;
  state_->agents.destinations[state_->entries[agent.index].slot].arrival_distance_sq =
      arrival_distance * arrival_distance;
  return true;
}

bool Crowd::wake(AgentId agent, float hold_s) {
  const std::optional<Slot> slot = state_->slot_of(agent);
  if (!slot || !is_from(0, hold_s)) return false;
  state_->agents.paces[*slot].hold_s = hold_s;
  state_->agents.traits[*slot].woken_step = state_->step_number;
  state_->woken.push_back(agent);
  return true;
}

std::span<const AgentId> Crowd::arrivals() const {
  return state_->arrivals;
}

std::size_t Crowd::size() const {
  return state_->agents.count;
}

bool Crowd::contains(AgentId agent) const {
  return state_->slot_of(agent).has_value();
}

AgentState Crowd::state(AgentId agent) const {
  assert(contains(agent));
  const Slot slot = state_->entries[agent.index].slot;
  return {state_->agents.position(slot), state_->agents.velocity(slot)};
}

float Crowd::locality(AgentId agent) const {
  assert(contains(agent));
  const std::uint32_t packet = state_->entries[agent.index].slot / packet_size;
  return static_cast<float>(packet) / static_cast<float>(state_->agents.packets());
}

}  // namespace lodbench::lod
