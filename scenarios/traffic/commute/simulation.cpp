#include "scenarios/traffic/commute/simulation.hpp"

#include "core/support/hash.hpp"
#include "core/support/portable_math.hpp"
#include "scenarios/traffic/commute/pictures.hpp"
#include "scenarios/traffic/commute/spectators.hpp"

namespace lodbench::traffic::town {
namespace {

/// What every method reports from its journal, and its clock.
class TownSimulation : public Simulation {
 public:
  TownSimulation(const TownSetup& setup, Seed seed)
      : setup_(setup),
        journal_(*setup.town, make_timetable(*setup.town, setup.scale, setup.end_s, seed), setup.warmup_s) {}

  [[nodiscard]] bool finished() const override { return now_ % ticks_a_second == 0 && journal_.all_arrived(); }
  [[nodiscard]] Record metrics() const override {
    Record metrics = journal_.metrics(setup_.end_s, setup_.watched);
    metrics.append("car_steps", work_.car_steps);
    metrics.append("events", work_.events);
    return metrics;
  }
  [[nodiscard]] Scenery scenery() const override { return scenery_of(setup_.town->network); }
  [[nodiscard]] std::vector<Figure> figures() const override {
    return {map_of_entries(setup_.town->network, journal_)};
  }
  [[nodiscard]] RecordTable records(std::string_view table) const override {
    return table == "roads" ? journal_.roads() : journal_.journeys(setup_.end_s);
  }

 protected:
  [[nodiscard]] bool is_measuring() const { return now_ > setup_.warmup_s * ticks_a_second; }

  const TownSetup& setup_;
  Journal journal_;
  Tick now_ = 0;
  Work work_;
};

class QueuesSimulation final : public TownSimulation {
 public:
  QueuesSimulation(const TownSetup& setup, Seed seed)
      : TownSimulation(setup, seed), queues_(*setup.town, journal_, seed) {}

  void advance_to(double time_s, const ParallelFor& /*parallel_for*/) override {
    const Tick target = ticks_nearest(time_s);
    while (now_ < target && !finished()) {
      const Tick second = now_ - now_ % ticks_a_second;
      const std::uint64_t events = now_ == second ? queues_.run_second() : 0;
      now_ = std::min(target, second + ticks_a_second);
      if (is_measuring()) work_.events += events;
    }
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    for (const Line& line : queues_.lines()) {
      for (const Rider* rider = line.queue.first(); rider != nullptr; rider = rider->behind)
        hash.add(rider->choice->lane, rider->journey, rider->ready.time_s, rider->ready.speed);
    }
    return hash.add(journal_.hash()).value();
  }

  [[nodiscard]] Record frame() const override {
    return picture_of(*setup_.town, journal_, queues_, static_cast<double>(now_) / ticks_a_second);
  }

 private:
  Queues queues_;
};

class CommuteSimulation final : public TownSimulation {
 public:
  CommuteSimulation(const TownSetup& setup, Commute::Settings settings, Seed seed)
      : TownSimulation(setup, seed), settings_(settings), commute_(*setup.town, journal_, settings, seed) {
    if (!setup.viewing) return;
    spectators_.emplace(setup.town->network, *setup.viewing, seed);
    spectators_->next_frame(0);
  }

  void advance_to(double time_s, const ParallelFor& /*parallel_for*/) override {
    const Tick target = ticks_nearest(time_s);
    while (now_ < target && !finished()) {
      const Tick second = now_ - now_ % ticks_a_second;
      if (now_ == second)
        commute_.begin_second(spectators_ ? spectators_->driven_until_s() : std::span<const std::uint32_t>());
      const Tick frame_ticks = spectators_ ? setup_.viewing->frame_ticks : ticks_a_second;
      const Tick frame = now_ - now_ % frame_ticks + frame_ticks;
      now_ = std::min({target, frame, second + ticks_a_second});
      commute_.move_until(now_ - second);
      if (now_ == second + ticks_a_second) commute_.end_second();
      const Work work = commute_.take_work();
      if (is_measuring()) work_ += work;
      frame_work_ += work;
      if (spectators_ && now_ == frame) show_frame();
    }
  }

  void skip_metrics() override {
    skips_metrics_ = true;
    if (settings_.drives_all) spectators_.reset();
  }

  [[nodiscard]] Record metrics() const override {
    Record metrics = TownSimulation::metrics();
    if (spectators_) spectators_->add_metrics(metrics);
    return metrics;
  }

  [[nodiscard]] std::uint64_t state_hash() const override {
    Hash hash;
    commute_.occupancy().each_occupied([&](Index track) {
      for (const Car* car = commute_.occupancy().file(track).first; car != nullptr; car = car->behind)
        hash.add(track, car->journey, car->x, car->speed);
    });
    return hash.add(journal_.hash()).value();
  }

  [[nodiscard]] Record frame() const override {
    Record frame = picture_of(*setup_.town, journal_, commute_);
    if (spectators_) add_view(frame, *setup_.viewing, spectators_->audience());
    return frame;
  }

 private:
  void show_frame() {
    spectators_->next_frame(now_);
    const Work work = std::exchange(frame_work_, {});
    if (is_measuring() && !skips_metrics_) spectators_->measure(commute_, now_, work, settings_.step_ticks);
  }

  static void add_view(Record& frame, const Viewing& viewing, const Audience& audience) {
    List viewers;
    for (const Eye& eye : audience.eyes()) {
      viewers.emplace_back(Record{{"position", List{eye.position.x, eye.position.y}},
                                  {"facing", List{eye.facing.x, eye.facing.y}},
                                  {"range", viewing.range_m},
                                  {"half_angle_cosine", portable::cos(viewing.angle_rad / 2)}});
    }
    frame.append("viewers", std::move(viewers));
    frame.append("visible_roads", to_list(audience.roads()));
  }

  Commute::Settings settings_;
  Commute commute_;
  std::optional<Spectators> spectators_;
  bool skips_metrics_ = false;
  Work frame_work_;
};

}  // namespace

std::unique_ptr<Simulation> start_commute(const TownSetup& setup, Commute::Settings settings, Seed seed) {
  return std::make_unique<CommuteSimulation>(setup, settings, seed);
}

std::unique_ptr<Simulation> start_queues(const TownSetup& setup, Seed seed) {
  return std::make_unique<QueuesSimulation>(setup, seed);
}

}  // namespace lodbench::traffic::town
