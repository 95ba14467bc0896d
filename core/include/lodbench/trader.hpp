// The LOD Trader from frame to frame: criticality, the active set, pins and dwell, round any allocator.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lodbench/allocator.hpp"
#include "lodbench/perception.hpp"

namespace lodbench::lod {

struct TraderOptions {
  PerceptionSettings perception;
  std::uint32_t viewers = 1;
  /// An entity keeps new levels for this long, unless the budgets demand otherwise.
  float min_dwell_s = 0;
};

/// An entity that has faded is taken down to its cheapest levels and retired, and then only counts as a constant cost.
class Trader {
 public:
  Trader(const DetailMenu& menu, const TraderOptions& options);

  void reserve(std::uint32_t entities);
  /// Adds an entity, or overrules its levels. Returns false, and changes nothing, if they break a requirement.
  bool set(std::uint32_t entity, std::span<const std::uint32_t> levels);
  void remove(std::uint32_t entity);
  /// A pinned entity keeps its levels whatever the budgets are. Returns false if there is no such entity.
  bool pin(std::uint32_t entity, bool is_pinned = true);

  /// `budgets` has an amount for each of the plan's resources, and `elapsed_s` is the time since the last trade. The
  /// allocator has the same menu. The usage covers all entities; the risk and its bound, the active ones. Until the
  /// next trade, usage is no higher than this, as transitions count once.
  Allocation trade(std::span<const Sighting> sightings, float elapsed_s, std::span<const std::int64_t> budgets,
                   Allocator& allocator);
  /// The entities whose levels the last trade changed.
  [[nodiscard]] std::span<const std::uint32_t> changed() const { return changed_; }

  /// The entity must have been set.
  [[nodiscard]] std::span<const Solution> solutions(std::uint32_t entity) const {
    return std::span(solutions_).subspan(entity * groups_, groups_);
  }
  [[nodiscard]] std::uint32_t level(std::uint32_t entity, std::size_t feature) const {
    return menu_.level(solutions(entity), feature);
  }
  [[nodiscard]] const Perception& perception() const { return perception_; }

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
