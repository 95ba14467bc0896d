// Only the agents in watched places are walkers of the full model. The others are ghosts, which have a journey and no
// body. This file hands them over, in both directions; proxy/ has the parts.
#include <cassert>
#include <utility>

#include "core/support/event_queue.hpp"
#include "scenarios/crowd/proxy/journeys.hpp"
#include "scenarios/crowd/proxy/room.hpp"
#include "scenarios/crowd/proxy/watch.hpp"

namespace lodbench::crowd {
namespace {

/// A walker's journey is brought up to date this often. A ghost that finds no room tries again as often.
constexpr double review_every_s = 0.5;
/// A new walker stays one for at least this long.
constexpr double least_stay_s = 2;
/// Walkers are put this share of a queue's spacing apart. Points drawn one by one do not pack as well as a crowd does.
constexpr float entry_spacing_share = 0.8F;
/// Most walkers are soon ghosts again, and a search for all of the way would cost more than their walk. So on a level a
/// new one heads for a point this many places along its way, and for its goal only once it is that near to the point.
constexpr float stage_places = 10;
constexpr float stage_end_places = 4;

class Proxy final : public Mover {
 public:
  Proxy(const Scene& scene, Population& population, Seed seed)
      : Mover(scene, population),
        places_(scene.atlas->places),
        journeys_(scene, population, seed),
        watch_(scene, places_, population.terrain()),
        room_(scene, population, entry_spacing_share / std::sqrt(scene.atlas->laws.queue_density)),
        events_(population.size()),
        review_frames_(static_cast<Tick>(scene.first_frame_from(review_every_s))),
        agents_(population.size()) {}

  lod::StepWork advance(const Frame& frame) override {
    viewers_ = frame.viewers;
    listed_.clear();
    for (const std::uint32_t place : watch_.update(frame)) journeys_.census().list(place, listed_);
    for (const std::uint32_t member : listed_) {
      if (agents_[member].form == Form::ghost) try_to_embody(member);
    }
    for (const std::uint32_t member : newcomers_) start(member);
    newcomers_.clear();

    for (const std::uint32_t member : walking_) walkers_.steer(member, frame.frames_done);
    lod::StepWork work;
    if (!walking_.empty()) work = walkers_.step(static_cast<float>(scene_.step_s), true, frame.parallel_for);
    now_ = static_cast<Tick>(frame.frames_done + 1);
    if (!walking_.empty()) population_.note_arrivals(now_);
    events_.run_until(
        now_, [this](std::uint32_t member) { agents_[member].form == Form::ghost ? travel(member) : review(member); },
        [this](std::span<const std::uint32_t> members) { journeys_.prefetch_legs(members); });
    return work;
  }

  void on_added(std::uint32_t member) override { newcomers_.push_back(member); }
  void on_removed(std::uint32_t member) override {
    if (walks(member)) unlist(member);
    agents_[member].form = Form::absent;
    journeys_.census().remove(member);
    events_.schedule(member, never);
  }
  void on_doors_moved() override {
    journeys_.note_doors_moved();
    for (std::uint32_t member = 0; member < agents_.size(); ++member) {
      const Form form = agents_[member].form;
      if (form == Form::walker) end_stage(member);
      if ((form != Form::ghost && form != Form::walker) || is_at_rest(member) || !journeys_.is_changed_by_doors(member))
        continue;
      journeys_.set_out(member, state(member).position, now_s());
      events_.hasten(member, now_ + 1);
    }
  }

  [[nodiscard]] lod::AgentState state(std::uint32_t member) const override {
    if (walks(member)) return Mover::state(member);
    return agents_[member].form == Form::ghost ? journeys_.state(member, now_s()) : population_.start_of(member);
  }
  [[nodiscard]] float level(std::uint32_t member) const override { return agents_[member].form == Form::ghost ? 0 : 1; }
  [[nodiscard]] ProxyWork proxy_work() const override { return {work_.legs, work_.handovers, watch_.sight_tests()}; }

 private:
  /// A `resident` is a walker for good, as it has no way that a ghost could follow.
  enum class Form : std::uint8_t { absent, ghost, walker, resident };
  struct Agent {
    Form form = Form::absent;
    /// For a walker: its place in `walking_`, and the frame from which it may become a ghost.
    std::uint32_t index = 0;
    Tick stays_until = 0;
    /// What a walker heads for instead of its goal.
    std::optional<lod::Float3> stage;
  };

  [[nodiscard]] double now_s() const { return now_ * scene_.step_s; }
  [[nodiscard]] bool walks(std::uint32_t member) const { return agents_[member].form >= Form::walker; }
  /// Whether it has arrived, and gets no other goal.
  [[nodiscard]] bool is_at_rest(std::uint32_t member) const {
    const Kind& kind = scene_.layout.kind_of(member);
    return population_.arrival_frame(member) != Population::never &&
           (kind.leaves_on_arrival || kind.wander_distance == 0);
  }

  void start(std::uint32_t member) {
    const lod::AgentState start = population_.start_of(member);
    if (!scene_.layout.can_travel_unseen(scene_.layout.members[member]) ||
        !journeys_.set_out(member, start.position, now_s())) {
      embody(member, start, Form::resident);
    } else if (watch_.is_watched(places_.at(start.position))) {
      embody(member, start, Form::walker);
    } else {
      agents_[member].form = Form::ghost;
      events_.schedule(member, now_ + 1);
    }
  }

