// The proxy: a bot has one event for each trip, at the length of its way stretched by a random delay.
#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {
namespace {

class Proxy final : public BotSimulation {
 public:
  Proxy(const Land& land, const Delays& delays, Seed seed)
      : BotSimulation(land, seed, nullptr), delays_(delays), arrivals_(land.bots) {
    for (std::uint32_t bot = 0; bot < land.bots; ++bot) set_out(bot, land.order(seed, bot, 0).luck);
  }

 private:
  void set_out(std::uint32_t bot, std::uint32_t luck) {
    const Trip& trip = ledger_.trip(bot);
    if (trip.site != no_site)
      arrivals_.schedule(bot, trip.started + delays_.ticks_for(ledger_.epoch_of(trip), ledger_.length_of(trip), luck));
  }

  void run_until(Tick last) override {
    arrivals_.run_until(last, [this](std::uint32_t bot) {
      ++work_.events;
      set_out(bot, ledger_.arrive(bot, arrivals_.now()));
    });
  }

  /// A guess, as if it kept an even pace along one shortest way.
  [[nodiscard]] Whereabouts whereabouts(std::uint32_t bot) const override {
    const Trip& trip = ledger_.trip(bot);
    const std::uint64_t walked = now_ - std::min(now_, trip.started);
    return {land_.sites[trip.site].walk(land_.map, trip.from,
                                        walked * ledger_.length_of(trip) / (arrivals_.due(bot) - trip.started))};
  }

  const Delays& delays_;
  EventQueue arrivals_;
};

}  // namespace

std::unique_ptr<Simulation> start_proxy(const Land& land, const Delays& delays, Seed seed) {
  return std::make_unique<Proxy>(land, delays, seed);
}

}  // namespace lodbench::bots
