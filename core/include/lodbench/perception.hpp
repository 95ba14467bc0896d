// How likely the viewers are to notice a fault in each entity: the criticality model of Sunshine-Hill's LOD Trader.
// None of its constants has been fitted to people here.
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
struct Sighting {
  std::uint32_t entity = 0;
  std::uint32_t viewer = 0;
  /// Its area on the screen over that at which every detail shows, at most 1.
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
  /// The weight in the view cone, behind an occluder.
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
  float entity_radius = 0.3F;
  /// An entity in range, seen or not, is anticipated with this times the square of its observability in full view.
  float anticipation = 0;
  const ObstacleMap* occluders = nullptr;
  Foresight foresight{};
};

/// Sightings without a renderer.
class Lookout {
 public:
  explicit Lookout(const LookSettings& settings = {}) : settings_(settings) {}

  /// Those of the grid's objects, each of which is in one cell. They last until the next call. `motions` is empty, or
  /// says for each object how much it is about to move, such as 0 for standing and 1 for a walk. A sighting's
  /// `liveliness` is that times what foresight adds to its `anticipation`.
  std::span<const Sighting> look(std::span<const Viewer> viewers, const CellGrid& grid,
                                 std::span<const Float3> positions, std::span<const float> motions = {});

 private:
  [[nodiscard]] float visible_share(Float2 eye, Float2 position) const;
  [[nodiscard]] std::optional<Sighting> sight(const Viewer& viewer, Float3 position, float motion) const;

  LookSettings settings_;
  SightLines lines_;
  std::vector<Sighting> sightings_;
};

/// Rates are per second. Nothing is negative.
struct PerceptionSettings {
  float glance_rate = 2;
  float focus_rate = 0.2F;
  float glance_weight = 0.7F;
  float focus_weight = 0.3F;
  /// The bids of everything that is not an entity. It is above 0.
  float ambient_load = 1;
  float memorizing_rate = 0.6F;
  /// For each unit of attentional load.
  float forgetting_rate = 0.02F;
  /// Of the Weibull law of the time until a viewer returns, from 0.05 to 1.
  float return_shape = 0.8F;
  /// An unseen entity has faded once its glance, focus and memory are all below this.
  float faded_below = 2e-4F;
};

struct Regard {
  float observability = 0;
  float attention = 0;
  float memory = 0;
  float duration = 0;
  float return_factor = 1;
};

/// Works on the active entities alone, so its cost does not depend on the population.
class Perception {
 public:
  explicit Perception(const PerceptionSettings& settings = {}, std::uint32_t viewers = 1);
  Perception(Perception&& other) noexcept;
  Perception& operator=(Perception&& other) noexcept;
  ~Perception();

  /// Entities are small numbers of the caller's choice. Room is made as they turn up, or here in one go.
  void reserve(std::uint32_t entities);
  /// Puts the entity at the end of `active()`, unless it is active. Its memory has gone on fading meanwhile.
  void admit(std::uint32_t entity);
  /// The last active entity takes its place.
  void retire(std::uint32_t entity);
  /// Retires it as one that was never seen.
  void forget(std::uint32_t entity);

  /// Admits whoever is sighted; the rest are unseen. A sighting by an unknown viewer, or with a number that is
  /// negative or not finite, is ignored.
  void update(std::span<const Sighting> sightings, float step_s);

  [[nodiscard]] std::span<const std::uint32_t> active() const;
  [[nodiscard]] bool is_active(std::uint32_t entity) const;
  /// These take a place in `active()`. Criticality is summed over the viewers.
  [[nodiscard]] std::span<const Unrealism> criticality() const;
  [[nodiscard]] bool has_faded(std::size_t place) const;
  [[nodiscard]] Regard regard(std::size_t place, std::uint32_t viewer = 0) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lodbench::lod
