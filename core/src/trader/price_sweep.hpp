// The two passes over all items. In one, each takes the option with the least total: its risk plus its priced cost. In
// the other, each finds how far the prices can move in some direction before it would take another.
#pragma once

#include "core/src/trader/item_allocator.hpp"

namespace lodbench::lod {

using Prices = std::array<double, most_resources>;

inline constexpr float never = 3e38F;

struct Sweep {
  [[nodiscard]] float total(const MenuTables& tables, Unrealism criticality, std::uint32_t option) const {
    return dot(criticality, tables.audacities[option]) + charges[option];
  }

  Prices prices{};
  /// By option: its cost at these prices. Only the worthy options of the items' offers are filled in.
  std::vector<float> charges;
  /// By item: its best option, that option's total, and how much higher the next best one's is.
  std::vector<std::uint32_t> options;
  std::vector<float> totals;
  std::vector<float> margins;
  /// The usage less the room.
  Amounts excess{};
  /// The summed totals less the priced room. No allocation that fits has less risk, apart from `rounding`.
  double bound = 0;
  double rounding = 0;
};

struct Ray {
  /// How far the prices can go before an option whose total is `regret` higher, but rises more slowly, catches up.
  [[nodiscard]] float distance_to_tie(float regret, float slower_by) const {
    return slower_by > least_slope ? (regret > 0 ? regret : 0) / slower_by : never;
  }

  /// By option: how fast its charge rises. Smaller differences than `least_slope` are rounding.
  std::vector<float> slopes;
  float least_slope = 0;
  /// By item: the slope of its option, and the distance to its first tie.
  std::vector<float> own_slopes;
  std::vector<float> distances;
};

/// Each does one run of items, and may write a packet's worth past its end.
struct SweepKernels {
  /// Fills in `options`, `totals` and `margins`. Of equal options, the first is taken.
  void (*choose)(const MenuTables& tables, const Items& items, const Items::Run& run, Sweep& sweep);
  /// Fills in `distances`.
  void (*find_ties)(const MenuTables& tables, const Items& items, const Items::Run& run, const Sweep& sweep, Ray& ray);
};

SweepKernels sweep_kernels(bool uses_simd);

/// Sets each worthy option's entry to its cost at these prices, and returns the least that the items can cost in all.
double price_options(const MenuTables& tables, const Items& items, const Prices& prices, std::span<float> by_option);

}  // namespace lodbench::lod
