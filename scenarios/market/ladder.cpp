#include "scenarios/market/ladder.hpp"

#include <algorithm>
#include <cassert>

#include "core/support/portable_math.hpp"

namespace lodbench::market {
namespace {

/// Each is the best buy, by the declared terms and without animation, at some price of cpu.
constexpr std::array fixed_rungs{
    Levels{Existence::person, Locomotion::orca, Goals::errands, Rate::every_frame},
    Levels{Existence::person, Locomotion::nearest_three, Goals::errands, Rate::every_frame},
    Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_frame},
    Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_2nd},
    Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_4th},
    Levels{Existence::person, Locomotion::nearest_three, Goals::beeline, Rate::every_8th},
    Levels{Existence::person, Locomotion::stalls_only, Goals::beeline, Rate::every_8th}};

/// Parked things that are next to free are kept wherever there is any budget at all.
constexpr float most_parked_reach = 1e6F;

/// The audacity that a dearer level saves, for each unit of cpu. It is 0 if `to` is no dearer.
double yield_of(const Terms& terms, Levels from, Levels to) {
  const auto more = static_cast<double>(terms.cost_of(to)[0] - terms.cost_of(from)[0]);
  return more > 0 ? (terms.audacity_of(from) - terms.audacity_of(to)) / more : 0;
}

/// The lower convex hull of audacity against cpu, walked up from not existing. A rung pays as far out as a person's
/// weight times its yield meets the price of cpu.
Ladder best_buys(const Terms& terms, float falloff) {
  const std::vector<Levels> all = terms.levels_of_people();
  Ladder ladder;
  double first_yield = 0;
  const auto share_at = [&](double yield) {
    return static_cast<float>(portable::exp(portable::log(yield / first_yield) / falloff));
  };
  for (Levels below = absent(true);;) {
    const Levels next = std::ranges::max(all, {}, [&](Levels to) { return yield_of(terms, below, to); });
    const double yield = yield_of(terms, below, next);
    if (yield <= 0) break;
    if (ladder.rungs.empty()) first_yield = yield;
    // Rounding must not let a rung reach farther than the one below it.
    ladder.rungs.insert(ladder.rungs.begin(),
                        {next, ladder.rungs.empty() ? 1 : std::min(share_at(yield), ladder.rungs[0].share)});
    below = next;
  }
  assert(!ladder.rungs.empty());
  ladder.parked_reach = std::min(share_at(yield_of(terms, absent(false), terms.fullest(false))), most_parked_reach);
  return ladder;
}

}  // namespace

Ladder make_ladder(const Terms& terms, const LadderSettings& settings, float usual_spacing) {
  Ladder ladder;
  if (settings.falloff) {
    ladder = best_buys(terms, *settings.falloff);
  } else {
    for (const Levels& levels : fixed_rungs) ladder.rungs.push_back({levels});
  }
  float share = 1;
  for (std::size_t place = ladder.rungs.size(); place-- > 0;) {
    Ladder::Rung& rung = ladder.rungs[place];
    if (settings.spacing || !settings.falloff) rung.share = share;
    rung.cost = terms.cost_of(rung.levels);
    share /= settings.spacing.value_or(usual_spacing);
  }
  return ladder;
}

}  // namespace lodbench::market
