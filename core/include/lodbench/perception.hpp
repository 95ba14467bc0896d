// How likely the viewers are to notice a fault in each entity: the criticality model of Sunshine-Hill's LOD Trader.
// None of its constants has been fitted to people here.
//
// A `Lookout` says what each viewer sees in a frame. `Perception` follows that over time, and gives each entity a
// *criticality*: a weight for each kind of fault. Lengths are in metres, and times in seconds.
//
// Threads: any number may call an object's const functions at once. Any other call needs the object to itself.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lodbench/cells.hpp"
#include "lodbench/detail_menu.hpp"
#include "lodbench/update_rate.hpp"

namespace lodbench::lod {

/// What one viewer has of one entity in a frame. A renderer can supply these in place of a `Lookout`.
/// Each of the six weights is from 0 to 1e6.
struct Sighting {
  std::uint32_t entity = 0;
  /// The index of the viewer.
  std::uint32_t viewer = 0;
  /// Its area on the screen, divided by the area at which every detail shows. More than 1 counts as 1.
  float observability = 0;
  /// The cosine of its angle off the view axis, or 0 if that is negative.
  float centrality = 0;
  /// The game's own bid for attention, such as for a quest target.
  float interest = 0;
  /// Added to its criticality for unrealistic state, so that it is in good order by the time that it is seen.
  float anticipation = 0;
  /// Added to its criticality for discontinuity, so that it exists by then and does not appear out of nowhere.
  float prospect = 0;
  /// Added to its criticality for long-term behaviour, as cheap movement only shows on an entity that moves.
  float liveliness = 0;
};

/// Makes an entity critical before anyone attends to it, so that it is in order when it comes into view, and trades can
/// be several frames apart. The amount is its apparent height times a weight for where it is. No number is negative,
/// and with the four weights at 0 it has no effect. Try 1, 0.15, 0.2 and 0.03.
struct Foresight {
  /// The weight of an entity that is seen. All of the amount becomes its `Sighting::anticipation`.
  float in_view = 0;
  /// The weight in the view cone, behind an occluder. An entity that is half hidden gets the mean of the two.
  float hidden = 0;
  /// The weight just outside the cone.
  float beside = 0;
  /// How far out `beside` fades to nothing: where the cosine of the angle off the axis is this much below the cone's.
  float margin = 0.2F;
  /// A weight that is added everywhere outside the cone.
  float behind = 0;
  /// For an unseen entity, the amount becomes its `Sighting::prospect`, and this share of it its `anticipation` too.
  float readiness = 0.3F;
  /// In metres. The apparent height is 1 within this distance, and a half at twice the distance.
  float full_height_distance = 4;
};

struct LookSettings {
  /// In metres. Beyond it, observability falls with the square of the distance.
  float saturation_distance = 4;
  /// In metres. Every entity is taken for a ball of this size.
  float entity_radius = 0.3F;
  /// Makes what is near matter a little even while it is unseen. An entity in range gets a `Sighting::anticipation` of
  /// this times the square of the observability that it would have in full view.
  float anticipation = 0;
  /// What blocks the view, or null. The caller owns it, and it must outlive the lookout.
  const ObstacleMap* occluders = nullptr;
  Foresight foresight{};
};

/// Makes sightings from positions, for a program that has no renderer to ask.
class Lookout {
 public:
  explicit Lookout(const LookSettings& settings = {}) : settings_(settings) {}

  /// Returns a sighting for each viewer and each object in its range that it sees or anticipates. The lookout owns the
  /// list, which is valid until the next call.
  ///
  /// Each object is in one cell of `grid` at most, and its number is its index in `positions` and its
  /// `Sighting::entity`. `motions` is empty, or says for each object how much it is about to move, such as 0 for
  /// standing and 1 for a walk. A sighting's `liveliness` is that times what foresight adds to its `anticipation`.
  std::span<const Sighting> look(std::span<const Viewer> viewers, const CellGrid& grid,
                                 std::span<const Float3> positions, std::span<const float> motions = {});

