// The choice of route: which road and lane a car takes at a stop line. Every method asks here, and nothing else knows
// that cars wander at random.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <optional>

#include "core/support/random.hpp"
#include "lodbench/scenario.hpp"
#include "scenarios/traffic/draws.hpp"
#include "scenarios/traffic/rules/city.hpp"
#include "scenarios/traffic/rules/probes.hpp"

namespace lodbench::traffic {

/// What a car means to do at the end of its road. Each car carries one, and only `Routes` looks inside.
struct Intent {
  /// Keyed by (seed, car, hop).
  std::uint32_t turn_bits = 0;
  /// Its number among the probes, while it is one.
  std::uint32_t probe = none;
};

/// An index into `City::turns`, and one of the lanes that the turn leads onto.
struct Choice {
  std::uint32_t turn = none;
  std::uint32_t lane = none;

  [[nodiscard]] bool exists() const { return lane != none; }
};

class Routes {
 public:
  Routes(const City& city, Seed seed) : city_(city), seed_(seed) {}

  /// For the road on which a car starts.
  [[nodiscard]] Intent first_intent(std::uint32_t car) const { return {turn_bits(car, 0)}; }

  /// Replaces the intent of a car that enters its road number `hop` by `turn`. Calls for different junctions may come
  /// at once, and out of the order of time.
  void plan(Intent& intent, std::uint32_t car, std::uint32_t hop, const Turn& turn, Tick now) {
    intent.turn_bits = turn_bits(car, hop);
    if (probes_) [[unlikely]]
      intent.turn_bits = probes_->on_entry(intent.probe, turn, intent.turn_bits, now);
  }

  /// The turn that `choose` gives whenever that road has room.
  [[nodiscard]] static std::uint32_t wanted_turn(const Lane& from, Intent intent) {
    assert(from.turn_count > 0);
    return from.first_turn + pick_below(intent.turn_bits, from.turn_count);
  }

  /// The car takes its wanted turn, and the emptiest lane of that road. If the road is packed it takes one of the
  /// others at random. If they all are, it has no choice, and must wait. A probe always waits for its own road.
  /// `room_on(lane)` is how many more cars that lane takes.
  template <typename RoomOn>
  [[nodiscard]] Choice choose(const Lane& from, Intent intent, const RoomOn& room_on) const {
    const Choice choice = roomiest_lane(wanted_turn(from, intent), room_on);
    if (room_on(choice.lane) > 0) [[likely]]
      return choice;
    return intent.probe != none ? Choice() : choose_among_open(from, intent.turn_bits * from.turn_count, room_on);
  }

  /// The turn that `choose` gives, found without a branch. It is for a car that is no probe, with at most four turns,
  /// each onto one lane. `open_turns` has a bit for each that has room, and is not 0.
  [[nodiscard]] static std::uint32_t choose_among_few(const Lane& from, Intent intent, std::uint32_t open_turns) {
    assert(from.turn_count <= 4 && open_turns > 0 && intent.probe == none);
    const std::uint32_t wanted = pick_below(intent.turn_bits, from.turn_count);
    const BitList& open = bit_lists[open_turns];
    const std::uint32_t other = open.bits[pick_below(intent.turn_bits * from.turn_count, open.count)];
    return from.first_turn + other + (wanted - other) * ((open_turns >> wanted) & 1U);
  }

  /// From now on, the first cars to enter `route` follow it.
  void send_probes(const ProbeRoute& route) { probes_.emplace(route); }
  [[nodiscard]] const std::optional<Probes>& probes() const { return probes_; }

 private:
  /// For each set of four bits, the numbers of those that are set.
  struct BitList {
    std::array<std::uint8_t, 4> bits;
    std::uint32_t count;
  };
  static constexpr std::array<BitList, 16> bit_lists = [] {
    std::array<BitList, 16> lists{};
    for (std::uint32_t set = 0; set < lists.size(); ++set) {
      for (std::uint8_t bit = 0; bit < 4; ++bit) {
        if (((set >> bit) & 1U) != 0) lists[set].bits[lists[set].count++] = bit;
      }
    }
    return lists;
  }();

  [[nodiscard]] std::uint32_t turn_bits(std::uint32_t car, std::uint32_t hop) const {
    return static_cast<std::uint32_t>(random_bits(seed_, car, draw::turn, hop));
  }

  template <typename RoomOn>
  [[nodiscard]] Choice roomiest_lane(std::uint32_t turn, const RoomOn& room_on) const {
    const Turn& onto = city_.turns[turn];
    std::uint32_t best = onto.first_lane;
    for (std::uint32_t lane = best + 1; lane < onto.first_lane + onto.lane_count; ++lane) {
      if (room_on(lane) >= room_on(best)) best = lane;
    }
    return {turn, best};
  }

  template <typename RoomOn>
  [[nodiscard, gnu::noinline]] Choice choose_among_open(const Lane& from, std::uint32_t bits, RoomOn room_on) const {
    const std::uint32_t end = from.first_turn + from.turn_count;
    std::uint32_t open = 0;
    for (std::uint32_t turn = from.first_turn; turn < end; ++turn)
      open += room_on(roomiest_lane(turn, room_on).lane) > 0 ? 1U : 0U;
    if (open == 0) return {};
    std::uint32_t skip = pick_below(bits, open);
    for (std::uint32_t turn = from.first_turn;; ++turn) {
      const Choice choice = roomiest_lane(turn, room_on);
      if (room_on(choice.lane) > 0 && skip-- == 0) return choice;
    }
  }

  const City& city_;
  Seed seed_;
  std::optional<Probes> probes_;
};

}  // namespace lodbench::traffic
