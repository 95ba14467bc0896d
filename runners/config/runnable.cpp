#include "runners/config/runnable.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runners/model/gate_kind.hpp"

namespace lodbench::runner {
namespace {

constexpr double most_trials = 1e7;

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
  for (const Gate& gate : config.gates) gate.kind->check_config(gate, config);
  if (config.replicates.first < 2 && std::ranges::any_of(config.gates, &Gate::compares_samples)) {
    config.source.complain("replicates",
                           "a comparison needs at least 2 seeds; raise it, or set \"gates\": [] to only measure");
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
