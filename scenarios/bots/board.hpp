// The full model's rules: in its turn a bot takes a step, waits, steps round, or squeezes past.
#pragma once

#include "scenarios/bots/ledger.hpp"

namespace lodbench::bots {

/// Holds the bots that move by those rules, each on a tile of its own.
class Board {
 public:
  explicit Board(const Land& land)
      : land_(land),
        steps_(land.map.steps()),
        is_open_(land.map.tiles()),
        occupants_(land.map.tiles()),
        bots_(land.bots) {
    for (Tile tile = 0; tile < land.map.tiles(); ++tile) is_open_[tile] = land.map.is_free(tile) ? 1 : 0;
  }

  [[nodiscard]] bool is_open(Tile tile) const { return is_open_[tile] != 0; }
  /// These two are for a bot on the board.
  [[nodiscard]] Tile tile_of(std::uint32_t bot) const { return bots_[bot].tile; }
  /// Whether another was in its way in its last turn.
  [[nodiscard]] bool is_blocked(std::uint32_t bot) const { return bots_[bot].waited > 0; }

  void add(std::uint32_t bot, Tile tile, const Trip& trip, std::uint32_t luck) {
    assert(is_open(tile));
    put(bot, tile);
    take_order(bot, trip, luck);
  }
  void remove(std::uint32_t bot) { is_open_[bots_[bot].tile] = 1; }

  /// A bot that has no more orders leaves the board.
  void take_order(std::uint32_t bot, const Trip& trip, std::uint32_t luck) {
    Bot& own = bots_[bot];
    const bool leaves = trip.site == no_site;
    own = {leaves ? nullptr : land_.sites[trip.site].ways.data(), own.tile, leaves ? never : trip.started, luck};
    if (leaves) remove(bot);
  }

  /// Fetches the plan of the rows beside the bot. It pays where few bots share their part of a plan.
  void prefetch_turn(std::uint32_t bot) const {
    const Bot& own = bots_[bot];
    if (own.ways == nullptr) return;
    prefetch(own.ways[own.tile + steps_[1]]);
    prefetch(own.ways[own.tile + steps_[3]]);
  }

  /// Returns whether the bot has arrived.
  bool take_turn(std::uint32_t bot, Tick tick, Work& work) {
    const Bot& own = bots_[bot];
    if (own.busy_until >= tick) return false;
    ++work.bot_steps;
    step(bot, work);
    return own.ways[own.tile] == 0;
  }

 private:
  /// After so many ticks without gain a bot swaps places with the one in its way, so that no corridor locks.
  static constexpr std::uint32_t patience_ticks = 4;

  /// For each set of ways and each of twelve dice values, one of those ways. Twelve is fair to sets of every size.
  static constexpr auto choices = [] {
    std::array<std::array<std::uint8_t, 12>, 16> table{};
    for (std::uint32_t ways = 1; ways < table.size(); ++ways) {
      std::uint8_t way = 0;
      for (std::uint8_t& choice : table[ways]) {
        while ((ways >> way % 4U & 1U) == 0) ++way;
        choice = way++ % 4U;
      }
    }
    return table;
  }();

  struct Bot {
    const std::uint8_t* ways = nullptr;
    Tile tile = 0;
    /// `never` once it has left.
    Tick busy_until = 0;
    std::uint32_t dice = 0;
    std::uint32_t waited = 0;
  };

  void put(std::uint32_t bot, Tile tile) {
    bots_[bot].tile = tile;
    is_open_[tile] = 0;
    occupants_[tile] = bot;
  }

  void step(std::uint32_t bot, Work& work) {
    Bot& own = bots_[bot];
    const Tile from = own.tile;
    const std::uint32_t wanted = own.ways[from];
    std::uint32_t open = 0;
    for (std::uint32_t way = 0; way < 4; ++way) open |= std::uint32_t{is_open_[from + steps_[way]]} << way;
    own.dice = own.dice * 1664525U + 1013904223U;
    const std::uint32_t roll = pick_below(own.dice, 24);

    std::uint32_t ways = wanted & open;
    if (ways != 0) [[likely]] {
      own.waited = 0;
    } else {
      if (wanted == 0) return;
      ++work.meetings;
      if (++own.waited >= patience_ticks) return squeeze_past(bot, from + steps_[choices[wanted][roll / 2]]);
      // It waits once, and then steps aside every other time.
      if (own.waited == 1 || open == 0 || roll % 2 == 0) return;
      ways = open;
    }
    is_open_[from] = 1;
    put(bot, from + steps_[choices[ways][roll / 2]]);
  }

  void squeeze_past(std::uint32_t bot, Tile onto) {
    put(occupants_[onto], bots_[bot].tile);
    put(bot, onto);
    bots_[bot].waited = 0;
  }

  const Land& land_;
  std::array<Tile, 4> steps_;
  /// By tile. An occupant counts only where the tile is not open.
  std::vector<std::uint8_t> is_open_;
  std::vector<std::uint32_t> occupants_;
  std::vector<Bot> bots_;
};

}  // namespace lodbench::bots