 private:
  [[nodiscard]] float visible_share(Float2 eye, Float2 position) const;
  [[nodiscard]] std::optional<Sighting> sight(const Viewer& viewer, Float3 position, float motion) const;

  LookSettings settings_;
  SightLines lines_;
  std::vector<Sighting> sightings_;
};

/// Each entity *bids* for a viewer's attention, and gets its share of the *load*, which is the sum of all bids. Rates
/// are per second. Nothing is negative.
struct PerceptionSettings {
  /// How fast the *glance*, a moving average of observability, follows it.
  float glance_rate = 2;
  /// The same for the *focus*, a moving average of observability times centrality.
  float focus_rate = 0.2F;
  /// A bid is the glance and the focus times these two weights, plus `Sighting::interest`.
  float glance_weight = 0.7F;
  float focus_weight = 0.3F;
  /// The bids of everything that is not an entity. It is above 0.
  float ambient_load = 1;
  /// How fast memory rises to the attention that an entity gets.
  float memorizing_rate = 0.6F;
  /// How fast memory fades, for each unit of load.
  float forgetting_rate = 0.02F;
  /// The shape of the Weibull distribution of the time until a viewer returns, from 0.05 to 1. The lower it is, the
  /// less a viewer who has been away for long is expected back soon.
  float return_shape = 0.8F;
  /// An unseen entity has faded once its glance, focus and memory are all below this.
  float faded_below = 2e-4F;
};

/// The factors behind one entity's criticality for one viewer, such as for a debug view.
struct Regard {
  /// That of its last sighting, or 0 if it is unseen.
  float observability = 0;
  /// Its share of the viewer's attention, from 0 to 1.
  float attention = 0;
  /// How well it is remembered, from 0 to 1.
  float memory = 0;
  /// Observability times attention, added up over time, in seconds.
  float duration = 0;
  /// The share of the memory that is expected to be left when the viewer comes back.
  float return_factor = 1;
};

/// Follows the *active* entities: those that have been sighted or admitted, and not retired since. So its cost does not
/// depend on the population. One that has been moved from can only be assigned to or destroyed.
class Perception {
 public:
  /// Each of the viewers has an attention and a memory of its own.
  explicit Perception(const PerceptionSettings& settings = {}, std::uint32_t viewers = 1);
  Perception(Perception&& other) noexcept;
  Perception& operator=(Perception&& other) noexcept;
  ~Perception();

  /// Entities are small numbers of the caller's choice. Room is made as they turn up, or here for all below a number.
  void reserve(std::uint32_t entities);
  /// Puts the entity at the end of `active()`, unless it is active. The viewers' memory of it has gone on fading while
  /// it was retired.
  void admit(std::uint32_t entity);
  /// Takes the entity out of `active()`, if it is there. The last active entity takes its place.
  void retire(std::uint32_t entity);
  /// Retires the entity, and clears the viewers' memory of it, so that its number can be used again.
  void forget(std::uint32_t entity);

  /// Moves on by `step_s` seconds. It admits whoever is sighted, and takes the other active entities as unseen. A
  /// sighting by an unknown viewer, or with a weight that is not from 0 to 1e6, is ignored.
  void update(std::span<const Sighting> sightings, float step_s);

  /// An index into this list is a *place*. The list and the places are valid until the next call that is not const.
  [[nodiscard]] std::span<const std::uint32_t> active() const;
  [[nodiscard]] bool is_active(std::uint32_t entity) const;
  /// For each place, as of the last update, summed over the viewers.
  [[nodiscard]] std::span<const Unrealism> criticality() const;
  /// Whether no viewer sees, anticipates or remembers the entity at this place, so that it can be retired.
  [[nodiscard]] bool has_faded(std::size_t place) const;
  /// What one viewer makes of the entity at this place.
  [[nodiscard]] Regard regard(std::size_t place, std::uint32_t viewer = 0) const;

  /// For tests and debugging: whether the active list and its index agree. It visits every entity.
  [[nodiscard]] bool validate() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
