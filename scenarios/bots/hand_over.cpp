// The proxy with viewers. Round each viewer lies a zone a little wider than its range, where bots are on the full
// model's board. Any other bot keeps an even pace along one shortest way. It is looked at only when it arrives, and
// when it and a viewer could have met by heading straight for each other. Nothing is known of where the viewers will
// go.
//
// Most of the time goes on reads that miss the cache. So each stage is a short loop of its own, in which those overlap.
#include <algorithm>

#include "scenarios/bots/board.hpp"
#include "scenarios/bots/methods.hpp"

namespace lodbench::bots {
namespace {

/// The zone is wider than the range by a bot's step, and by a viewer's move in one tick.
constexpr float zone_margin = 1;
/// Every so many ticks, the bots that are this far outside the zone leave the board.
constexpr Tick hand_back_ticks = 4;
constexpr float hand_back_margin = 0.5F;
/// So many tiles are tried for a bot whose own is taken, before it may appear in view.
constexpr std::size_t tiles_tried = 64;
constexpr Tick calendar_ticks = 128;
constexpr std::uint32_t own_way = ~0U;

class HandOver final : public BotSimulation {
 public:
  HandOver(const Land& land, const Delays& delays, Seed seed)
      : BotSimulation(land, seed, nullptr),
        delays_(delays),
        watchers_(viewers_of(land, seed)),
        watcher_pace_(static_cast<float>(land.viewers.speed * land.step_s)),
        zone_(land.viewers.lens.range() + zone_margin + watcher_pace_),
        board_(land),
        walks_(land.bots),
        is_tried_(land.map.tiles()) {
    for (std::uint32_t bot = 0; bot < land.bots; ++bot) {
      walks_[bot].luck = land.order(seed, bot, 0).luck;
      walk_unseen(bot, ledger_.trip(bot).from, 0);
    }
  }

 private:
  /// A bot's way while it is off the board. It takes `pace` steps in each tick after `start`, and arrives at `due`.
  struct Walk {
    /// Of its Route; or `own_way`, on which it is at `spot` after `steps`, with `leap` to come.
    std::uint32_t first_leg = own_way;
    Spot spot;
    Leap leap;
    std::uint32_t steps = 0;
    std::uint32_t site = 0;
    Tick start = 0;
    /// `never` while it is on the board.
    Tick due = never;
    float pace = 0;
    /// Its order's.
    std::uint32_t luck = 0;

    [[nodiscard]] std::uint32_t steps_ahead(Tick tick) const {
      return static_cast<std::uint32_t>(static_cast<float>(tick - std::min(tick, start)) * pace) - steps;
    }
  };

  enum Event : std::uint8_t { look_on_route, look_on_own_way, arrival };

  /// Negative within the zone.
  [[nodiscard]] float gap_to_zone(Spot spot) const {
    const lod::Float2 point = spot.point();
    float least_sq = std::numeric_limits<float>::infinity();
    for (const lod::Viewer& viewer : watchers_.all())
      least_sq = std::min(least_sq, dot(viewer.position.xy() - point, viewer.position.xy() - point));
    return std::sqrt(least_sq) - zone_;
  }

  /// As long as without viewers.
  [[nodiscard]] Tick ticks_of_trip(std::uint32_t bot) const {
    const Trip& trip = ledger_.trip(bot);
    return delays_.ticks_for(ledger_.epoch_of(trip), ledger_.length_of(trip), walks_[bot].luck);
  }

  void set_out(std::uint32_t bot, std::uint32_t steps, Tick ticks, Tick tick) {
    Walk& walk = walks_[bot];
    walk.site = ledger_.trip(bot).site;
    walk.steps = 0;
    walk.start = std::max(tick, ledger_.trip(bot).started);
    walk.due = walk.start + ticks;
    walk.pace = static_cast<float>(steps) / static_cast<float>(ticks);
  }

