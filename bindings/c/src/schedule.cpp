// Update rates, with a whole frame's reviews in one call.
#include "bindings/c/src/ground.hpp"

namespace lodbench::c_api {
namespace {

constexpr std::size_t most_viewers_of_a_frame = 1024;

lod::RatePolicy read_policy(const lod_rate_policy& given, std::span<const lod_ring> rings) {
  lod::RatePolicy policy{
      .occluded_level = within("occluded_level", given.occluded_level, 0, 1),
      .outside_frustum_level = within("outside_frustum_level", given.outside_frustum_level, 0, 1),
      .halving_distance = within("halving_distance", given.halving_distance, 0.001F, LOD_MOST_METRES),
      .approaching_factor = within("approaching_factor", given.approaching_factor, 0, LOD_MOST_RATE),
      .receding_factor = within("receding_factor", given.receding_factor, 0, LOD_MOST_RATE),
      .min_rate = within("min_rate", given.min_rate, 0.0001F, 1),
      .margin = within("margin", given.margin, 0, LOD_MOST_METRES),
      .hysteresis = within("hysteresis", given.hysteresis, 0, LOD_MOST_METRES)};
  for (std::size_t i = 0; i < rings.size(); ++i) {
    policy.rings.push_back({within({"rings", i, "radius"}, rings[i].radius, i == 0 ? 0 : rings[i - 1].radius, endless),
                            within({"rings", i, "rate"}, rings[i].rate, 0, 1)});
  }
  return policy;
}

struct Schedule final : Object {
  static constexpr const char* name = "a schedule";

  explicit Schedule(lod::RatePolicy policy) : rates(std::move(policy)) {}

  void run_frame(double frame_s, std::span<const lod_vec3> positions, const Velocities& velocities, float radius) {
    updates.clear();
    const auto review = [&](std::uint32_t entity) {
      // Multiples of the golden ratio spread any run of numbers evenly over the frames.
      const float stagger = static_cast<float>(entity * 0x9e3779b9U >> 8U) / (1U << 24U);
      const lod::Subject subject{from_c(positions[entity]), velocities[entity], radius};
      if (const auto update = rates.review(entity, viewers, subject, stagger))
        updates.push_back({entity, update->frames_to_next, update->elapsed_s});
    };
    for (const std::uint32_t entity : rates.begin_frame(frame_s)) review(entity);
    // Farther entities can wait for their turn to learn that their level has risen.
    const lod::RatePolicy& policy = rates.policy();
    for (const lod::Viewer& viewer : viewers) {
      const float reach = (policy.rings.empty() ? viewer.range() : policy.rings[0].radius) + policy.margin + radius;
      for (std::uint32_t entity = 0; entity < is_present.size(); ++entity) {
        const lod::Float3 offset = from_c(positions[entity]) - viewer.position;
        if (dot(offset, offset) <= reach * reach) review(entity);
      }
    }
  }

  std::shared_ptr<const lod::ObstacleMap> occluders;
  lod::UpdateSchedule rates;
  /// By entity. It ends with the highest that is present.
  std::vector<bool> is_present;
  std::vector<lod::Viewer> viewers;
  std::vector<lod_update> updates;
};

}  // namespace
}  // namespace lodbench::c_api

using namespace lodbench;
using namespace lodbench::c_api;

lod_status lod_rate_policy_default(lod_rate_policy* policy) {
  return guarded(__func__, [&] {
    const lod::RatePolicy own;
    required("policy", policy) = {own.occluded_level,   own.outside_frustum_level,
                                  own.halving_distance, own.approaching_factor,
                                  own.receding_factor,  own.min_rate,
                                  own.margin,           own.hysteresis};
  });
}

lod_status lod_schedule_create(const lod_rate_policy* policy, const lod_ring* rings, uint32_t ring_count,
                               lod_handle occluders, lod_handle* created) {
  return create(__func__, created, [&] {
    lod::RatePolicy rates =
        read_policy(or_defaults(policy, lod_rate_policy_default), array("rings", rings, ring_count));
    const std::shared_ptr<const lod::ObstacleMap> walls = obstacles_or_none(occluders);
    rates.occluders = walls.get();
    auto own = std::make_shared<Schedule>(std::move(rates));
    own->occluders = walls;
    return own;
  });
}

lod_status lod_schedule_add(lod_handle schedule, const uint32_t* entities, uint32_t count) {
  return with<Schedule>(__func__, schedule, [&](Schedule& own) {
    for (const std::uint32_t entity : checked_numbers("entities", entities, count)) {
      own.rates.add(entity);
      if (entity >= own.is_present.size()) own.is_present.resize(entity + std::size_t{1});
      own.is_present[entity] = true;
    }
  });
}

lod_status lod_schedule_remove(lod_handle schedule, const uint32_t* entities, uint32_t count) {
  return with<Schedule>(__func__, schedule, [&](Schedule& own) {
    for (const std::uint32_t entity : array("entities", entities, count)) {
      own.rates.remove(entity);
      if (entity < own.is_present.size()) own.is_present[entity] = false;
    }
    while (!own.is_present.empty() && !own.is_present.back()) own.is_present.pop_back();
  });
}

lod_status lod_schedule_frame(lod_handle schedule, double frame_s, const lod_viewer* viewers, uint32_t viewer_count,
                              const lod_vec3* positions, const lod_vec3* velocities, uint32_t count, float radius) {
  return with<Schedule>(__func__, schedule, [&](Schedule& own) {
    if (count < own.is_present.size()) {
      refuse(LOD_BAD_ARGUMENT, "positions",
             "has " + std::to_string(count) + " items, and there is an entity " +
                 std::to_string(own.is_present.size() - 1));
    }
    read_viewers(array("viewers", viewers, viewer_count, most_viewers_of_a_frame), own.viewers);
    own.run_frame(within("frame_s", frame_s, 0, LOD_MOST_RATE), checked_vectors("positions", positions, count),
                  Velocities(velocities, count), within("radius", radius, 0, LOD_MOST_METRES));
  });
}

lod_status lod_schedule_updates(lod_handle schedule, lod_update* items, uint32_t capacity, uint32_t* count) {
  return with<Schedule>(__func__, schedule, [&](Schedule& own) { write_list(own.updates, items, capacity, count); });
}
