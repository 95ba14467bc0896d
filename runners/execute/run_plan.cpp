#include "runners/execute/run_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "runners/execute/fidelity_pass.hpp"
#include "runners/execute/timing_pass.hpp"
#include "runners/gate/judge.hpp"

namespace lodbench::runner {
namespace {

Experiment start_experiment(const Config& config, const PlannedPoint& point, bool judged) {
  const Record& settings = config.points[point.index];
  Experiment experiment{.name = config.name,
                        .label = experiment_label(config.name, settings),
                        .point = settings,
                        .config = resolved_config(config, settings),
                        .facts = point.sources[0]->facts()};
  for (const auto& source : point.sources) {
    for (const std::string& note : source->notes()) {
      if (std::ranges::find(experiment.notes, note) == experiment.notes.end()) experiment.notes.push_back(note);
    }
  }
  for (const Variant& variant : config.variants)
    experiment.variants.push_back({.name = variant.name, .method = variant.method});
  if (judged) std::ranges::transform(config.gates, std::back_inserter(experiment.checks), open_check);
  return experiment;
}

class PlanRunner {
 public:
  PlanRunner(const Plan& plan, const RunSettings& settings, Progress& progress)
      : config_(plan.config), settings_(settings), progress_(progress) {
    for (const PlannedPoint& point : plan.points)
      experiments_.push_back(start_experiment(config_, point, settings.seeds.empty()));
    for (std::size_t i = 0; i < experiments_.size(); ++i) running_.push_back({&plan.points[i], &experiments_[i], {}});
  }

  std::vector<Experiment> run() && {
    if (settings_.seeds.empty()) {
      run_looks();
      if (settings_.timing && config_.timing.pairs > 0) time_variants();
      judge_timing(experiments_, config_.error_rates);
    } else {
      add_seeds(config_.name, all_where([](const Experiment&) { return true; }), settings_.seeds);
    }
    return std::move(experiments_);
  }

 private:
  std::vector<Running*> all_where(const std::function<bool(const Experiment&)>& wanted) {
    std::vector<Running*> chosen;
    for (Running& running : running_) {
      if (wanted(*running.experiment)) chosen.push_back(&running);
    }
    return chosen;
  }

  void add_seeds(const std::string& stage, const std::vector<Running*>& points, const std::vector<Seed>& seeds) {
    const std::size_t trials = points.size() * config_.variants.size() * seeds.size();
    progress_.begin(fmt::format("{}: {}", stage, counted(trials, "trial")), static_cast<double>(trials));
    run_seeds(points, seeds, {settings_.threads, config_.max_parallel.value_or(settings_.threads)}, progress_);
    progress_.end();
  }

  void run_looks() {
    const std::vector<std::size_t> looks = config_.replicates.looks();
    for (std::size_t look = 0; look < looks.size(); ++look) {
      const std::vector<Running*> open =
          all_where([look](const Experiment& experiment) { return look == 0 || wants_more_seeds(experiment); });
      if (open.empty()) return;
      const std::size_t done = look == 0 ? 0 : looks[look - 1];
      std::vector<Seed> seeds(looks[look] - done);
      std::iota(seeds.begin(), seeds.end(), config_.seed + done);
      add_seeds(look == 0 ? config_.name : fmt::format("{}, look {} of {}", config_.name, look + 1, looks.size()), open,
                seeds);
      judge_look(experiments_, config_.error_rates, looks.size());
    }
  }

  void time_variants() {
    const std::vector<Running*> sound =
        all_where([](const Experiment& experiment) { return experiment.failures.empty(); });
    if (sound.empty()) return;
    const std::size_t pairs = sound.size() * config_.timing.pairs;
    progress_.begin(fmt::format("{}: timing {}", config_.name, counted(pairs, "pair")), static_cast<double>(pairs));
    for (Running* running : sound) run_timing(*running, config_.timing, progress_);
    progress_.end();
  }

  const Config& config_;
  const RunSettings& settings_;
  Progress& progress_;
  std::vector<Experiment> experiments_;
  std::vector<Running> running_;
};

}  // namespace

std::vector<Experiment> run_plan(const Plan& plan, const RunSettings& settings, Progress& progress) {
  return PlanRunner(plan, settings, progress).run();
}

}  // namespace lodbench::runner