  /// It arrives when it would have if nobody had watched, or as soon after that as it can. Most delays arise at the
  /// sites, so a bot that has walked freely through the zone still has them to come.
  void walk_unseen(std::uint32_t bot, Tile from, Tick tick) {
    const Trip& trip = ledger_.trip(bot);
    const std::uint32_t steps = land_.sites[trip.site].distances[from];
    const Tick drawn = ticks_of_trip(bot);
    const Tick spent = tick - std::min(tick, trip.started);
    walks_[bot].first_leg = own_way;
    walks_[bot].spot = land_.map.spot(from);
    walks_[bot].leap = land_.sites[trip.site].leaps[from];
    set_out(bot, steps, spent == 0 ? drawn : std::max({drawn - std::min(drawn, spent), steps, 1U}), tick);
    look_at(bot, walks_[bot].spot, tick);
  }

  /// For a bot that has just arrived unseen, and has its next order.
  void leave_site(std::uint32_t bot, Tick tick) {
    Walk& walk = walks_[bot];
    const Trip& trip = ledger_.trip(bot);
    // A route starts at the site's centre, and nobody may see the bot get there.
    const Site& site = land_.sites[walk.site];
    const float gap = land_.routes.empty() ? 0 : gap_to_zone(land_.map.spot(site.center));
    if (gap <= 0) {
      walk_unseen(bot, walk.first_leg != own_way ? trip.from : site.ends[land_.map.at(walk.spot)], tick);
      return;
    }
    const Route& route = land_.routes.between(walk.site, trip.site);
    walk.first_leg = route.first_leg;
    set_out(bot, route.steps, ticks_of_trip(bot), tick);
    look_again(bot, gap, tick);
  }

  void look_again(std::uint32_t bot, float gap, Tick tick) {
    const Walk& walk = walks_[bot];
    const float safe_ticks = std::min(gap / (walk.pace + watcher_pace_ + 1e-3F), calendar_ticks - 2.0F);
    const Tick next = std::min(tick + 1 + static_cast<Tick>(safe_ticks), walk.due);
    const std::size_t look = walk.first_leg != own_way ? look_on_route : look_on_own_way;
    calendar_[next % calendar_ticks][std::max(look, next == walk.due ? std::size_t{arrival} : 0)].push_back(bot);
  }

  /// Puts the bot on the board if it is in the zone, and else sets when to look again.
  void look_at(std::uint32_t bot, Spot spot, Tick tick) {
    if (const float gap = gap_to_zone(spot); gap > 0)
      look_again(bot, gap, tick);
    else
      put_on_board(bot, land_.map.at(spot), tick);
  }

  void take_leap(Walk& walk) const {
    walk.spot = walk.leap.from(walk.spot);
    walk.leap = land_.sites[walk.site].leaps[land_.map.at(walk.spot)];
    walk.steps += Leap::steps;
  }

  /// Takes the whole leaps that bots on their own ways have made: one for each bot in a round.
  void catch_up(std::span<const std::uint32_t> bots, Tick tick) {
    for (behind_.assign(bots.begin(), bots.end()); !behind_.empty();) {
      std::size_t count = 0;
      for (const std::uint32_t bot : behind_) {
        behind_[count] = bot;
        count += walks_[bot].steps_ahead(tick) > Leap::steps ? 1U : 0U;
      }
      behind_.resize(count);
      for (const std::uint32_t bot : behind_) take_leap(walks_[bot]);
    }
  }

  [[nodiscard]] Spot spot_of(Walk walk, Tick tick) const {
    if (walk.first_leg != own_way) return land_.routes.spot_after(walk.first_leg, walk.steps_ahead(tick));
    while (walk.steps_ahead(tick) > Leap::steps) take_leap(walk);
    return walk.leap.from(walk.spot, walk.steps_ahead(tick));
  }

  void put_on_board(std::uint32_t bot, Tile tile, Tick tick) {
    ++work_.hand_overs;
    board_.add(bot, board_.is_open(tile) ? tile : open_tile_near(tile), ledger_.trip(bot), walks_[bot].luck + tick);
    walks_[bot].due = never;
    on_board_.push_back(bot);
  }

  /// There is one, as the bots all started on tiles of their own.
  Tile open_tile_near(Tile wanted) {
    std::optional<Tile> found;
    std::size_t tried = 0;
    const auto try_tile = [&](Tile tile) {
      const bool is_ideal = board_.is_open(tile) && !is_seen(watchers_.all(), land_.map, tile);
      if (is_ideal || (!found && board_.is_open(tile))) found = tile;
      return is_ideal || (++tried >= tiles_tried && found);
    };
    for (const Tile tile : land_.map.flood(wanted, is_tried_, try_tile)) is_tried_[tile] = false;
    return found.value();
  }

