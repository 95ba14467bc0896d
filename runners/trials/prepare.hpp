// A plan with all that its trials share prepared, so that every mistake is found before anything is simulated.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runners/model/plan.hpp"
#include "runners/model/records/needs.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

/// What a config's `scenario` may name.
class Catalogue {
 public:
  explicit Catalogue(Scenarios scenarios);

  [[nodiscard]] std::span<const ScenarioInfo> infos() const { return infos_; }

  /// Null, with problems whose places are parameter paths, if `params` will not do. Variants with equal parameters
  /// share their world. Throws RecordsError if the scenario's tables do not meet `needs`.
  std::shared_ptr<const TrialSource> prepare(const Config& config, const Record& params, const std::string& method,
                                             RecordNeeds needs, Problems& problems);

  /// For a search, which would otherwise keep every world that it tried. Sources keep their own.
  void forget_worlds();

 private:
  Scenarios scenarios_;
  std::vector<ScenarioInfo> infos_;
  SharedInputs shared_;
  std::map<std::string, std::shared_ptr<World>> worlds_;
  /// No more worlds are tried then.
  bool is_out_of_memory_ = false;
};

struct PreparedPlan {
  /// Its setups have their facts and notes.
  Plan plan;
  /// By point.
  std::vector<Sources> sources;
};

/// Problems go to the config's source, and the result is then of no use.
PreparedPlan prepare(Plan plan, Catalogue& catalogue);

}  // namespace lodbench::runner
