// The crowd's arrays. An agent has the same slot in each, and slots are kept in spatial order, so that the sixteen
// agents of a packet stand together. Records are made of quads, four 32-bit fields that SIMD code loads at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/src/spatial/packets.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench::lod {

using Slot = std::uint32_t;

struct alignas(16) Motion {
  Float2 position;
  Float2 velocity;
};

struct Height {
  float z = 0;
  float velocity = 0;
};

/// What else its neighbours need to know of an agent.
struct alignas(16) Traits {
  float radius = 1;
  /// 1 / priority, or 0 if it is scripted or cannot move.
  float yielding = 1;
  /// The layers that it is on, and in the upper half those that it avoids.
  std::uint32_t layers = 0;
  /// The last step for which it was woken.
  std::uint32_t woken_step = 0;
};

struct alignas(16) Limits {
  float max_speed = 0;
  float horizon_s = 1;
  float neighbor_distance = 0;
  std::uint32_t max_neighbors = 0;
};

struct alignas(16) Aim {
  /// A goal, or else a velocity.
  Float2 target;
  float preferred_speed = 0;
  std::uint32_t is_goal = 0;
};

struct alignas(16) Pace {
  float stalled_s = 0;
  /// For how long a woken agent will keep its velocity.
  float hold_s = 0;
  /// How far its last neighbour was, or `neighbor_distance` if it had room for more. Only a hint for the next search.
  float reach = 0;
  float obstacle_horizon_s = 1;
};

/// What only some crowds use.
struct Gait {
  float max_acceleration = std::numeric_limits<float>::infinity();
  float headway_s = 0;
};

/// An agent's try at breaking a deadlock; see deadlocks.hpp.
struct Insistence {
  /// 0 if it does not insist.
  std::uint32_t rank = 0;
  float left_s = 0;
  /// While it walks round others that cannot move: 1 if it turned left for that, and -1 if right.
  float hand = 0;
};

/// What z means to a crowd.
struct Vertical {
  enum class Kind : std::uint8_t {
    /// It is 0.
    none,
    /// It only says who is on the same floor.
    floors,
    /// It is a direction like the others.
    space
  };

  Kind kind = Kind::none;
  float floor_gap = 0;

  /// What a difference in z adds to a distance. Another floor is farther than any search looks.
  [[nodiscard]] float distance_of(float rise) const {
    return kind != Kind::floors ? rise : (std::abs(rise) > floor_gap ? 1e18F : 0);
  }
};

struct Destination {
  float target_z = 0;
  /// Negative if there is no arrival to report.
  float arrival_distance_sq = -1;
};

struct Agents {
  /// The arrays are padded to whole packets.
  std::uint32_t count = 0;
  std::vector<Motion> motions;
  /// What rounding has left out of the position. Dropping it in every step would walk an agent into a slanted wall.
  std::vector<Float2> carries;
  std::vector<Height> heights;
  std::vector<Traits> traits;
  std::vector<Limits> limits;
  std::vector<Aim> aims;
  std::vector<Pace> paces;
  std::vector<Gait> gaits;
  std::vector<Insistence> insistences;
  std::vector<Destination> destinations;
  /// AgentId::index, which also breaks ties between neighbours.
  std::vector<std::uint32_t> indices;

  /// Visits the same array of each crowd together.
  template <typename Visit, typename... Others>
  void each_array(const Visit& visit, const Others&... others) {
    visit(motions, others.motions...);
    visit(carries, others.carries...);
    visit(heights, others.heights...);
    visit(traits, others.traits...);
    visit(limits, others.limits...);
    visit(aims, others.aims...);
    visit(paces, others.paces...);
    visit(gaits, others.gaits...);
    visit(insistences, others.insistences...);
    visit(destinations, others.destinations...);
    visit(indices, others.indices...);
  }

  [[nodiscard]] std::uint32_t packets() const { return (count + packet_size - 1) / packet_size; }
  /// A bit for each slot of the packet that holds an agent.
  [[nodiscard]] std::uint32_t members_of(std::uint32_t packet) const {
    return (1U << std::min(packet_size, count - packet * packet_size)) - 1;
  }
  [[nodiscard]] Float3 position(Slot slot) const {
    return {motions[slot].position.x, motions[slot].position.y, heights[slot].z};
  }
  [[nodiscard]] Float3 velocity(Slot slot) const {
    return {motions[slot].velocity.x, motions[slot].velocity.y, heights[slot].velocity};
  }
  [[nodiscard]] Float3 target(Slot slot) const {
    return {aims[slot].target.x, aims[slot].target.y, destinations[slot].target_z};
  }
};

inline bool avoids(const Traits& agent, const Traits& other) {
  return ((agent.layers >> 16U) & other.layers) != 0;
}

}  // namespace lodbench::lod
