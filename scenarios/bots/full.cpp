// The full model: all bots are on the board, and take their turns in every tick.
#include "scenarios/bots/board.hpp"
#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {
namespace {

class Full final : public BotSimulation {
 public:
  Full(const Land& land, Seed seed, std::vector<TripRecord>* log) : BotSimulation(land, seed, log), board_(land) {
    for (std::uint32_t bot = 0; bot < land.bots; ++bot)
      board_.add(bot, ledger_.trip(bot).from, ledger_.trip(bot), land.order(seed, bot, 0).luck);
  }

  void finish_open_trips() {
    // A trip that is still open by then is in a jam that a mean says little about.
    for (const Tick last = 4 * land_.end_ticks; ledger_.open_trips() > 0 && now_ < last; ++now_) run_until(now_ + 1);
  }

 private:
  void run_until(Tick last) override {
    const std::uint32_t bots = land_.bots;
    for (Tick tick = now_ + 1; tick <= last && !ledger_.all_have_left(); ++tick) {
      for (std::uint32_t bot = 0; bot < bots; ++bot) {
        if (board_.take_turn(bot, tick, work_)) board_.take_order(bot, ledger_.trip(bot), ledger_.arrive(bot, tick));
      }
    }
  }

  [[nodiscard]] Whereabouts whereabouts(std::uint32_t bot) const override {
    return {board_.tile_of(bot), true, board_.is_blocked(bot)};
  }

  Board board_;
};

}  // namespace

std::unique_ptr<Simulation> start_full(const Land& land, Seed seed) {
  return std::make_unique<Full>(land, seed, nullptr);
}

void record_trips(const Land& land, Seed seed, std::vector<TripRecord>& trips) {
  Full(land, seed, &trips).finish_open_trips();
}

}  // namespace lodbench::bots
