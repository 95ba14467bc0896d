// Update-rate level of detail: entities that matter less to the viewers are updated in fewer frames.
//
// Lengths are in metres, and times in seconds. The free functions keep no state, so any thread may call them.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/obstacles.hpp"
#include "lodbench/vectors.hpp"

namespace lodbench::lod {

/// A camera whose frustum is a cone.
struct Viewer {
  Float3 position;
  /// Only used to tell whether an entity comes closer.
  Float3 velocity;
  /// The cone's axis, of length 1.
  Float3 facing{1, 0, 0};
  /// Of the angle from the cone's axis to its side. 0 and -1 make it see all round.
  float half_angle_sine = 0.70710678F;
  float half_angle_cosine = 0.70710678F;
  /// It sees as far as the nearer of these two.
  float view_range = 50;
  float fog_range = std::numeric_limits<float>::infinity();

  [[nodiscard]] float range() const { return view_range < fog_range ? view_range : fog_range; }
};

/// An entity, as a ball.
struct Subject {
  Float3 position;
  Float3 velocity;
  float radius = 0;
};

/// Whether a viewer sees an entity, or else why not. Of several reasons, the last in this list is given.
enum class Sight : std::uint8_t { visible, occluded, outside_frustum, out_of_range };

/// Whether the viewer sees the subject, for which a part of the ball is enough. It is occluded if `occluders` hide its
/// centre and both its sides; obstacles have no top.
Sight sight_of(const Viewer& viewer, const Subject& subject, const ObstacleMap* occluders = nullptr);

/// Entities within `radius` of a viewer update in the share `rate` of the frames.
struct LodRing {
  float radius;
  float rate;
};

/// A level is a share of the frames: 1 is every frame. A visible entity has level 1.
struct RatePolicy {
  /// The levels, from 0 to 1, of an entity in range that is behind an obstacle, and of one outside the view cone.
  float occluded_level = 0.5F;
  float outside_frustum_level = 0.5F;
  /// Out of range, the level is that outside the frustum, halved for each such distance that has begun.
  float halving_distance = 20;
  /// Out of sight, the level is multiplied by one of these, as the entity comes closer to the viewer or not.
  float approaching_factor = 1;
  float receding_factor = 1;
  /// By rising radius. If there are any, the first that reaches the entity gives its level, and the above is unused.
  std::vector<LodRing> rings;

  /// The floor, which keeps steps short enough for the physics. It is above 0.
  float min_rate = 1.0F / 32;
  /// Entities count as this much larger, so that they are in good order by the time that they are seen.
  float margin = 0;
  /// A level falls only once the entity is this much past the place where it would rise again.
  float hysteresis = 1;
  /// What hides entities, or null. It must outlive the policy.
  const ObstacleMap* occluders = nullptr;
};

/// From `min_rate` to 1: the highest level that any viewer asks for.
float detail_level(const RatePolicy& policy, std::span<const Viewer> viewers, const Subject& subject);

/// Says which entities to update in each frame. In a frame, call `begin_frame`, and then `review` for each entity that
/// it returns, and for any other whose level may have risen, such as those near a viewer.
/// Call a schedule from one thread at a time.
class UpdateSchedule {
 public:
  /// The order to update an entity in this frame.
  struct Update {
    /// Since the end of its last update's frame, to the end of this one. Over all updates, no time is lost.
    double elapsed_s;
    /// Its next update is at most this many frames away.
    std::uint32_t frames_to_next;
  };

  /// Without entities. The policy's `min_rate` and `halving_distance` must be above 0.
  explicit UpdateSchedule(RatePolicy policy);

  /// Entities are small numbers of the caller's choice. A new one is due in the next frame that begins.
  void add(std::uint32_t entity);
  /// It is never due again, unless it is added anew. A number that was never added is ignored.
  void remove(std::uint32_t entity);

  /// Starts a frame of `frame_s`, which is not negative, and returns the entities that are due, in rising order. One
  /// that is not reviewed stays due. The span is valid until the next frame begins.
  std::span<const std::uint32_t> begin_frame(double frame_s);
  /// Sets the entity's level, and returns its update if it is to have one now, at most once in a frame. `stagger`,
  /// from 0 up to 1, picks its frames: entities with equal ones update together, and an even spread evens the load.
  std::optional<Update> review(std::uint32_t entity, std::span<const Viewer> viewers, const Subject& subject,
                               float stagger);

  /// As its last review set it, or 0 before the first. The entity must have been added.
  [[nodiscard]] float level(std::uint32_t entity) const { return entities_[entity].level; }
  /// The one that the schedule was made with.
  [[nodiscard]] const RatePolicy& policy() const { return policy_; }

 private:
  struct Entity {
    double updated_until_s = 0;
    float level = 0;
    std::uint64_t updated_frame = 0;
  };

  RatePolicy policy_;
  std::uint32_t longest_period_;
  std::uint64_t frame_ = 0;
  double time_s_ = 0;
  std::vector<Entity> entities_;
  /// The frames until each entity is due, in an array of its own, as every frame passes over it.
  std::vector<std::uint16_t> waits_;
  std::vector<std::uint32_t> due_;
};

}  // namespace lodbench::lod
