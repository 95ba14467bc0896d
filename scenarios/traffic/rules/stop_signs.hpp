// The control of a junction: who may cross it, and from when. Here every junction is an all-way stop. One car crosses
// at a time, in the order of reaching the line, and by lane number on a tie. A car with nowhere to go keeps its place
// and lets others pass.
//
// It knows nothing of cars, routes or clocks. It is told when the head of a lane is at its line and when the junction
// is clear, which the full model watches and the proxies predict. A `Dispatcher` asks it who goes.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "core/support/huge_pages.hpp"
#include "core/support/prefetch.hpp"
#include "scenarios/traffic/rules/city.hpp"

namespace lodbench::traffic {

/// What a model can tell as a car sets off. For what it leaves at `never`, it calls `clear` or `arrive` later.
struct Forecast {
  Tick clears_junction = never;
  Tick follower_arrives = never;
  /// Only for a car that has none ahead of it.
  Tick car_arrives = never;
};

/// Each function touches one junction alone. `lane` is one of those that lead to it.
class StopSigns {
 public:
  explicit StopSigns(const City& city);

  /// The head of `lane` is at its line from `tick` on. It is told once for each head.
  void arrive(std::uint32_t junction, std::uint32_t lane, Tick tick) {
    assert(arrival(junction, lane) == never);
    Junction& state = junctions_[junction];
    claim_of(state, lane) = claim(tick, lane);
    state.first = std::min(state.first, claim(tick, lane));
  }
  /// Undoes `arrive`.
  void withdraw(std::uint32_t junction, std::uint32_t lane) {
    let_go(junction, lane, {.clears_junction = free_from(junction)});
  }
  /// The car in the junction is out of it at `tick`.
  void clear(std::uint32_t junction, Tick tick) { junctions_[junction].free_from = tick; }
  /// The head of `lane` has set off.
  [[gnu::always_inline]] void let_go(std::uint32_t junction, std::uint32_t lane, const Forecast& forecast) {
    begin_turn(junction, lane, forecast.follower_arrives);
    end_turn(junction, forecast.clears_junction);
  }
  /// The two halves of `let_go`, for a caller that takes each for many junctions in turn.
  void begin_turn(std::uint32_t junction, std::uint32_t lane, Tick follower_arrives) {
    claim_of(junctions_[junction], lane) = claim(follower_arrives, lane);
  }
  [[gnu::always_inline]] void end_turn(std::uint32_t junction, Tick clears_junction) {
    Junction& state = junctions_[junction];
    const Claim half = std::min(state.claims[0], state.claims[1]);
    const Claim other_half = std::min(state.claims[2], state.claims[3]);
    Claim first = std::min(half, other_half);
    for (std::uint32_t far = state.first_lane + near_lanes; far < state.end_lane; ++far)
      first = std::min(first, far_claims_[far]);
    state.first = first;
    state.free_from = clears_junction;
  }

  /// The first tick at which a car may go, if it has somewhere to go; or `never`.
  [[nodiscard]] Tick ready(std::uint32_t junction) const {
    return std::max(junctions_[junction].free_from, tick_of(junctions_[junction].first));
  }
  /// The lane whose head goes then, if it can.
  [[nodiscard]] std::uint32_t first_in_line(std::uint32_t junction) const {
    return lane_of(junctions_[junction].first);
  }

