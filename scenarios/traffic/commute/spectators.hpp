// The viewers of a run through a town: which roads must be driven for them, and what they could notice.
#pragma once

#include "scenarios/traffic/commute/commute.hpp"
#include "scenarios/traffic/view/audience.hpp"
#include "scenarios/traffic/view/view_tally.hpp"

namespace lodbench::traffic::town {

/// The town as viewers need it, with the same numbers for roads and junctions. It is not fit to drive in.
City city_to_view(const Network& network);

class Spectators {
 public:
  /// The network and the viewing must outlive it.
  Spectators(const Network& network, const Viewing& viewing, Seed seed);

  [[nodiscard]] const Audience& audience() const { return audience_; }
  /// By road, as `Commute::begin_second` takes it.
  [[nodiscard]] std::span<const std::uint32_t> driven_until_s() const { return driven_until_s_; }

  void next_frame(Tick now);
  /// Adds the frame to the metrics. `work` is all that was done since the last one.
  void measure(const Commute& commute, Tick now, const Work& work, Tick step_ticks);
  void add_metrics(Record& metrics) const { tally_.add_metrics(metrics); }

 private:
  struct Sighting {
    Tick tick = never;
    double x = 0;
  };

  /// Returns the number of cars on the track.
  std::uint32_t observe(const Commute& commute, Index track, Tick now);

  const Network& network_;
  const Viewing& viewing_;
  Audience audience_;
  double highest_limit_ = 0;
  std::vector<std::uint32_t> driven_until_s_;
  /// By journey.
  std::vector<Sighting> sightings_;
  ViewTally tally_;
};

}  // namespace lodbench::traffic::town
