#include "runners/execute/run_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "runners/baseline/checks.hpp"
#include "runners/execute/fidelity_pass.hpp"
#include "runners/execute/timing_pass.hpp"
#include "runners/gate/judge.hpp"

namespace lodbench::runner {
namespace {

Experiment start_experiment(const Config& config, const PlannedPoint& point) {
  const Record& settings = config.points[point.index];
  Experiment experiment{.name = config.name,
                        .label = experiment_label(config.name, settings),
                        .point = settings,
                        .config = resolved_config(config, settings),
                        .world = point.world,
                        .facts = point.sources[0]->facts(),
                        .notes = notes_of(point)};
  for (std::size_t i = 0; i < config.variants.size(); ++i) {
    experiment.variants.push_back(
        {.name = config.variants[i].name, .method = config.variants[i].method, .settings = point.settings[i]});
  }
  return experiment;
}

class PlanRunner {
 public:
  PlanRunner(const Plan& plan, const RunSettings& settings, Progress& progress)
      : config_(plan.config), points_(plan.points), settings_(settings), progress_(progress) {
    for (PlannedPoint& point : points_) {
      experiments_.push_back(start_experiment(config_, point));
      if (point.accepted) std::ranges::transform(point.sources, point.sources.begin(), remembering);
    }
  }

  std::vector<Experiment> run() && {
    if (!settings_.seeds.empty()) {
      add_seeds(config_.name, assign(settings_.seeds, [](const Experiment&) { return true; }));
      return std::move(experiments_);
    }
    for (Experiment& experiment : experiments_)
      std::ranges::transform(config_.gates, std::back_inserter(experiment.checks), open_check);
    run_looks();
    std::vector<BaselineRun> reruns = rerun_baseline_seeds();
    if (settings_.timing) time_variants();
    judge_timing(experiments_, config_.error_rates);
    judge_baseline(reruns, config_, settings_.machine);
    return std::move(experiments_);
  }

 private:
  static bool is_sound(const Experiment& experiment) { return experiment.failures.empty() && !experiment.cut_short; }

  std::vector<Assignment> assign(const std::vector<Seed>& seeds, const std::function<bool(const Experiment&)>& wanted) {
    std::vector<Assignment> assignments;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (wanted(experiments_[i])) assignments.push_back({&points_[i], &experiments_[i], seeds});
    }
    return assignments;
  }

  void add_seeds(const std::string& stage, const std::vector<Assignment>& assignments) {
    std::size_t trials = 0;
    for (const Assignment& assignment : assignments) trials += config_.variants.size() * assignment.seeds.size();
    if (trials == 0) return;
    progress_.begin(fmt::format("{}: {}", stage, counted(trials, "trial")), static_cast<double>(trials));
    run_seeds(assignments, config_.gates,
              {settings_.threads, config_.max_parallel.value_or(settings_.threads), settings_.deadline}, progress_);
    progress_.end();
  }

  void run_looks() {
    const std::vector<std::size_t> looks = config_.replicates.looks();
    for (std::size_t look = 0; look < looks.size(); ++look) {
      const std::size_t done = look == 0 ? 0 : looks[look - 1];
      std::vector<Seed> seeds(looks[look] - done);
      std::iota(seeds.begin(), seeds.end(), config_.seed + done);
      const std::vector<Assignment> open =
          assign(seeds, [look](const Experiment& experiment) { return look == 0 || wants_more_seeds(experiment); });
      if (open.empty()) return;
      add_seeds(look == 0 ? config_.name : fmt::format("{}, look {} of {}", config_.name, look + 1, looks.size()),
                open);
      if (look == 0) std::ranges::for_each(experiments_, expand_wildcards);
      judge_look(experiments_, config_.error_rates, looks.size());
      if (settings_.stops_at_failure && std::ranges::any_of(experiments_, [](const Experiment& experiment) {
            return experiment.verdict() >= Verdict::fail;
          }))
        return;
    }
  }

  /// The samples go to experiments of their own, so that a baseline never changes a config's samples or its looks.
  std::vector<BaselineRun> rerun_baseline_seeds() {
    std::vector<BaselineRun> reruns;
    reruns.reserve(points_.size());
    std::vector<Assignment> assignments;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (!points_[i].accepted || !is_sound(experiments_[i])) continue;
      reruns.push_back({&*points_[i].accepted, start_experiment(config_, points_[i]), &experiments_[i]});
      assignments.push_back({&points_[i], &reruns.back().rerun, points_[i].accepted->seeds});
    }
    add_seeds(config_.name + ", the baseline's seeds", assignments);
    return reruns;
  }

  /// A ratio can only be held against the baseline's if it is taken in the same way, and with enough pairs.
  [[nodiscard]] TimingSettings timing_at(const PlannedPoint& point) const {
    if (!point.accepted || !can_check_speed(*point.accepted, settings_.machine) || config_.timing.pairs == 0)
      return config_.timing;
    return {std::max(config_.timing.pairs, gated_pairs),
            config_.timing.slice_s ? config_.timing.slice_s : point.accepted->slice_s};
  }

  void time_variants() {
    const std::vector<Assignment> sound = assign({}, is_sound);
    std::size_t pairs = 0;
    for (const Assignment& assignment : sound) pairs += timing_at(*assignment.point).pairs;
    if (pairs == 0) return;
    progress_.begin(fmt::format("{}: timing {}", config_.name, counted(pairs, "pair")), static_cast<double>(pairs));
    for (const Assignment& assignment : sound)
      run_timing(*assignment.point, *assignment.experiment, timing_at(*assignment.point), settings_.deadline,
                 progress_);
    progress_.end();
  }

  const Config& config_;
  std::vector<PlannedPoint> points_;
  const RunSettings& settings_;
  Progress& progress_;
  std::vector<Experiment> experiments_;
};

}  // namespace

std::vector<Experiment> run_plan(const Plan& plan, const RunSettings& settings, Progress& progress) {
  return PlanRunner(plan, settings, progress).run();
}

}  // namespace lodbench::runner