  void embody(std::uint32_t member, const lod::AgentState& state, Form form, std::optional<lod::Float3> stage = {}) {
    assert(!walks(member) && !walkers_.contains(member));
    population_.embody(member, state, stage);
    agents_[member] = {form, static_cast<std::uint32_t>(walking_.size()),
                       now_ + static_cast<Tick>(scene_.frames_in(least_stay_s)), stage};
    walking_.push_back(member);
    events_.schedule(member, now_ + 1);
  }

  void unlist(std::uint32_t member) {
    assert(walking_[agents_[member].index] == member);
    agents_[walking_.back()].index = agents_[member].index;
    walking_[agents_[member].index] = walking_.back();
    walking_.pop_back();
  }

  /// Whether a walker might slow down for this point, or arrive at it, before its next review.
  [[nodiscard]] bool is_near_stage(std::uint32_t member, lod::Float3 position, lod::Float3 stage) const {
    const Kind& kind = scene_.layout.kind_of(member);
    const auto time_s = static_cast<float>(goal_approach_s + review_frames_ * scene_.step_s);
    return length((stage - position).xy()) <
           stage_end_places * places_.side_m() + kind.arrival_distance + kind.settings.max_speed * time_s;
  }

  [[nodiscard]] std::optional<lod::Float3> stage_of(std::uint32_t member, lod::Float3 position) const {
    if (!scene_.layout.level) return {};
    const std::optional<lod::Float3> stage = journeys_.point_ahead(member, stage_places * places_.side_m());
    return stage && !is_near_stage(member, position, *stage) ? stage : std::nullopt;
  }

  void end_stage(std::uint32_t member) {
    if (std::exchange(agents_[member].stage, std::nullopt)) walkers_.set_goal(member, population_.goal_of(member));
  }

  /// A ghost that finds no room waits where it is.
  void try_to_embody(std::uint32_t member) {
    const lod::AgentState ghost = journeys_.state(member, now_s());
    const std::optional<lod::Float3> place =
        room_.find(member, ghost.position, journeys_.towards_neck(member, ghost.position), places_.side_m(), viewers_);
    journeys_.pause(member, now_s(), place ? now_s() : (now_ + review_frames_) * scene_.step_s);
    if (place) {
      ++work_.handovers;
      embody(member, {*place, ghost.velocity}, Form::walker, stage_of(member, *place));
    } else {
      events_.schedule(member, now_ + review_frames_);
    }
  }

  /// Returns whether the ghost walks on.
  bool arrive(std::uint32_t member) {
    const double time_s = journeys_.leg_end_s(member);
    const lod::Float3 position = journeys_.state(member, time_s).position;
    population_.note_arrival(member, now_);
    if (is_at_rest(member)) {
      journeys_.settle(member, position, time_s);
      return false;
    }
    // A wanderer who cannot get to its next goal goes straight for it, and it takes a body to be stopped by the walls.
    if (!journeys_.set_out(member, position, now_s())) embody(member, {position}, Form::resident);
    events_.schedule(member, now_ + 1);
    return false;
  }

  /// A ghost's leg has ended, in this frame.
  void travel(std::uint32_t member) {
    while (journeys_.leg_end_s(member) <= now_s()) {
      if (journeys_.is_on_last_leg(member)) {
        arrive(member);
        return;
      }
      journeys_.begin_leg(member, viewers_);
      ++work_.legs;
    }
    const double frames = std::ceil(journeys_.leg_end_s(member) / scene_.step_s);
    if (frames < never) events_.schedule(member, std::max(static_cast<Tick>(frames), now_ + 1));
    const std::uint32_t place = journeys_.census().place_of(member);
    if (place != Census::none && watch_.is_watched(place)) try_to_embody(member);
  }

  void review(std::uint32_t member) {
    const lod::Float3 position = Mover::state(member).position;
    const bool is_resident = agents_[member].form == Form::resident;
    events_.schedule(member, now_ + review_frames_);
    if (const auto& stage = agents_[member].stage; stage && is_near_stage(member, position, *stage)) end_stage(member);
    if (is_resident || is_at_rest(member)) {
      journeys_.settle(member, position, now_s());
    } else {
      const float allowed = journeys_.keep_up_with(member, position, now_s(),
                                                   [this](std::uint32_t place) { return watch_.is_watched(place); });
      const float preferred = population_.pace_of(member) * scene_.layout.kind_of(member).settings.preferred_speed;
      walkers_.crowd().set_preferred_speed(walkers_.id_of(member), std::min(allowed, preferred));
    }
    if (is_resident || now_ < agents_[member].stays_until || watch_.is_watched(journeys_.census().place_of(member)) ||
        watch_.is_watched(journeys_.place_ahead(member)))
      return;
    if (!is_at_rest(member) && !journeys_.set_out(member, position, now_s())) return;
    walkers_.remove(member);
    unlist(member);
    agents_[member].form = Form::ghost;
    events_.schedule(member, now_ + 1);
  }

  const Places& places_;
  Journeys journeys_;
  Watch watch_;
  RoomFinder room_;
  /// For a ghost the end of its leg, and for a walker its next review.
  EventQueue events_;
  Tick review_frames_;
  /// The frames that are done.
  Tick now_ = 0;
  std::span<const lod::Viewer> viewers_;
  std::vector<Agent> agents_;
  /// Walkers and residents.
  std::vector<std::uint32_t> walking_;
  /// Those who start in the next frame.
  std::vector<std::uint32_t> newcomers_;
  std::vector<std::uint32_t> listed_;
  ProxyWork work_;
};

}  // namespace

std::unique_ptr<Mover> move_by_proxy(const Scene& scene, Population& population, Seed seed) {
  return std::make_unique<Proxy>(scene, population, seed);
}

}  // namespace lodbench::crowd
