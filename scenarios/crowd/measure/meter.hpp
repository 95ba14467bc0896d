// Watches the agents frame by frame, in the same way for every method.
#pragma once

#include "scenarios/crowd/measure/lanes.hpp"
#include "scenarios/crowd/measure/logbook.hpp"
#include "scenarios/crowd/measure/overlaps.hpp"
#include "scenarios/crowd/methods/mover.hpp"

namespace lodbench::crowd {

/// Without the work counters.
std::vector<Metric> meter_metrics();

class Meter {
 public:
  Meter(const Scene& scene, const Population& population);

  /// At the end of each frame, before those that have arrived leave.
  void observe(const Mover& mover, std::span<const lod::Viewer> viewers, std::uint64_t frames_done);
  [[nodiscard]] Record metrics() const;

  /// As those of a Simulation.
  void keep_records(std::string_view table);
  [[nodiscard]] RecordTable records(std::string_view table) const;
  [[nodiscard]] bool keeps_records() const { return logbook_.has_value(); }

 private:
  /// Sums over all the agents, or over those in view.
  struct Tally {
    double agent_frames = 0;
    double speed = 0;
    double acceleration = 0;
    double stalls = 0;
    double sampled_agent_frames = 0;
    double overlaps = 0;
    double overlap_depth_m = 0;
    double deepest_overlap_m = 0;
  };
  struct Track {
    lod::Float3 velocity;
    bool was_in_view = false;
    bool arrived_in_view = false;
    /// No agent gets into an obstacle without touching it first.
    bool may_be_in_obstacle = true;
    double path_m = 0;
  };

  void observe_member(std::uint32_t member, const lod::AgentState& state, std::span<const lod::Viewer> viewers,
                      std::uint64_t frames_done);
  void sample_obstacles(const Body& body);
  void sample_overlaps();
  /// From its start to its first arrival, or to the end of the run.
  [[nodiscard]] double trip_s(std::uint32_t member) const;
  [[nodiscard]] double arrival_flow_per_s() const;
  void add_motion(const Tally& tally, const std::string& prefix, Record& metrics) const;
  void add_trips(bool only_in_view, const std::string& prefix, Record& metrics) const;

  const Scene& scene_;
  const Population& population_;
  std::vector<Track> tracks_;
  std::vector<Body> bodies_;
  OverlapFinder finder_;
  LaneCount lanes_;
  Tally all_;
  Tally in_view_;
  double measured_frames_ = 0;
  /// Sums the speeds along their preferred velocities, for the agents of a corridor.
  double progress_ = 0;
  /// Agents in view for whom a proxy stood in, over the measured frames.
  double ghosts_in_view_ = 0;
  float deepest_in_wall_m_ = 0;
  std::optional<Logbook> logbook_;
};

}  // namespace lodbench::crowd
