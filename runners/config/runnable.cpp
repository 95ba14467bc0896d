#include "runners/config/runnable.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/src/stats/sign_test.hpp"
#include "runners/config/paths.hpp"
#include "runners/model/sweep_lines.hpp"

namespace lodbench::runner {
namespace {

constexpr double most_trials = 1e7;

void check_exponent_can_be_fitted(const Gate& gate, const Config& config) {
  if (gate.over.empty() || config.source.is_blamed("sweep")) return;
  const std::vector<SweepLine> lines = lines_over(config.points, gate.over);
  if (lines.empty() || !std::ranges::all_of(lines, &SweepLine::can_be_fitted)) {
    config.source.complain("gates",
                           fmt::format("an exponent over \"{}\" needs a sweep of it, with at least 4 numbers above 0 "
                                       "that span a factor of 8",
                                       gate.over));
  }
  const Variant* variant = find_named(config.variants, gate.variant);
  Value own = variant != nullptr ? variant->params : Record();
  if (const Value* fixed = reach(own, path_steps(gate.over)).value; fixed != nullptr && !fixed->is_null())
    config.source.complain("gates",
                           fmt::format("{} sets {} itself, so the sweep does not change it; take it out of the variant",
                                       gate.variant, gate.over));
  if ((gate.is_timed() ? config.timing.pairs : config.replicates.first) < 2)
    config.source.complain(gate.is_timed() ? "timing.pairs" : "replicates", "an exponent needs at least 2; raise it");
}

void check_sweep_has_effect(const Config& config) {
  for (const Field& swept : config.points[0]) {
    if (is_set_by_every_variant(config, swept.key))
      config.source.complain(field_place("sweep", swept.key),
                             "every variant sets this itself, so all points would be alike; take it out of one");
  }
}

void check_size(const Config& config) {
  const double trials =
      static_cast<double>(config.points.size() * config.variants.size()) * static_cast<double>(config.replicates.max);
  if (trials <= most_trials) return;
  config.source.complain(
      "replicates",
      fmt::format("with these points and variants it makes {:.0f} trials, and a config can have {:.0f}; use fewer",
                  trials, most_trials));
}

void check_gates_can_decide(const Config& config) {
  for (const Gate& gate : config.gates) check_exponent_can_be_fitted(gate, config);
  if (config.replicates.first < 2 && std::ranges::any_of(config.gates, &Gate::compares_samples)) {
    config.source.complain("replicates",
                           "a comparison needs at least 2 seeds; raise it, or set \"gates\": [] to only measure");
  }
  const auto timed =
      static_cast<std::size_t>(std::ranges::count(config.gates, GateType::speedup, &Gate::type)) * config.points.size();
  if (timed == 0) return;
  const std::size_t needed = stats::pairs_needed(
      std::min(config.error_rates.false_pass, config.error_rates.false_fail / static_cast<double>(timed)));
  if (config.timing.pairs < needed) {
    config.source.complain("timing.pairs", fmt::format("with {} a speedup gate could never fail; use at least {}",
                                                       counted(config.timing.pairs, "pair"), needed));
  }
}

}  // namespace

void check_runnable(const Config& config) {
  check_gates_can_decide(config);
  check_sweep_has_effect(config);
  if (config.document["baseline"]["gates"] == Value(List()))
    config.source.complain("baseline.gates", "nothing would be checked; leave this out, or run with --no-baseline");
  check_size(config);
}

}  // namespace lodbench::runner
