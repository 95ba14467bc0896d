#include "scenarios/crowd/proxy/journeys.hpp"

#include <cassert>
#include <numbers>

#include "core/support/prefetch.hpp"
#include "core/support/random.hpp"

namespace lodbench::crowd {
namespace {

using lod::Float2;
using lod::Float3;

constexpr std::uint32_t seat_purpose = 0x73656174;
/// An agent joins a queue from this share of its length behind the tail, or it would chase one that shrinks.
constexpr float tail_slack = 0.1F;
/// A queue spreads round its neck once it is this many radii deep.
constexpr float spreading_radii = 8;
/// A walker that is this many legs off its line gets a new one.
constexpr float astray_legs = 3;
/// A leg that no viewer can come to see is this many places long.
constexpr float far_leg_places = 3;

}  // namespace

Journeys::Journeys(const Scene& scene, Population& population, Seed seed)
    : scene_(scene),
      atlas_(*scene.atlas),
      population_(population),
      seed_(seed),
      leg_m_(atlas_.places.side_m()),
      journeys_(population.size()),
      census_(atlas_, population.size()),
      queues_(atlas_),
      waiting_(scene.layout.level ? scene.layout.level->mesh.door_count() : 0) {}

bool Journeys::find_way(Float3 from, Float3 goal, float radius) {
  if (atlas_.signposts) {
    const LevelMap& level = *scene_.layout.level;
    if (atlas_.signposts->find_way(level.place_of(from), level.place_of(goal), lookup_, way_) &&
        (way_.doors_passed & doors_closed_) == 0)
      return true;
  }
  return population_.terrain().find_way(from, goal, radius, population_.doors(), way_);
}

void Journeys::list_crossings(Journey& journey) {
  crossings_.clear();
  const std::span<const Itinerary::Stop> stops = journey.line.stops();
  for (std::size_t i = 1; scene_.proxy.has_queues && i < stops.size(); ++i)
    atlas_.necks.add_crossings(stops[i - 1].point, stops[i].point, stops[i - 1].at_m, edges_, crossings_);
  journey.crossings.clear();
  journey.crossings.reserve(crossings_.size() + 1);
  const std::uint32_t goal = atlas_.necks.at_goal(journey.goal);
  if (goal != navigation::none && journey.closed_door == navigation::none && scene_.proxy.has_queues)
    journey.crossings.push_back({journey.end_m(), goal});
  std::ranges::reverse(crossings_);
  for (Crossing& crossing : crossings_) {
    if (crossing.at_m >= journey.end_m()) continue;
    // A line that only touches a neck does not pass it.
    if (!journey.crossings.empty() && journey.crossings.back().neck == crossing.neck) {
      journey.crossings.pop_back();
    } else {
      crossing.turn = atlas_.necks.turn_of(crossing, journey.line);
      journey.crossings.push_back(crossing);
    }
  }
}

bool Journeys::set_out(std::uint32_t member, Float3 from, double now_s) {
  Journey& journey = journeys_[member];
  const Kind& kind = scene_.layout.kind_of(member);
  if (journey.goal != population_.goal_of(member)) journey.ticket.reset();
  journey.goal = population_.goal_of(member);
  const bool has_way = find_way(from, journey.goal, kind.settings.radius);
  journey.line.follow(way_.points);
  journey.leg = {.from_s = now_s, .to_s = now_s};
  journey.free_speed = population_.free_speed_of(member);
  journey.closed_door = way_.closed_door;
  journey.doors_passed = way_.doors_passed;
  journey.doors_closed = doors_closed_;
  // Those who wait at a closed door fill a half disc.
  journey.stops_short_m = way_.closed_door == navigation::none
                              ? kind.arrival_distance
                              : std::sqrt(2 * static_cast<float>(++waiting_[way_.closed_door]) /
                                          (std::numbers::pi_v<float> * atlas_.laws.queue_density));
  list_crossings(journey);
  if (!journey.ticket) return has_way;

  const auto same = std::ranges::find_if(
      journey.crossings, [&](const Crossing& one) { return one.is_same_entrance(journey.ticket->crossing); });
  if (same == journey.crossings.end()) {
    journey.ticket.reset();
  } else {
    journey.ticket->crossing = *same;
    journey.crossings.erase(same, journey.crossings.end());
  }
  return has_way;
}

void Journeys::settle(std::uint32_t member, Float3 at, double now_s) {
  Journey& journey = journeys_[member];
  journey = {.leg = {.from_s = now_s, .to_s = HUGE_VAL}, .goal = population_.goal_of(member)};
  journey.line.follow({&at, 1});
  census_.put(member, atlas_.places.at(at), {});
}

void Journeys::pause(std::uint32_t member, double now_s, double until_s) {
  Leg& leg = journeys_[member].leg;
  leg = {leg.at_m(now_s), leg.at_m(now_s), now_s, until_s};
}

float Journeys::next_leg_m(const Journey& journey, std::span<const lod::Viewer> viewers) const {
  const float far_leg_m = far_leg_places * leg_m_;
  const Float3 here = journey.line.point_at(journey.leg.to_m);
  const auto may_see = [&](const lod::Viewer& viewer) {
    // A crowd may hold the ghost to half its speed, while the viewer comes straight towards it.
    const float reach_m = viewer.range() + far_leg_m * (1 + 2 * length(viewer.velocity) / journey.free_speed);
    return dot(here - viewer.position, here - viewer.position) < reach_m * reach_m;
  };
  return std::ranges::any_of(viewers, may_see) ? leg_m_ : far_leg_m;
}

float Journeys::look_for_queue(Journey& journey, float leg_m) {
  const float here_m = journey.leg.to_m;
  float tail_at_m = HUGE_VALF;
  float longest_gap_s = 0;
  for (std::size_t i = journey.crossings.size(); i-- > 0;) {
    const Crossing crossing = journey.crossings[i];
    const float ahead_m = crossing.at_m - here_m;
    if (ahead_m > leg_m + (1 + tail_slack) * queues_.longest_m()) break;
    // A queue reaches back through wider necks, and those then hold up nobody who is in it.
    if (queues_.gap_s(crossing) <= longest_gap_s) continue;
    longest_gap_s = queues_.gap_s(crossing);
    const float tail_m = queues_.tail_m(crossing, journey.leg.to_s);
    if (crossing.at_m - (1 + tail_slack) * tail_m <= here_m) {
      journey.ticket = queues_.join(crossing, journey.leg.to_s);
      journey.crossings.resize(i);
      return HUGE_VALF;
    }
    tail_at_m = std::min(tail_at_m, crossing.at_m - tail_m);
  }
  return tail_at_m;
}

/// People do not queue along the line on which they came, but walk round to where the queue is shortest.
void Journeys::spread_round_neck(std::uint32_t member) {
  Journey& journey = journeys_[member];
  Crossing& crossing = journey.ticket->crossing;
  const float here_m = journey.leg.to_m;
  const float depth_m = crossing.at_m - here_m;
  const bool has_time = (journey.ticket->due_s - journey.leg.to_s) * journey.free_speed > 2.5 * depth_m;
  const float radius = atlas_.typical.settings.radius;
  if (!has_time || depth_m < spreading_radii * radius) return;

  const Neck& neck = atlas_.necks[crossing.neck];
  const Float3 here = journey.line.point_at(here_m);
  const Float2 from_neck = (here - neck.middle()).xy();
  const Float2 outwards =
      neck.is_goal() ? (1 / std::max(length(from_neck), 1e-6F)) * from_neck : neck.outwards(crossing.is_from_left);
  // Directions that are spread nearly evenly over half a circle, from the tangent of half their angle.
  const auto draw =
      static_cast<float>(2 * to_unit_interval(random_bits(seed_, member, seat_purpose, crossing.neck)) - 1);
  const float tangent = draw * (0.77F + 0.21F * draw * draw);
  const Float2 direction =
      (1 / (1 + tangent * tangent)) * ((1 - tangent * tangent) * outwards + 2 * tangent * left_of(outwards));
  const Terrain& terrain = population_.terrain();
  // It keeps a body's width from the wall that the neck is in.
  const Float3 front = neck.is_goal()
                           ? terrain.walk_towards(neck.middle(), neck.middle().xy() + neck.room_m * direction)
                           : terrain.walk_towards(neck.middle(), neck.middle().xy() + radius * outwards);
  const Float3 seat = terrain.walk_towards(front, front.xy() + depth_m * direction);
  if (length((seat - front).xy()) < 0.99F * depth_m || !terrain.can_walk(here, seat.xy())) return;
  const float later_m = journey.line.divert(here_m, seat, front, crossing.at_m);
  // Rounding must not put a neck past the journey's end, where it would never be reached.
  const auto put_off = [&](Crossing& one) {
    one.at_m = atlas_.necks[one.neck].is_goal() ? journey.end_m() : std::min(one.at_m + later_m, journey.end_m());
  };
  put_off(crossing);
  std::ranges::for_each(journey.crossings, put_off);
}

std::optional<float> Journeys::deal_with_necks(std::uint32_t member, float leg_m) {
  Journey& journey = journeys_[member];
  const double now_s = journey.leg.to_s;
  while (!journey.is_queuing()) {
    if (journey.ticket && !journey.ticket->is_used) {
      const double turn_s = queues_.pass_in_turn(*journey.ticket, now_s);
      if (turn_s > now_s) {
        pause(member, now_s, turn_s);
        return {};
      }
    }
    const std::size_t crossings = journey.crossings.size();
    const float tail_at_m = look_for_queue(journey, leg_m);
    if (journey.crossings.size() == crossings) return tail_at_m;
    spread_round_neck(member);
  }
  return journey.ticket->crossing.at_m;
}

void Journeys::prefetch_legs(std::span<const std::uint32_t> members) const {
  for (const std::uint32_t member : members) {
    const Journey& journey = journeys_[member];
    prefetch(journey.leg);
    prefetch(journey.line);
    prefetch(journey.ticket);
    census_.prefetch_entry(member);
  }
  for (const std::uint32_t member : members) {
    const Journey& journey = journeys_[member];
    if (!journey.crossings.empty()) prefetch(journey.crossings.back());
    journey.line.prefetch_piece();
  }
}

void Journeys::begin_leg(std::uint32_t member, std::span<const lod::Viewer> viewers) {
  Journey& journey = journeys_[member];
  assert(journey.free_speed > 0 && !journey.leg.arrives);
  const float from_m = journey.leg.to_m;
  const double from_s = journey.leg.to_s;
  const float leg_m = next_leg_m(journey, viewers);
  const std::optional<float> limit_m = deal_with_necks(member, leg_m);
  if (!limit_m) return;
  float to_m = std::min(from_m + leg_m, *limit_m);
  const bool is_queuing = journey.is_queuing();
  // One who queues for its goal has yet to take its turn there.
  const bool is_last = to_m >= journey.end_m() && !is_queuing && journey.crossings.empty();
  to_m = std::max(std::min(to_m, journey.end_m()), from_m);

  const float turns_before = journey.line.turns_until(from_m);
  const float middle_m = (from_m + to_m) / 2;
  census_.put(member, atlas_.places.at(journey.line.point_at(middle_m)), journey.line.heading_at(middle_m));
  const float delay_s_per_m = scene_.proxy.has_crowding && !is_queuing ? census_.delay_s_per_m(member) : 0;
  double to_s = from_s + (to_m - from_m) * (1 / journey.free_speed + delay_s_per_m) +
                atlas_.laws.corner_s * (journey.line.turns_until(to_m) - turns_before);
  if (is_queuing) to_s = std::max(to_s, queues_.time_s(*journey.ticket, journey.ticket->crossing.at_m - to_m));
  const bool arrives = is_last && journey.closed_door == navigation::none;
  if (to_m > from_m && to_m >= journey.end_m() && !is_queuing && journey.closed_door == navigation::none)
    to_s += approach_loss_s(journey.free_speed, journey.stops_short_m);
  if (is_last && !arrives && to_m == from_m) to_s = HUGE_VAL;
  assert(to_m >= from_m && to_s >= from_s);
  assert((to_m > from_m || to_s > from_s || arrives) && "every leg gets somewhere");
  journey.leg = {from_m, to_m, from_s, to_s, arrives};
}

void Journeys::follow(std::uint32_t member, Float3 position, double now_s) {
  Journey& journey = journeys_[member];
  const float last_m = journey.leg.at_m(now_s);
  const float stride_m = journey.free_speed * static_cast<float>(now_s - journey.leg.from_s);
  const float here_m = journey.line.nearest_to(position, last_m, last_m + 2 * stride_m);
  journey.leg = {here_m, here_m, now_s, now_s};
  const bool is_astray =
      !journey.is_queuing() && length(journey.line.point_at(here_m) - position) > astray_legs * leg_m_;
  if (is_astray || journey.goal != population_.goal_of(member)) set_out(member, position, now_s);
  census_.put(member, atlas_.places.at(position), journey.line.heading_at(journey.leg.to_m));
  for (std::size_t crossings = SIZE_MAX; !journey.is_queuing() && crossings != journey.crossings.size();) {
    if (journey.ticket && !journey.ticket->is_used) queues_.pass_at_once(*journey.ticket, now_s);
    crossings = journey.crossings.size();
    look_for_queue(journey, leg_m_);
  }
}

float Journeys::speed_in_queue(const Journey& journey, Float3 position, double now_s) const {
  constexpr float lookahead_s = 1;
  const Neck& neck = atlas_.necks[journey.ticket->crossing.neck];
  const float depth_m =
      std::max(journey.ticket->crossing.at_m - journey.leg.to_m, length((neck.middle() - position).xy()));
  return std::max(depth_m - queues_.depth_m(*journey.ticket, now_s + lookahead_s), 0.0F) / lookahead_s;
}

lod::AgentState Journeys::state(std::uint32_t member, double now_s) const {
  const Journey& journey = journeys_[member];
  const Leg& leg = journey.leg;
  const float at_m = leg.at_m(now_s);
  const float speed = leg.to_m > leg.from_m ? (leg.to_m - leg.from_m) / static_cast<float>(leg.to_s - leg.from_s) : 0;
  return {journey.line.point_at(at_m), lod::on_ground(speed * journey.line.heading_at(at_m))};
}

Float2 Journeys::towards_neck(std::uint32_t member, Float3 position) const {
  const std::optional<Ticket>& ticket = journeys_[member].ticket;
  if (!ticket || ticket->is_used) return {};
  const Float2 way = (atlas_.necks[ticket->crossing.neck].middle() - position).xy();
  return (1 / std::max(length(way), 1e-6F)) * way;
}

std::uint32_t Journeys::place_ahead(std::uint32_t member) const {
  return atlas_.places.at(journeys_[member].line.point_at(journeys_[member].leg.to_m + leg_m_ / 2));
}

std::optional<Float3> Journeys::point_ahead(std::uint32_t member, float ahead_m) const {
  const Journey& journey = journeys_[member];
  const float at_m = journey.leg.to_m + ahead_m;
  if (at_m >= journey.end_m() || journey.closed_door != navigation::none || journey.is_queuing()) return {};
  return journey.line.point_at(at_m);
}

void Journeys::note_doors_moved() {
  doors_closed_ = 0;
  for (std::uint32_t door = 0; door < waiting_.size(); ++door) {
    if (population_.doors().is_closed(door)) doors_closed_ |= door_bit(door);
    waiting_[door] = 0;
  }
}

bool Journeys::is_changed_by_doors(std::uint32_t member) const {
  const Journey& journey = journeys_[member];
  // Past 64 doors, one may open while another with the same bit stays closed.
  const std::uint64_t opened = journey.doors_closed & (waiting_.size() > 64 ? ~std::uint64_t{0} : ~doors_closed_);
  return (journey.doors_passed & doors_closed_) != 0 || opened != 0 || journey.closed_door != navigation::none;
}

}  // namespace lodbench::crowd
