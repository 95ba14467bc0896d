// The tuned way to decide. Every method searches a group at a time. ORCA does the rest with a lane for each agent too,
// and the methods with cones with a lane for each leg.
#include <array>
#include <bit>
#include <cassert>
#include <type_traits>
#include <utility>

#include "core/src/avoidance/decide.hpp"
#include "core/src/avoidance/headway.hpp"
#include "core/src/avoidance/orca.hpp"
#include "core/src/spatial/simd_targets.hpp"

#define LODBENCH_MOST_LANES 16
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/src/avoidance/simd/decide_packets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Each of these builds on the ones before.
// clang-format off
#include "core/src/spatial/lanes.hpp"
#include "core/src/avoidance/simd/lanes.hpp"
#include "core/src/avoidance/simd/search_lanes.hpp"
#include "core/src/avoidance/simd/program_lanes.hpp"
#include "core/src/avoidance/simd/orca_lanes.hpp"
#include "core/src/avoidance/simd/wall_lanes.hpp"
#include "core/src/avoidance/simd/leg_lanes.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
namespace {

/// Puts one lane's neighbours into the workspace, for the plain code.
void list_neighbors(const Step& step, Slot slot, std::uint32_t lane, const Neighborhood& found, Workspace& workspace) {
  const float range = step.agents.limits[slot].neighbor_distance;
  workspace.neighbors.clear();
  for (std::uint32_t row = 0; row < found.counts[lane]; ++row) {
    const Float3 offset = step.steered(step.agents.position(found.slot(row, lane)) - step.agents.position(slot));
    if (dot(offset, offset) < range * range)
      workspace.neighbors.push_back({dot(offset, offset), found.slot(row, lane)});
  }
}

void decide_by_cones(const Step& step, const Group& group, const Neighborhood& found, Workspace& workspace) {
  LegsInLanes sieve;
  each_bit(set_of(group.deciding), [&](std::uint32_t lane) {
    list_neighbors(step, group.first + lane, lane, found, workspace);
    decide_among_neighbors(step, group.first + lane, workspace, &sieve);
  });
}

Pair keep_headways(const Step& step, const Group& group, const Neighborhood& found, Pair preferred,
                   Workspace& workspace) {
  Stored<float> x;
  Stored<float> y;
  store(preferred.x, x.data());
  store(preferred.y, y.data());
  each_bit(set_of(group.deciding), [&](std::uint32_t lane) {
    list_neighbors(step, group.first + lane, lane, found, workspace);
    const Float2 kept = keep_headway(step, group.first + lane, {x[lane], y[lane]}, workspace.neighbors);
    x[lane] = kept.x;
    y[lane] = kept.y;
  });
  return {load(x.data()), load(y.data())};
}

/// Returns the lanes that it leaves to the plain code.
template <typename Vector>
std::uint32_t decide_in_lanes(const Step& step, const Group& group, const Neighborhood& found,
                              Fallbacks<Vector>& fallbacks, Workspace& workspace) {
  const Movers<Vector> own = movers_of<Vector>(step, group);
  Vector preferred = preferred_velocities(step, group, own);
  Programs<Vector> programs;
  std::uint32_t left = 0;
  if constexpr (std::is_same_v<Vector, Pair>) {
    if (step.obstacles != nullptr) left = add_walls(step, group, programs, workspace);
    if (step.anyone_keeps_headway) preferred = keep_headways(step, group, found, preferred, workspace);
  }
  const NeighborSummary neighbors = add_neighbors(step, group, own, found, programs);
  left |= set_of(neighbors.is_degenerate);
  const Mask active = hn::AndNot(mask_of(left), group.deciding);
  const Solution<Vector> solution = solve<false>(programs, active, preferred, group.max_speed);

  // The decisions of lanes that are not active are overwritten, or never read.
  const Mask is_full = as_mask(neighbors.count == group.max_neighbors);
  hn::StoreInterleaved4(solution.velocity.x, solution.velocity.y,
                        pick(as_mask(neighbors.count == all_ints(0)), all(0), dot(preferred, preferred)),
                        pick(is_full, hn::Sqrt(neighbors.farthest_sq), group.neighbor_distance), FloatTag(),
                        reinterpret_cast<float*>(&step.decisions[group.first]));
  if constexpr (std::is_same_v<Vector, Triple>) store(solution.velocity.z, &step.climbs[group.first]);
  StoredVectors<Vector> velocities;
  velocities.set(solution.velocity);
  Stored<std::uint32_t> failed_rows;
  store(solution.failed_row, failed_rows.data());
  each_bit(set_of(solution.has_failed), [&](std::uint32_t lane) HWY_ATTR {
    fallbacks.add(step, group.first + lane, programs, lane, failed_rows[lane], velocities.lane(lane));
  });

  const Ints counts = hn::SumOfLanes(IntTag(), pick(active, neighbors.count, all_ints(0)));
  workspace.work += {hn::CountTrue(FloatTag(), active), static_cast<std::uint32_t>(hn::GetLane(counts)),
                     hn::CountTrue(FloatTag(), solution.has_failed)};
  return left;
}

template <typename Vector>
void decide_groups(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  Neighborhood found;
  Fallbacks<Vector> fallbacks;
  for (Slot slot = first * packet_size; slot < last * packet_size; slot += lanes) {
    const std::uint32_t deciding =
        (std::uint32_t{step.deciding[slot / packet_size]} >> slot % packet_size) & ((1U << lanes) - 1);
    if (deciding == 0) continue;
    Group group = load_group(step, slot, deciding);
    const Mask is_odd = hn::Or(as_mask(group.max_neighbors > all_ints(most_neighbors)), group.yielding == all(0));
    std::uint32_t left = deciding & set_of(is_odd);
    group.deciding = hn::AndNot(is_odd, group.deciding);

    (step.vertical.kind != Vertical::Kind::none ? search<true> : search<false>)(step, group, found, workspace);
    if (step.avoidance == Avoidance::orca || step.avoidance == Avoidance::orca_3d) {
      left |= decide_in_lanes(step, group, found, fallbacks, workspace);
    } else {
      decide_by_cones(step, group, found, workspace);
    }
    each_bit(left, [&](std::uint32_t lane) { decide_agent(step, slot + lane, workspace); });
  }
  fallbacks.finish(step);
}

void decide_packets(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  assert(first <= last && last <= step.agents.packets());
  (step.avoidance == Avoidance::orca_3d ? decide_groups<Triple> : decide_groups<Pair>)(step, first, last, workspace);
}

}  // namespace
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::lod {

HWY_EXPORT(decide_packets);

void decide_packets(const Step& step, std::uint32_t first, std::uint32_t last, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(decide_packets)(step, first, last, workspace);
}

}  // namespace lodbench::lod
#endif
