// What the trials of one set of parameters share: the map, the sites and the orders.
#pragma once

#include "core/support/event_queue.hpp"
#include "core/support/random.hpp"
#include "lodbench/scenario.hpp"
#include "scenarios/bots/routes.hpp"
#include "scenarios/common/steps.hpp"
#include "scenarios/common/viewers.hpp"

namespace lodbench::bots {

inline constexpr std::uint32_t no_site = ~0U;

/// The purposes that key random draws.
enum class Draw : std::uint8_t { wall, site_place, start, order };

inline std::uint64_t draw(Seed seed, std::uint32_t entity, Draw purpose, std::uint64_t counter) {
  return random_bits(seed, entity, static_cast<std::uint32_t>(purpose), counter);
}

/// One of the user's bots, which visits its sites and then leaves.
struct Errand {
  Tile start;
  std::vector<std::uint32_t> sites;
};

struct Order {
  /// `no_site` once there is nothing more to do.
  std::uint32_t site;
  /// Random bits for the method to use on the way.
  std::uint32_t luck;
};

struct Land {
  TileMap map{0, 0};
  /// Without errands, the resources and then the depots.
  std::vector<Site> sites;
  std::uint32_t resources = 0;
  std::vector<Errand> errands;
  /// The free tiles from which the sites can be reached.
  std::vector<Tile> start_tiles;
  std::uint32_t bots = 0;
  ViewerPlan viewers;
  /// Only with viewers.
  Routes routes;
  /// What was left out of the input, and the files that were read and that no parameter names.
  std::vector<std::string> notes;
  std::vector<std::string> indirect_inputs;

  double step_s = 0;
  Tick work_ticks = 0;
  Tick warmup_ticks = 0;
  Tick end_ticks = 0;
  std::uint64_t resources_needed = 0;

  /// Gatherers go to a random resource and a random depot by turns.
  [[nodiscard]] Order order(Seed seed, std::uint32_t bot, std::uint32_t number) const {
    const std::uint64_t bits = draw(seed, bot, Draw::order, number);
    const auto luck = static_cast<std::uint32_t>(bits >> 32U);
    if (!errands.empty()) return {number < errands[bot].sites.size() ? errands[bot].sites[number] : no_site, luck};
    const auto depots = static_cast<std::uint32_t>(sites.size()) - resources;
    const auto pick = static_cast<std::uint32_t>(bits);
    return {number % 2 == 0 ? pick_below(pick, resources) : resources + pick_below(pick, depots), luck};
  }
  /// Where a bot that walks from one site reaches the other.
  [[nodiscard]] Tile entrance(std::uint32_t from, std::uint32_t to) const {
    return routes.empty() ? sites[to].ends[sites[from].center] : routes.between(from, to).end;
  }
  [[nodiscard]] bool is_depot(std::uint32_t site) const { return errands.empty() && site >= resources; }
  [[nodiscard]] bool has_viewers() const { return !viewers.paths.empty(); }
  /// No two are the same.
  [[nodiscard]] std::vector<Tile> starts(Seed seed) const;
  [[nodiscard]] Tick ticks_in(double time_s) const { return whole_steps<Tick>(time_s, step_s); }
};

std::vector<Parameter> land_parameters();
/// Fills in all but the times and the viewers.
Land read_land(const Record& params, Problems& problems);

}  // namespace lodbench::bots
