// A config with all that its trials share prepared, so that every mistake is found before anything is simulated.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runners/config/config.hpp"
#include "runners/config/fingerprints.hpp"
#include "runners/formats/stored/baseline_json.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

/// What a config's `scenario` may name.
class Catalogue {
 public:
  explicit Catalogue(Scenarios scenarios);

  [[nodiscard]] std::span<const ScenarioInfo> infos() const { return infos_; }

  /// Null, with problems whose places are parameter paths, if `params` will not do. Variants with equal parameters
  /// share their world.
  std::shared_ptr<const TrialSource> prepare(const Config& config, const Record& params, const std::string& method,
                                             Problems& problems);

  Fingerprints& fingerprints() { return fingerprints_; }

 private:
  Fingerprints fingerprints_;
  Scenarios scenarios_;
  std::vector<ScenarioInfo> infos_;
  SharedInputs shared_;
  std::map<std::string, std::shared_ptr<World>> worlds_;
  /// No more worlds are tried then.
  bool is_out_of_memory_ = false;
};

struct PlannedPoint {
  /// Its place among the config's points.
  std::size_t index = 0;
  Record world;
  /// These two are by variant.
  std::vector<std::shared_ptr<const TrialSource>> sources;
  std::vector<Record> settings;
  std::optional<BaselineExperiment> accepted;
  /// From a journal: the experiment before any trial, and what timing and recording it found.
  std::optional<Experiment> start;
  std::optional<Experiment> observed;
};

/// The notes of all of its variants, each once.
Words notes_of(const PlannedPoint& point);

struct Plan {
  Config config;
  std::vector<PlannedPoint> points;
};

/// Prepares every point, or `only_point`. Problems go to the config's source, and the plan is then of no use.
Plan make_plan(Config config, Catalogue& catalogue, std::optional<std::size_t> only_point = std::nullopt);

}  // namespace lodbench::runner
