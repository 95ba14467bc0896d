// The full model: in each tick every bot in turn takes a step, waits, steps round, or squeezes past.
#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {
namespace {

constexpr std::uint32_t nobody = ~0U;
/// After so many ticks without gain a bot swaps places with the one in its way, so that no corridor locks.
constexpr std::uint32_t patience_ticks = 4;

/// For each set of ways and each of twelve dice values, one of those ways. Twelve is fair to sets of every size.
constexpr auto choices = [] {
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

class Full final : public BotSimulation {
 public:
  Full(const Land& land, Seed seed, std::vector<TripRecord>* log)
      : BotSimulation(land, seed, log),
        steps_(land.map.steps()),
        is_open_(land.map.tiles()),
        occupants_(land.map.tiles(), nobody),
        bots_(land.bots) {
    for (Tile tile = 0; tile < land.map.tiles(); ++tile) is_open_[tile] = land.map.is_free(tile) ? 1 : 0;
    for (std::uint32_t bot = 0; bot < land.bots; ++bot) {
      put(bot, ledger_.trip(bot).from);
      take_order(bot, land.order(seed, bot, 0).luck);
    }
  }

  void finish_open_trips() {
    // A trip that is still open by then is in a jam that a mean says little about.
    for (const Tick last = 4 * land_.end_ticks; ledger_.open_trips() > 0 && now_ < last; ++now_) run_until(now_ + 1);
  }

 private:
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

  void take_order(std::uint32_t bot, std::uint32_t luck) {
    const Trip& trip = ledger_.trip(bot);
    Bot& own = bots_[bot];
    const bool leaves = trip.site == no_site;
    own = {leaves ? nullptr : land_.sites[trip.site].ways.data(), own.tile, leaves ? never : trip.started, luck};
    if (leaves) is_open_[own.tile] = 1;
  }

  void step(std::uint32_t bot) {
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
      ++work_.meetings;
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

  void run_until(Tick last) override {
    for (Tick tick = now_ + 1; tick <= last && !ledger_.all_have_left(); ++tick) {
      for (std::uint32_t bot = 0; bot < bots_.size(); ++bot) {
        const Bot& own = bots_[bot];
        if (own.busy_until >= tick) continue;
        ++work_.bot_steps;
        step(bot);
        if (own.ways[own.tile] == 0) take_order(bot, ledger_.arrive(bot, tick));
      }
    }
  }

  [[nodiscard]] Tile tile_of(std::uint32_t bot) const override { return bots_[bot].tile; }

  std::array<Tile, 4> steps_;
  /// By tile. An occupant counts only where the tile is not open.
  std::vector<std::uint8_t> is_open_;
  std::vector<std::uint32_t> occupants_;
  std::vector<Bot> bots_;
};

}  // namespace

std::unique_ptr<Simulation> start_full(const Land& land, Seed seed) {
  return std::make_unique<Full>(land, seed, nullptr);
}

void record_trips(const Land& land, Seed seed, std::vector<TripRecord>& trips) {
  Full(land, seed, &trips).finish_open_trips();
}

}  // namespace lodbench::bots