  void run_board(Tick tick) {
    for (const std::uint32_t bot : on_board_) board_.prefetch_turn(bot);
    for (const std::uint32_t bot : on_board_) {
      if (!board_.take_turn(bot, tick, work_)) continue;
      walks_[bot].luck = ledger_.arrive(bot, tick);
      board_.take_order(bot, ledger_.trip(bot), walks_[bot].luck);
    }
  }

  void hand_back(Tick tick) {
    leaving_.clear();
    std::erase_if(on_board_, [&](std::uint32_t bot) {
      const Trip& trip = ledger_.trip(bot);
      const Tile tile = board_.tile_of(bot);
      if (trip.site == no_site) return true;
      if (gap_to_zone(land_.map.spot(tile)) <= hand_back_margin) return false;
      prefetch(land_.sites[trip.site].distances[tile]);
      prefetch(land_.sites[trip.site].leaps[tile]);
      prefetch(land_.sites[trip.site].distances[trip.from]);
      leaving_.push_back(bot);
      return true;
    });
    for (const std::uint32_t bot : leaving_) {
      board_.remove(bot);
      walk_unseen(bot, board_.tile_of(bot), tick);
    }
  }

  void run_events(Tick tick) {
    auto& today = calendar_[tick % calendar_ticks];
    for (const std::uint32_t bot : today[look_on_route])
      land_.routes.prefetch_spot(walks_[bot].first_leg, walks_[bot].steps_ahead(tick));
    catch_up(today[look_on_own_way], tick);
    for (const std::uint32_t bot : today[arrival]) {
      walks_[bot].luck = ledger_.arrive(bot, tick);
      if (const Trip& trip = ledger_.trip(bot); trip.site != no_site)
        prefetch(land_.sites[trip.site].distances[trip.from]);
    }

    for (const std::uint32_t bot : today[look_on_route])
      look_at(bot, land_.routes.spot_after(walks_[bot].first_leg, walks_[bot].steps_ahead(tick)), tick);
    for (const std::uint32_t bot : today[look_on_own_way])
      look_at(bot, walks_[bot].leap.from(walks_[bot].spot, walks_[bot].steps_ahead(tick)), tick);
    for (const std::uint32_t bot : today[arrival]) {
      if (ledger_.trip(bot).site != no_site) leave_site(bot, tick);
    }
    for (std::vector<std::uint32_t>& bots : today) {
      work_.events += bots.size();
      bots.clear();
    }
  }

  void run_until(Tick last) override {
    for (Tick tick = now_ + 1; tick <= last && !ledger_.all_have_left(); ++tick) {
      watchers_.move_to(tick * land_.step_s);
      run_board(tick);
      if (tick % hand_back_ticks == 0) hand_back(tick);
      run_events(tick);
    }
  }

  [[nodiscard]] Whereabouts whereabouts(std::uint32_t bot) const override {
    const Walk& walk = walks_[bot];
    if (walk.due == never) return {board_.tile_of(bot), true, board_.is_blocked(bot)};
    return {land_.map.at(spot_of(walk, now_))};
  }

  const Delays& delays_;
  Viewers watchers_;
  float watcher_pace_;
  float zone_;
  Board board_;
  /// In the order of their turns.
  std::vector<std::uint32_t> on_board_;
  std::vector<Walk> walks_;
  /// The bots of each coming tick, by Event. None is ever moved or withdrawn, so this needs no EventQueue.
  std::array<std::array<std::vector<std::uint32_t>, 3>, calendar_ticks> calendar_;

  std::vector<std::uint32_t> leaving_;
  std::vector<std::uint32_t> behind_;
  std::vector<bool> is_tried_;
};

}  // namespace

std::unique_ptr<Simulation> start_hand_over(const Land& land, const Delays& delays, Seed seed) {
  assert(land.has_viewers());
  return std::make_unique<HandOver>(land, delays, seed);
}

}  // namespace lodbench::bots
