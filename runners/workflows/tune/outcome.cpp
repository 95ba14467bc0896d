#include "runners/workflows/tune/outcome.hpp"

#include <algorithm>
#include <limits>

namespace lodbench::runner {
namespace {

constexpr double flat_cost = 1.1;

double cost_of(const Candidate* candidate) {
  return candidate->cost.value_or(std::numeric_limits<double>::infinity());
}

Record candidate_record(const Candidate& candidate, bool on_frontier, bool is_winner) {
  const bool has_error = candidate.verdict != Verdict::error && candidate.deciding && candidate.deciding->count > 0;
  Record record{{"setting", candidate.setting}, {"verdict", verdict_name(candidate.verdict)},
                {"cost", candidate.cost},       {"error", has_error ? Value(candidate.error) : Value()},
                {"frontier", on_frontier},      {"winner", is_winner}};
  if (has_error) {
    Record check = gate_to_record(candidate.deciding->gate);
    if (const auto& comparison = candidate.deciding->comparison) {
      check.append("diff", comparison->t_test.estimate);
      check.append("reference_mean", comparison->reference_mean);
    }
    record.append("deciding_check", std::move(check));
  }
  for (const Experiment& experiment : candidate.experiments) {
    if (const Trouble trouble = experiment.trouble(); !trouble.failures.empty())
      record.set("failure", trouble.failures[0].message);
  }
  return record;
}

}  // namespace

const Candidate* choose_winner(const std::vector<Candidate>& candidates, const TuneSettings& settings) {
  std::vector<const Candidate*> passed;
  for (const Candidate& candidate : candidates) {
    if (candidate.verdict == Verdict::pass) passed.push_back(&candidate);
  }
  if (passed.empty()) return nullptr;
  if (!settings.minimizes_error) {
    const double affordable =
        cost_of(std::ranges::min(passed, {}, cost_of)) * (settings.cost_metric.empty() ? flat_cost : 1);
    std::erase_if(passed, [affordable](const Candidate* candidate) { return cost_of(candidate) > affordable; });
  }
  return std::ranges::min(passed, {},
                          [](const Candidate* candidate) { return std::pair(candidate->error, cost_of(candidate)); });
}

Record tuning_record(const std::vector<Candidate>& candidates, const Candidate* winner, const TuneSettings& settings) {
  std::vector<const Candidate*> ordered;
  ordered.reserve(candidates.size());
  for (const Candidate& candidate : candidates) ordered.push_back(&candidate);
  std::ranges::stable_sort(ordered, {}, [](const Candidate* candidate) {
    return std::pair(cost_of(candidate), candidate->cost ? candidate->error : 0);
  });

  List records;
  double least_error = std::numeric_limits<double>::infinity();
  for (const Candidate* candidate : ordered) {
    const bool on_frontier = candidate->cost && candidate->error < least_error;
    if (on_frontier) least_error = candidate->error;
    records.emplace_back(candidate_record(*candidate, on_frontier, candidate == winner));
  }
  return {{"variant", settings.variant},
          {"minimize", settings.minimizes_error ? "error" : "cost"},
          {"cost", settings.cost_metric.empty() ? "time" : settings.cost_metric},
          {"cost_is_share", std::ranges::all_of(candidates, &Candidate::cost_is_share)},
          {"candidates", std::move(records)}};
}

}  // namespace lodbench::runner