  /// The lane whose head goes `now`, or `none`. `can_go(lane)` says whether that head has somewhere to go. The last
  /// lane for which it says yes is the one returned.
  template <typename CanGo>
  [[nodiscard]] std::uint32_t admit(std::uint32_t junction, Tick now, const CanGo& can_go) const {
    assert(ready(junction) <= now);
    const Junction& state = junctions_[junction];
    if (can_go(lane_of(state.first))) [[likely]]
      return lane_of(state.first);
    Claim best = claim(now + 1, 0);
    for (std::uint32_t lane = state.first_lane; lane < state.end_lane; ++lane) {
      const Claim theirs = claim_of(state, lane);
      if (theirs != state.first && theirs < best && can_go(lane)) best = theirs;
    }
    return tick_of(best) <= now ? lane_of(best) : none;
  }
  struct Waiting {
    std::uint32_t lane;
    Tick since;
  };
  /// The head that `admit` will choose, found without a branch; `since` is `never` if there is none. It is for a
  /// junction with at most four lanes, and `can_go` is given their indices, 0 to 3.
  template <typename CanGo>
  [[nodiscard]] Waiting first_among_few(std::uint32_t junction, const CanGo& can_go) const {
    const Junction& state = junctions_[junction];
    assert(state.end_lane - state.first_lane <= near_lanes);
    Claim best = claim(never, none);
    for (std::uint32_t index = 0; index < near_lanes; ++index)
      best = std::min(best, state.claims[index] | (static_cast<Claim>(can_go(index)) - 1));
    return {lane_of(best), tick_of(best)};
  }
  /// If `admit` finds nobody at `now`, the next tick at which it might although no road has opened; or `never`.
  [[nodiscard]] Tick next_chance(std::uint32_t junction, Tick now) const {
    const Junction& state = junctions_[junction];
    // Counted from the next tick, an arrival that is past wraps round to beyond `never`.
    Tick wait = never - (now + 1);
    for (const Claim near : state.claims) wait = std::min(wait, tick_of(near) - (now + 1));
    for (std::uint32_t far = state.first_lane + near_lanes; far < state.end_lane; ++far)
      wait = std::min(wait, tick_of(far_claims_[far]) - (now + 1));
    return now + 1 + wait;
  }

  /// What `arrive` and `clear` were told, or `never`.
  [[nodiscard]] Tick arrival(std::uint32_t junction, std::uint32_t lane) const {
    return tick_of(claim_of(junctions_[junction], lane));
  }
  [[nodiscard]] Tick free_from(std::uint32_t junction) const { return junctions_[junction].free_from; }

  /// For tests: whether each claim is its own lane's, and each junction knows which is first.
  [[nodiscard]] bool validate() const;

  void prefetch_junction(std::uint32_t junction) const { prefetch(junctions_[junction]); }

 private:
  /// A tick and a lane in one number, so that the smallest claim is the car that goes first.
  using Claim = std::uint64_t;
  static Claim claim(Tick tick, std::uint32_t lane) { return (Claim{tick} << 32U) | lane; }
  static Tick tick_of(Claim claim) { return static_cast<Tick>(claim >> 32U); }
  static std::uint32_t lane_of(Claim claim) { return static_cast<std::uint32_t>(claim); }

  static constexpr std::uint32_t near_lanes = 4;

  /// One cache line. Few junctions have more lanes than it holds claims; those of the others are in `far_claims_`.
  struct alignas(64) Junction {
    std::array<Claim, near_lanes> claims{claim(never, 0), claim(never, 0), claim(never, 0), claim(never, 0)};
    Claim first = claim(never, 0);
    Tick free_from = 0;
    std::uint32_t first_lane = 0;
    std::uint32_t end_lane = 0;
  };

  Claim& claim_of(Junction& state, std::uint32_t lane) {
    assert(lane >= state.first_lane && lane < state.end_lane);
    const std::uint32_t index = lane - state.first_lane;
    return index < near_lanes ? state.claims[index] : far_claims_[lane];
  }
  [[nodiscard]] Claim claim_of(const Junction& state, std::uint32_t lane) const {
    assert(lane >= state.first_lane && lane < state.end_lane);
    const std::uint32_t index = lane - state.first_lane;
    return index < near_lanes ? state.claims[index] : far_claims_[lane];
  }

  LargeVector<Junction> junctions_;
  std::vector<Claim> far_claims_;
};

}  // namespace lodbench::traffic
