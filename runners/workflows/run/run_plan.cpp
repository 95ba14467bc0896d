#include "runners/workflows/run/run_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "runners/config/declarations.hpp"
#include "runners/config/paths.hpp"
#include "runners/gates/baseline.hpp"
#include "runners/gates/judge.hpp"
#include "runners/gates/scaling.hpp"
#include "runners/trials/fidelity_pass.hpp"
#include "runners/trials/recording.hpp"
#include "runners/trials/timing_pass.hpp"

namespace lodbench::runner {
namespace {

bool is_sound(const Experiment& experiment) {
  return experiment.failures.empty() && !experiment.cut_short;
}

std::vector<Seed> seeds_from(Seed first, std::size_t count) {
  std::vector<Seed> seeds(count);
  std::iota(seeds.begin(), seeds.end(), first);
  return seeds;
}

/// The swept numbers, with their units. Of those that move together, the first stands for all.
void add_axes(const Config& config, Experiment& experiment) {
  const Parameter params = params_declaration(*config.scenario);
  for (const auto& [path, value] : experiment.point) {
    const Parameter* declared = &params;
    for (const std::string& step : path_steps(path))
      declared = declared != nullptr ? declaration_of(*declared, step) : nullptr;
    if (!value.is_number()) continue;
    if (declared != nullptr && !declared->unit.empty()) experiment.units.append(path, declared->unit);
    if (experiment.axes.empty() || !config.document["sweep"].is_list()) experiment.axes.push_back(path);
  }
}

void take_observations(Experiment& experiment, const Experiment& observed) {
  experiment.slice_s = observed.slice_s;
  experiment.timed_on = observed.timed_on;
  experiment.recording = observed.recording;
  experiment.notes = observed.notes;
  experiment.failures.insert(experiment.failures.end(), observed.failures.begin(), observed.failures.end());
  for (std::size_t i = 0; i < experiment.variants.size(); ++i) {
    const VariantResult& seen = observed.variants[i];
    VariantResult& variant = experiment.variants[i];
    std::tie(variant.cpu_s, variant.cost_units, variant.peak_bytes, variant.thread_timings) =
        std::tie(seen.cpu_s, seen.cost_units, seen.peak_bytes, seen.thread_timings);
  }
}

class PlanRunner {
 public:
  PlanRunner(const Plan& plan, const RunSettings& settings, Progress& progress)
      : config_(plan.config), points_(plan.points), settings_(settings), progress_(progress) {
    for (PlannedPoint& point : points_) {
      experiments_.push_back(start_experiment(config_, point));
      for (auto& source : point.sources) source = point.accepted ? remembering(source) : source;
    }
  }

  std::vector<Experiment> run() && {
    if (!settings_.seeds.empty()) {
      add_seeds(config_.name, assign(settings_.seeds, [](const Experiment&) { return true; }));
      observe(experiments_, false);
      return std::move(experiments_);
    }
    for (const Gate& gate : config_.gates) {
      if (gate.type == GateType::exponent) continue;
      for (Experiment& experiment : experiments_) experiment.checks.push_back(open_check(gate));
    }
    run_looks();
    std::vector<BaselineRun> reruns = rerun_baseline_seeds();
    observe(experiments_, settings_.timing);
    judge_timing(experiments_, config_.error_rates);
    judge_exponents(experiments_, config_.gates, config_.replicates.first, config_.error_rates);
    judge_baseline(reruns, config_, settings_.machine);
    return std::move(experiments_);
  }

  std::vector<Experiment> run_share(Shard shard) && {
    std::vector<std::size_t> looks = config_.replicates.looks();
    if (std::ranges::none_of(config_.gates, &Gate::has_margin)) looks.resize(1);
    // Look by look, as one launch of a program may run many seeds, and a seed that the merge drops must harm no other.
    const std::vector<Experiment> blanks = experiments_;
    for (std::size_t look = 0; look <= looks.size(); ++look) {
      std::vector<Experiment> later = blanks;
      std::vector<Assignment> assignments;
      assignments.reserve(points_.size());
      for (std::size_t i = 0; i < points_.size(); ++i)
        assignments.push_back({&points_[i], look == 0 ? &experiments_[i] : &later[i], share_of(i, looks, look, shard)});
      add_seeds(config_.name, assignments);
      for (std::size_t i = 0; i < points_.size(); ++i) experiments_[i].cut_short |= later[i].cut_short;
    }
    return std::move(experiments_);
  }

  /// What is done once for each point, and alone: the timing pass, and the recording.
  void observe(std::vector<Experiment>& experiments, bool times) {
    std::size_t pairs = 0;
    for (std::size_t i = 0; times && i < points_.size(); ++i)
      pairs += is_sound(experiments[i]) && !points_[i].observed ? timing_at(points_[i]).all_pairs() : 0;
    if (pairs > 0)
      progress_.begin(fmt::format("{}: timing {}", config_.name, counted(pairs, "pair")), static_cast<double>(pairs));
    for (std::size_t i = 0; i < points_.size(); ++i) {
      Experiment& experiment = experiments[i];
      if (!is_sound(experiment)) continue;
      if (const std::optional<Experiment>& observed = points_[i].observed) {
        take_observations(experiment, *observed);
        continue;
      }
      if (times) run_timing(points_[i], experiment, timing_at(points_[i]), settings_.deadline, progress_);
      if (is_sound(experiment) && is_replayed(points_[i]))
        record_point(points_[i], config_.replay, settings_.replay_bytes, settings_.threads, settings_.deadline,
                     experiment);
      if (settings_.on_observed && !experiment.cut_short) settings_.on_observed(i, experiment);
    }
    if (pairs > 0) progress_.end();
  }

