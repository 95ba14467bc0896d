// Chooses every entity's level of detail for one frame, so that the budgets hold and the summed risk is least.
//
// The result depends on the calls made, and not on the SIMD target. Once its buffers have grown, it allocates nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "lodbench/detail_menu.hpp"

namespace lodbench::lod {

enum class Hold : std::uint8_t {
  none,
  /// Keeps its levels, unless no way is found to meet the budgets like that.
  dwelling,
  pinned
};

struct AllocationFrame {
  /// One for each entity, from 0 to 1e9.
  std::span<const Unrealism> criticality;
  /// One for each entity, or empty.
  std::span<const Hold> holds;
  /// From `DetailMenu::budgets`.
  Amounts budgets{};
};

enum class Feasibility : std::uint8_t { feasible, proven_infeasible, none_found };

struct Allocation {
  Feasibility feasibility = Feasibility::none_found;
  double risk = 0;
  /// No allocation with these holds has less risk. It is 0 from an allocator that certifies nothing.
  double lower_bound = 0;
  Amounts usage{};
  bool broke_dwell = false;
  /// Options that were valued for an entity.
  std::uint64_t evaluations = 0;
  /// Rounds of trading, or passes at a set of prices.
  std::uint64_t rounds = 0;
};

class Allocator {
 public:
  virtual ~Allocator() = default;

  /// `solutions` has those of the first entity, then those of the second, and so on. They are the current ones on the
  /// way in, and the chosen ones on the way out. If the budgets are not met, they are a cheap choice that is allowed.
  virtual Allocation allocate(const AllocationFrame& frame, std::span<Solution> solutions) = 0;
};

/// The talk's trader, which values every entity's transitions, but for those that another beats in every respect.
std::unique_ptr<Allocator> make_basic_trader(const DetailMenu& menu, std::uint32_t most_rounds = 64);
/// Makes the same trades, and looks only at the transitions of the entities that trade.
std::unique_ptr<Allocator> make_improved_trader(const DetailMenu& menu, std::uint32_t most_rounds = 64);

struct PriceOptions {
  /// It stops once the risk is within this share of its bound, or of half the recent frames' mean bound if that is
  /// more.
  double target_gap = 1e-3;
  /// The partial answers that its search keeps. A few suit a frame; hundreds solve small problems exactly.
  std::uint32_t search_width = 16;
  /// Without it, plain code gives the same bits more slowly.
  bool uses_simd = true;
};

/// Puts a price on each resource, keeps the prices from frame to frame, and certifies its gap.
std::unique_ptr<Allocator> make_price_allocator(const DetailMenu& menu, const PriceOptions& options = {});

}  // namespace lodbench::lod
