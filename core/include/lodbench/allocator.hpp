// Chooses every entity's level of detail for one frame, so that the budgets hold and the summed risk is least.
// Most engines use it through `Trader`, which also works out each entity's criticality.
//
// The result depends on the calls made, and not on the SIMD target. Once its buffers have grown, it allocates nothing.
// Threads: an allocator serves one thread at a time. Several allocators may share a menu.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "lodbench/detail_menu.hpp"

namespace lodbench::lod {

/// Whether an entity may change its levels in this frame.
enum class Hold : std::uint8_t {
  /// It may.
  none,
  /// Keeps its levels, unless no way is found to meet the budgets like that.
  dwelling,
  /// Keeps its levels whatever the budgets are.
  pinned
};

/// One frame's problem. The spans are the caller's, and are only read during `allocate`.
struct AllocationFrame {
  /// For each entity, how likely each kind of fault is to be noticed on it. Each weight is from 0 to 1e9.
  std::span<const Unrealism> criticality;
  /// One for each entity, or empty if all may change.
  std::span<const Hold> holds;
  /// The most that the entities may cost together. Make it with `DetailMenu::budgets`.
  Amounts budgets{};
};

enum class Feasibility : std::uint8_t {
  /// The chosen levels keep every budget.
  feasible,
  /// No choice of levels could.
  proven_infeasible,
  /// The allocator found no choice that does, though there may be one.
  none_found
};

/// What the chosen levels come to.
struct Allocation {
  Feasibility feasibility = Feasibility::none_found;
  /// The sum of each entity's criticality times the audacity of its levels and transitions. Lower is better.
  double risk = 0;
  /// No allocation with these holds has less risk. It is 0 from an allocator that certifies nothing.
  double lower_bound = 0;
  /// What they cost in this frame, by resource, with the transitions.
  Amounts usage{};
  /// The dwelling entities had to be set free, as the budgets could not be met otherwise.
  bool broke_dwell = false;
  /// A count of work: how often an option was valued for an entity.
  std::uint64_t evaluations = 0;
  /// A count of work: rounds of trading, or passes over the entities at one set of prices.
  std::uint64_t rounds = 0;
};

/// Keep one from frame to frame: it reuses its buffers, and may start from the last answer.
class Allocator {
 public:
  virtual ~Allocator() = default;

  /// `solutions` has `DetailMenu::groups()` entries for each entity: those of the first, then those of the second, and
  /// so on. They are the current ones on the way in, and the chosen ones on the way out. If the budgets are not met,
  /// they are a cheap choice that obeys the plan's requirements.
  virtual Allocation allocate(const AllocationFrame& frame, std::span<Solution> solutions) = 0;
};

// Each allocator keeps its own copy of the menu, which has no fault.

/// The trader of Sunshine-Hill's talk. In each round it buys the best upgrades, and pays with the least harmful
/// downgrades. It values every entity's transitions, except those that another beats in every respect. It plays at most
/// `most_rounds` rounds in a frame.
std::unique_ptr<Allocator> make_basic_trader(const DetailMenu& menu, std::uint32_t most_rounds = 64);
/// Makes the same trades faster, as it looks only at the transitions of the entities that trade.
std::unique_ptr<Allocator> make_improved_trader(const DetailMenu& menu, std::uint32_t most_rounds = 64);

struct PriceOptions {
  /// It stops once the risk exceeds the lower bound by no more than this share of the bound: 0.001 is 0.1%. In a quiet
  /// frame, the share is taken of half the recent frames' mean bound instead.
  double target_gap = 1e-3;
  /// How many partial answers its search keeps, from 1 to 65,536. A few suit a game; hundreds solve small problems
  /// exactly.
  std::uint32_t search_width = 16;
  /// Without it, plain code gives the same bits more slowly.
  bool uses_simd = true;
};

/// Puts a price on each resource, and gives each entity the levels with the least risk plus priced cost. It starts from
/// the last frame's prices. It is the only allocator that fills in `Allocation::lower_bound`.
std::unique_ptr<Allocator> make_price_allocator(const DetailMenu& menu, const PriceOptions& options = {});

}  // namespace lodbench::lod
