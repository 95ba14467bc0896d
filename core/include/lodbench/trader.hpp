// The LOD Trader from frame to frame. It remembers each entity's levels of detail and what the viewers have seen of it,
// and asks an allocator for the levels that keep the budgets with the least risk of being noticed.
//
//     Trader trader(menu, {});
//     trader.set(entity, levels);  // Once for each entity.
//     trader.trade(lookout.look(viewers, grid, positions), frame_s, budgets, *allocator);
//     for (const std::uint32_t entity : trader.changed()) apply(entity, trader.level(entity, feature));
//
// Threads: any number may call the const functions at once. Any other call needs the trader to itself.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "lodbench/allocator.hpp"
#include "lodbench/perception.hpp"

namespace lodbench::lod {

struct TraderOptions {
  PerceptionSettings perception;
  /// How many viewers there are. A `Sighting` names one by its index.
  std::uint32_t viewers = 1;
  /// An entity keeps new levels for this many seconds, unless the budgets demand otherwise.
  float min_dwell_s = 0;
};

/// An entity becomes *active* when it is sighted, and only the active ones take time in a trade. Once the viewers have
/// forgotten it, it is taken down to its cheapest levels, and from then on only counts as a constant cost.
///
/// Entities are numbers of the caller's choice. Keep them small: memory grows with the highest, by about 27 bytes each.
class Trader {
 public:
  /// The menu has no fault. The trader keeps a copy of it, and of the options.
  Trader(const DetailMenu& menu, const TraderOptions& options);

  /// Makes room for the entities below this number, so that adding them later does not allocate it piece by piece.
  void reserve(std::uint32_t entities);
  /// Adds an entity, or overrules its levels. `levels` has one for each of the plan's features. Returns false, and
  /// changes nothing, if there are more or fewer, if one does not exist, or if they break a requirement.
  bool set(std::uint32_t entity, std::span<const std::uint32_t> levels);
  /// Frees what the entity cost, and forgets that it was seen. Does nothing if there is no such entity.
  void remove(std::uint32_t entity);
  /// A pinned entity keeps its levels whatever the budgets are. Returns false if there is no such entity.
  bool pin(std::uint32_t entity, bool is_pinned = true);

  /// Chooses the levels of all active entities. Call it in every frame, or every few.
  ///
  /// `sightings` says what the viewers see now; those of entities that were never set are ignored. `elapsed_s` is the
  /// time since the last trade, in seconds. `budgets` has an amount for each of the plan's resources, in the units of
  /// its costs. The allocator was made from the same menu. Nothing is kept of the arguments after the call.
  ///
  /// In the result, the usage covers all entities, and the risk and its bound cover the active ones. The frames until
  /// the next trade use no more than this, as a transition is paid for only once.
  Allocation trade(std::span<const Sighting> sightings, float elapsed_s, std::span<const std::int64_t> budgets,
                   Allocator& allocator);
  /// The entities whose levels the last trade changed, each once. The list is valid until the next trade.
  [[nodiscard]] std::span<const std::uint32_t> changed() const { return changed_; }

  /// The entity's levels, encoded as a `Solution` for each of the menu's groups. The entity must have been set. The
  /// span is valid until the next `set` or `reserve`.
  [[nodiscard]] std::span<const Solution> solutions(std::uint32_t entity) const {
    assert(entity < standings_.size());
    return std::span(solutions_).subspan(entity * groups_, groups_);
  }
  /// The index of the entity's level in `DetailPlan::features[feature]`. The entity must have been set.
  [[nodiscard]] std::uint32_t level(std::uint32_t entity, std::size_t feature) const {
    return menu_.level(solutions(entity), feature);
  }
  /// Which entities are active, and how critical each was in the last trade.
  [[nodiscard]] const Perception& perception() const { return perception_; }

  /// For tests and debugging: whether its books agree with the entities' levels. It visits every entity.
  [[nodiscard]] bool validate() const;

 private:
  enum class Standing : std::uint8_t { unknown, free, pinned };

  [[nodiscard]] bool knows(std::uint32_t entity) const {
    return entity < standings_.size() && standings_[entity] != Standing::unknown;
  }
  void count_as_dormant(std::uint32_t entity, std::int64_t sign);
  bool step_towards_rest(std::uint32_t entity);
  void update_active_set(std::span<const Sighting> sightings, float elapsed_s);

  DetailMenu menu_;
  std::size_t groups_;
  TraderOptions options_;
  Perception perception_;
  Amounts dormant_usage_{};
  /// These three are by entity.
  std::vector<Solution> solutions_;
  std::vector<Standing> standings_;
  std::vector<float> dwell_left_s_;
  /// The rest is for one trade.
  std::vector<Sighting> known_sightings_;
  std::vector<Unrealism> criticality_;
  std::vector<Hold> holds_;
  std::vector<Solution> chosen_;
  std::vector<std::uint32_t> changed_;
};

}  // namespace lodbench::lod