 private:
  /// After the last look come the baseline's other seeds.
  [[nodiscard]] std::vector<Seed> share_of(std::size_t point, std::span<const std::size_t> looks, std::size_t look,
                                           Shard shard) const {
    const std::size_t done = look == 0 ? 0 : looks[look - 1];
    std::vector<Seed> seeds = seeds_from(config_.seed + done, look < looks.size() ? looks[look] - done : 0);
    if (const auto& accepted = points_[point].accepted; accepted && look == looks.size())
      std::ranges::copy_if(accepted->seeds, std::back_inserter(seeds),
                           [&](Seed seed) { return seed - config_.seed >= done; });
    // The part that times has the first seed of every point, which tells it what a trial costs.
    std::erase_if(seeds, [&](Seed seed) {
      return (seed == config_.seed ? 0 : (point + seed - config_.seed) % shard.count) != shard.index;
    });
    return seeds;
  }

  [[nodiscard]] bool is_replayed(const PlannedPoint& point) const {
    return settings_.replay_bytes > 0 && config_.replay.is_wanted &&
           (points_.size() == 1 || point.index == config_.replay.point);
  }

  std::vector<Assignment> assign(const std::vector<Seed>& seeds, const std::function<bool(const Experiment&)>& wanted) {
    std::vector<Assignment> assignments;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (wanted(experiments_[i])) assignments.push_back({&points_[i], &experiments_[i], seeds});
    }
    return assignments;
  }

  void add_seeds(const std::string& stage, const std::vector<Assignment>& assignments) {
    std::size_t trials = 0;
    double largest_bytes = 1;
    for (const Assignment& assignment : assignments) {
      trials += config_.variants.size() * assignment.seeds.size();
      for (const auto& source : assignment.point->sources)
        largest_bytes = std::max(largest_bytes, source->memory_bytes());
    }
    if (trials == 0) return;
    std::size_t at_once = config_.max_parallel.value_or(settings_.threads);
    const double fitting = std::max(1.0, std::floor(available_memory_bytes() / largest_bytes));
    const bool is_short_of_memory = fitting < static_cast<double>(std::min(at_once, settings_.threads));
    if (is_short_of_memory) at_once = static_cast<std::size_t>(fitting);
    progress_.begin(fmt::format("{}: {}{}", stage, counted(trials, "trial"),
                                is_short_of_memory ? fmt::format(", {} at a time to fit in memory", at_once) : ""),
                    static_cast<double>(trials));
    run_seeds(assignments, config_.gates, {settings_.threads, at_once, settings_.deadline}, progress_);
    progress_.end();
  }

  void run_looks() {
    const std::vector<std::size_t> looks = config_.replicates.looks();
    for (std::size_t look = 0; look < looks.size(); ++look) {
      const std::size_t done = look == 0 ? 0 : looks[look - 1];
      const std::vector<Assignment> open =
          assign(seeds_from(config_.seed + done, looks[look] - done),
                 [look](const Experiment& experiment) { return look == 0 || wants_more_seeds(experiment); });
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
      const std::optional<BaselineExperiment>& accepted = points_[i].accepted;
      if (!accepted || !is_sound(experiments_[i])) continue;
      reruns.push_back({&*accepted, start_experiment(config_, points_[i]), &experiments_[i]});
      assignments.push_back({&points_[i], &reruns.back().rerun, accepted->seeds});
    }
    add_seeds(config_.name + ", the baseline's seeds", assignments);
    return reruns;
  }

  /// A ratio can only be held against the baseline's if it is taken in the same way, and with enough pairs.
  [[nodiscard]] TimingSettings timing_at(const PlannedPoint& point) const {
    if (!point.accepted || !can_check_speed(*point.accepted, settings_.machine) || config_.timing.pairs == 0)
      return config_.timing;
    return {std::max(config_.timing.pairs, gated_pairs),
            config_.timing.slice_s ? config_.timing.slice_s : point.accepted->slice_s, config_.timing.threads};
  }

  const Config& config_;
  std::vector<PlannedPoint> points_;
  const RunSettings& settings_;
  Progress& progress_;
  std::vector<Experiment> experiments_;
};

}  // namespace

Experiment start_experiment(const Config& config, const PlannedPoint& point) {
  if (point.start) return *point.start;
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
  add_axes(config, experiment);
  for (const Metric& metric : config.scenario->metrics) {
    if (metric.is_headline) experiment.headlines.push_back(metric.name);
  }
  return experiment;
}

std::vector<Experiment> run_plan(const Plan& plan, const RunSettings& settings, Progress& progress) {
  return PlanRunner(plan, settings, progress).run();
}

std::vector<Experiment> run_shard_trials(const Plan& plan, Shard shard, const RunSettings& settings,
                                         Progress& progress) {
  return PlanRunner(plan, settings, progress).run_share(shard);
}

void observe_shard(const Plan& plan, std::vector<Experiment>& experiments, const RunSettings& settings,
                   Progress& progress) {
  for (Experiment& experiment : experiments)
    experiment.seeds = seeds_from(plan.config.seed, plan.config.replicates.first);
  PlanRunner(plan, settings, progress).observe(experiments, settings.timing);
}

}  // namespace lodbench::runner
