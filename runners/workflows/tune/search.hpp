// Tries every candidate setting of one variant, since error need not rise or fall in step with any of them.
#pragma once

#include <optional>
#include <vector>

#include "runners/config/fingerprints.hpp"
#include "runners/workflows/run/run_plan.hpp"

namespace lodbench::runner {

struct Candidate {
  Record setting;
  /// The references and the tuned variant, with that variant's gates.
  PreparedPlan prepared;
  std::vector<Experiment> experiments;

  Verdict verdict = Verdict::none;
  /// The largest difference of any check, as a share of its margin.
  double error = 0;
  /// The check with that error or, if the candidate did not pass, the worst that stands in its way.
  std::optional<Check> deciding;
  /// As a share of the reference's, unless that is 0.
  std::optional<double> cost;
  bool cost_is_share = true;
};

/// Problems go to the config's source.
std::vector<Candidate> prepare_candidates(const Config& base, Catalogue& catalogue, Fingerprints& fingerprints);

/// Runs and times them all. The references run each seed only once.
void screen(std::vector<Candidate>& candidates, const RunSettings& settings, Progress& progress);

/// Runs all of the candidate's gates on seeds that the screening cannot have used. Picking the best of many selects
/// luck too, so this is done for one candidate, once.
std::vector<Experiment> confirm(const Candidate& winner, const RunSettings& settings, Progress& progress);

/// The tuned variant, with a setting applied.
Variant variant_with(const Config& config, const Record& setting);

}  // namespace lodbench::runner
