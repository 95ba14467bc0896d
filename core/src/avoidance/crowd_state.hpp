// What a Crowd holds.
#pragma once

#include <vector>

#include "core/src/avoidance/decide.hpp"
#include "core/src/avoidance/spatial_order.hpp"
#include "lodbench/crowd.hpp"

namespace lodbench::lod {

struct Crowd::State {
  struct Entry {
    Slot slot = 0;
    /// Odd while the index is in use.
    std::uint32_t generation = 0;
  };

  CrowdOptions options;
  Agents agents;
  /// By AgentId::index.
  std::vector<Entry> entries;
  std::vector<std::uint32_t> free_indices;
  std::vector<AgentId> woken;
  std::vector<AgentId> arrivals;
  /// That of the coming step.
  std::uint32_t step_number = 1;

  /// Whether the tree and the flags below are out of date.
  bool is_edited = true;
  bool traits_differ = false;
  bool layers_matter = false;
  bool anyone_searches = false;
  bool anyone_has_inertia = false;
  bool anyone_keeps_headway = false;

  PacketTree tree;
  SpatialOrder order;
  /// The packets' mean size now and after the last sort, and the work that their growth has cost since, in steps.
  float packet_span = 0;
  float sorted_span = 0;
  float wasted_steps = 0;

  std::vector<std::uint16_t> deciding;
  std::vector<Decision> decisions;
  std::vector<float> climbs;
  std::vector<Workspace> workspaces;
  std::vector<Neighbor> found_near;

  [[nodiscard]] Vertical vertical() const {
    if (options.avoidance == Avoidance::orca_3d) return {Vertical::Kind::space};
    return {options.keeps_z ? Vertical::Kind::floors : Vertical::Kind::none, options.floor_gap};
  }
  [[nodiscard]] bool has_height() const { return vertical().kind != Vertical::Kind::none; }
  [[nodiscard]] std::optional<Slot> slot_of(AgentId agent) const {
    if (agent.index >= entries.size() || agent.generation % 2 == 0) return {};
    const Entry& entry = entries[agent.index];
    return entry.generation == agent.generation ? std::optional(entry.slot) : std::nullopt;
  }

  /// Whether the slots, the entries and the free indices tell the same story.
  [[nodiscard]] bool indices_agree() const;

  void catch_up_with_edits();
  void sort_if_worthwhile(float deciding_share, const ParallelFor& parallel_for);
  [[nodiscard]] Step step_of(float step_s, bool all_decide);
  StepWork advance(float step_s, bool all_decide, const ParallelFor& parallel_for);
};

}  // namespace lodbench::lod
