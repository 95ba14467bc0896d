// Probes that run the config's own variants and gates, within the hunt's runs and its time.
#pragma once

#include "runners/workflows/hunt/probe.hpp"
#include "runners/workflows/session.hpp"

namespace lodbench::runner {

/// The error of an experiment's worst check, as in a `Reading`.
double worst_error(const Experiment& experiment);

class TrialProber final : public Prober {
 public:
  /// `config` has only gates on samples. The arguments must outlast this. `progress` has a total of 1.
  TrialProber(const Config& config, const HuntSpace& space, Session& session, const Resources& resources,
              std::size_t most_runs, Progress& progress);

  std::vector<Reading> read(std::span<const Probe> probes) override;
  /// It holds back enough to confirm a find, and while searching also some to shrink it.
  [[nodiscard]] std::size_t seeds_left(bool is_shrinking) const override;

  /// For a run made elsewhere: the first of so many unused seeds, and the runs that it then took.
  Seed take_seeds(std::size_t count);
  void add_runs(std::size_t runs) { runs_ += runs; }
  [[nodiscard]] std::size_t runs() const { return runs_; }
  [[nodiscard]] std::size_t runs_left() const { return most_runs_ - std::min(runs_, most_runs_); }

  /// The first probe, which is of the config's own world. If a trial fails there, no seeds are left for others.
  [[nodiscard]] const std::optional<Experiment>& own_world() const { return own_world_; }

 private:
  /// Adds the world to the plan as a point, or says why the scenario refuses it.
  std::optional<std::string> add_world(const Place& place, PreparedPlan& batch);
  [[nodiscard]] Reading reading_of(Experiment experiment) const;

  const Config& config_;
  const HuntSpace& space_;
  Session& session_;
  Resources resources_;
  std::size_t most_runs_;
  Progress& progress_;
  double started_s_ = wall_clock_s();
  std::size_t runs_ = 0;
  /// The larger of the shares of the runs and of the time that were last reported as spent.
  double spent_ = 0;
  Seed next_seed_;
  std::optional<Experiment> own_world_;
};

}  // namespace lodbench::runner
