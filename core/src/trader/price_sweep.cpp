// Items go in the lanes, as those of a run share their options.
#include "core/src/trader/price_sweep.hpp"

#include <algorithm>

#include "core/src/spatial/simd_targets.hpp"

#define LODBENCH_MOST_LANES 16
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/src/trader/price_sweep.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/src/spatial/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace lodbench::lod::HWY_NAMESPACE {
namespace {

/// Calls `visit` with each worthy option, and its totals for a vector of items.
template <typename Visit>
HWY_INLINE void each_total(const MenuTables& tables, const Items& items, const Offer& offer, const Sweep& sweep,
                           std::uint32_t item, const Visit& visit) {
  const Floats state = load(&items.state[item]);
  const Floats discontinuity = load(&items.discontinuity[item]);
  const Floats long_term = load(&items.long_term[item]);
  for (std::uint32_t option = offer.first; option < offer.first + offer.worthy; ++option) {
    const Unrealism& audacity = tables.audacities[option];
    visit(option, state * all(audacity.state) + discontinuity * all(audacity.discontinuity) +
                      long_term * all(audacity.long_term) + all(sweep.charges[option]));
  }
}

void choose_in_lanes(const MenuTables& tables, const Items& items, const Items::Run& run, Sweep& sweep) {
  for (std::uint32_t item = run.first; item < run.first + run.count; item += lanes) {
    Floats best = all(never);
    Floats next = best;
    Ints chosen = all_ints(run.offer->first);
    each_total(tables, items, *run.offer, sweep, item, [&](std::uint32_t option, Floats total) HWY_ATTR {
      chosen = pick(total < best, all_ints(option), chosen);
      next = hn::Min(next, hn::Max(best, total));
      best = hn::Min(best, total);
    });
    store(chosen, &sweep.options[item]);
    store(best, &sweep.totals[item]);
    store(next - best, &sweep.margins[item]);
  }
}

void find_ties_in_lanes(const MenuTables& tables, const Items& items, const Items::Run& run, const Sweep& sweep,
                        Ray& ray) {
  for (std::uint32_t item = run.first; item < run.first + run.count; item += lanes) {
    const Floats own_total = load(&sweep.totals[item]);
    const Floats own_slope = load(&ray.own_slopes[item]);
    Floats nearest = all(never);
    each_total(tables, items, *run.offer, sweep, item, [&](std::uint32_t option, Floats total) HWY_ATTR {
      const Floats slower_by = own_slope - all(ray.slopes[option]);
      const Floats distance = hn::Max(total - own_total, all(0)) / slower_by;
      nearest = hn::Min(nearest, pick(slower_by > all(ray.least_slope), distance, all(never)));
    });
    store(nearest, &ray.distances[item]);
  }
}

}  // namespace
}  // namespace lodbench::lod::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lodbench::lod {
namespace {

HWY_EXPORT(choose_in_lanes);
HWY_EXPORT(find_ties_in_lanes);

void choose_plainly(const MenuTables& tables, const Items& items, const Items::Run& run, Sweep& sweep) {
  for (std::uint32_t item = run.first; item < run.first + run.count; ++item) {
    float best = never;
    float next = best;
    sweep.options[item] = run.offer->first;
    for (std::uint32_t option = run.offer->first; option < run.offer->first + run.offer->worthy; ++option) {
      const float total = sweep.total(tables, items.criticality(item), option);
      if (total < best) sweep.options[item] = option;
      next = std::min(next, std::max(best, total));
      best = std::min(best, total);
    }
    sweep.totals[item] = best;
    sweep.margins[item] = next - best;
  }
}

void find_ties_plainly(const MenuTables& tables, const Items& items, const Items::Run& run, const Sweep& sweep,
                       Ray& ray) {
  for (std::uint32_t item = run.first; item < run.first + run.count; ++item) {
    float& nearest = ray.distances[item] = never;
    for (std::uint32_t option = run.offer->first; option < run.offer->first + run.offer->worthy; ++option) {
      nearest = std::min(nearest,
                         ray.distance_to_tie(sweep.total(tables, items.criticality(item), option) - sweep.totals[item],
                                             ray.own_slopes[item] - ray.slopes[option]));
    }
  }
}

}  // namespace

SweepKernels sweep_kernels(bool uses_simd) {
  if (!uses_simd) return {choose_plainly, find_ties_plainly};
  return {[](const MenuTables& tables, const Items& items, const Items::Run& run, Sweep& sweep) {
            HWY_DYNAMIC_DISPATCH(choose_in_lanes)(tables, items, run, sweep);
          },
          [](const MenuTables& tables, const Items& items, const Items::Run& run, const Sweep& sweep, Ray& ray) {
            HWY_DYNAMIC_DISPATCH(find_ties_in_lanes)(tables, items, run, sweep, ray);
          }};
}

double price_options(const MenuTables& tables, const Items& items, const Prices& prices, std::span<float> by_option) {
  double least_in_all = 0;
  for (const Items::Run& run : items.runs) {
    double least = never;
    for (std::uint32_t option = run.offer->first; option < run.offer->first + run.offer->worthy; ++option) {
      double sum = 0;
      for (std::size_t k = 0; k < tables.resources; ++k) sum += prices[k] * static_cast<double>(tables.cost(option)[k]);
      by_option[option] = static_cast<float>(sum);
      least = std::min(least, sum);
    }
    least_in_all += least * run.count;
  }
  return least_in_all;
}

}  // namespace lodbench::lod
#endif
