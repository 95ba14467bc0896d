// The proxy's model of walking. An agent goes along its way in legs of about a place's length, or of a few far
// from the viewers, and each leg is one event. The others in that place set its speed, and at a neck it waits for its
// turn.
//
// Agents of the full model are followed along their ways too, so that they count in the places and in the queues.
#pragma once

#include "scenarios/crowd/population.hpp"
#include "scenarios/crowd/proxy/census.hpp"
#include "scenarios/crowd/proxy/itinerary.hpp"
#include "scenarios/crowd/proxy/queues.hpp"

namespace lodbench::crowd {

/// Times are from the start of the run. All functions but `set_out` need a member that has set out.
class Journeys {
 public:
  /// The scene must have its atlas. Both must outlive this.
  Journeys(const Scene& scene, Population& population, Seed seed);

  /// Finds the member's way from here to its goal, on which it then stands. It keeps its place in a queue that it is
  /// in. Returns false if there is no way.
  bool set_out(std::uint32_t member, lod::Float3 from, double now_s);
  /// Has the member stand here for good.
  void settle(std::uint32_t member, lod::Float3 at, double now_s);
  /// Has it stand where it is now, until the later time.
  void pause(std::uint32_t member, double now_s, double until_s);
  /// Starts the member's next leg, from where and when its last one ends, and moves it to that leg's place.
  void begin_leg(std::uint32_t member, std::span<const lod::Viewer> viewers);
  /// For members whose legs are about to end, so that their reads from memory overlap.
  void prefetch_legs(std::span<const std::uint32_t> members) const;
  /// For one that the full model moves. Returns the speed that it may walk at, so as not to jump a queue whose neck is
  /// in an unwatched place.
  template <typename IsWatched>
  float keep_up_with(std::uint32_t member, lod::Float3 position, double now_s, const IsWatched& is_watched) {
    follow(member, position, now_s);
    const Journey& journey = journeys_[member];
    const bool is_held =
        journey.is_queuing() && !is_watched(atlas_.places.at(atlas_.necks[journey.ticket->crossing.neck].middle()));
    return is_held ? speed_in_queue(journey, position, now_s) : HUGE_VALF;
  }

  /// Infinite for one that stands for good, or in front of a closed door.
  [[nodiscard]] double leg_end_s(std::uint32_t member) const { return journeys_[member].leg.to_s; }
  /// Whether its leg ends with its arrival.
  [[nodiscard]] bool is_on_last_leg(std::uint32_t member) const { return journeys_[member].leg.arrives; }
  [[nodiscard]] lod::AgentState state(std::uint32_t member, double now_s) const;
  /// Of length 1 towards the neck that it queues for, or 0.
  [[nodiscard]] lod::Float2 towards_neck(std::uint32_t member, lod::Float3 position) const;
  /// Where a leg that began now would have the member listed.
  [[nodiscard]] std::uint32_t place_ahead(std::uint32_t member) const;
  /// The point of its way that is this far ahead, if the way goes on from there to its goal.
  [[nodiscard]] std::optional<lod::Float3> point_ahead(std::uint32_t member, float ahead_m) const;
  /// Whether the doors, as they now stand, may give the member another way.
  [[nodiscard]] bool is_changed_by_doors(std::uint32_t member) const;
  void note_doors_moved();
  [[nodiscard]] Census& census() { return census_; }

 private:
  struct Leg {
    float from_m = 0;
    float to_m = 0;
    double from_s = 0;
    double to_s = 0;
    bool arrives = false;

    [[nodiscard]] float at_m(double time_s) const {
      return time_s >= to_s
                 ? to_m
                 : from_m + (to_m - from_m) * static_cast<float>(std::max(time_s - from_s, 0.0) / (to_s - from_s));
    }
  };
  struct Journey {
    Leg leg;
    float free_speed = 0;
    /// Where it arrives, or stops for a closed door, counted back from the end of its line.
    float stops_short_m = 0;
    std::uint32_t closed_door = navigation::none;
    /// Those still ahead of it, the next one last.
    std::vector<Crossing> crossings;
    Itinerary line;
    /// The last that it took.
    std::optional<Ticket> ticket;
    lod::Float3 goal;
    /// The doors on its way, and those that were closed when it set out, as bits by their numbers' remainders.
    std::uint64_t doors_passed = 0;
    std::uint64_t doors_closed = 0;

    [[nodiscard]] bool is_queuing() const { return ticket && ticket->crossing.at_m > leg.to_m; }
    [[nodiscard]] float end_m() const { return std::max(line.length_m() - stops_short_m, 0.0F); }
  };

  /// Replaces `way_`, as `Terrain::find_way` does.
  bool find_way(lod::Float3 from, lod::Float3 goal, float radius);
  void list_crossings(Journey& journey);
  [[nodiscard]] float next_leg_m(const Journey& journey, std::span<const lod::Viewer> viewers) const;
  /// Joins a queue whose tail the journey has reached. Else returns how far along the next tail is, if that is within
  /// `leg_m`.
  float look_for_queue(Journey& journey, float leg_m);
  /// Passes the necks at the end of the last leg, and joins the next queue. Returns where the next leg must end, or
  /// nothing if the member has to wait at a neck.
  std::optional<float> deal_with_necks(std::uint32_t member, float leg_m);
  void spread_round_neck(std::uint32_t member);
  void follow(std::uint32_t member, lod::Float3 position, double now_s);
  [[nodiscard]] float speed_in_queue(const Journey& journey, lod::Float3 position, double now_s) const;

  const Scene& scene_;
  const Atlas& atlas_;
  Population& population_;
  Seed seed_;
  float leg_m_;
  std::vector<Journey> journeys_;
  Census census_;
  Queues queues_;
  std::uint64_t doors_closed_ = 0;
  /// By door: the ways that have ended at it since the doors last moved.
  std::vector<std::uint32_t> waiting_;
  Way way_;
  Signposts::Scratch lookup_;
  std::vector<const lod::ObstacleMap::Edge*> edges_;
  std::vector<Crossing> crossings_;
};

}  // namespace lodbench::crowd
