// All that the runner knows of a kind of gate. Configs, the judge and the reports ask through this interface and name
// no kind, so a new one is a file in gates/kinds and a line in the list there.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lodbench/parameter.hpp"
#include "runners/model/config.hpp"
#include "runners/model/extract.hpp"
#include "runners/model/result.hpp"
#include "runners/model/sweep_lines.hpp"

namespace lodbench::runner {

/// When the judge measures a check, and on what. A look is a batch of seeds, after which it judges.
enum class Judged : std::uint8_t {
  /// On the samples, after each look. More seeds are run until its evidence decides it.
  look_by_look,
  /// On the samples, after each look that was run to its end. It never asks for more seeds.
  on_whole_looks,
  /// On whatever samples there are, even if the time limit cut a look short. It never asks for more seeds.
  on_any_seeds,
  /// Once, on the timing pass.
  on_timings,
  /// Once, on all the points of a line of the sweep, which runs along the parameter that its key `over` names.
  along_sweep
};

/// What a check is measured on. Only the part that its kind's `judged` names is set.
struct Measured {
  const Samples* samples = nullptr;
  const Observation* observation = nullptr;

  std::span<const Experiment> sweep;
  const SweepLine* line = nullptr;

  /// The seeds of the first look, which every point has whatever its checks did. 0 for saved runs, which have no looks.
  std::size_t shared_seeds = 0;
};

/// How a gate of one kind is written, and when it is judged.
struct GateForm {
  /// The gate's `type`.
  std::string name;
  Judged judged = Judged::look_by_look;
  /// Whether it has an `against`.
  bool compares = true;
  /// Its keys besides `type`, `metric`, `variant` and `against`. Kinds that share a key give it the same type.
  std::vector<Parameter> keys;
  /// At least one of these keys must be given.
  Words needs_one_of;
  /// False for a kind on samples that reads extracts of records alone.
  bool has_metric = true;
  /// The fewest runs of each side from which it can estimate anything.
  std::size_t fewest_runs = 2;
};

/// The keys with `by` and `share` added. The judge measures a gate that has `by` on each group of rows.
std::vector<Parameter> with_group_keys(std::vector<Parameter> keys);

/// Each kind has one object, which lasts as long as the program and is used by many threads at once.
class GateKind : public GateForm {
 public:
  explicit GateKind(GateForm form) : GateForm(std::move(form)) {}
  virtual ~GateKind() = default;

  /// Reports what is wrong with the gate written at `place`, beyond the types and ranges of its keys.
  virtual void check_written(const Gate& /*gate*/, const std::string& /*place*/, const Source& /*source*/) const {}
  /// Reports, to the config's source, what in the config would keep the gate from ever deciding.
  virtual void check_config(const Gate& /*gate*/, const Config& /*config*/) const {}
  /// Whether a gate that names no variant also judges the first, in a config with so many.
  [[nodiscard]] virtual bool covers_reference(std::size_t /*variants*/) const { return false; }
  /// For a kind that bounds the difference between two means. Baselines, `tune` and `selfcheck` work with such gates.
  [[nodiscard]] virtual std::optional<stats::Margin> margin(const Gate& /*gate*/) const { return std::nullopt; }

  /// Whether the timing pass has to time single frames for it.
  [[nodiscard]] virtual bool times_frames(const Gate& /*gate*/) const { return false; }
  /// What it needs of each run's records. It finds them in the samples' `extracts`.
  [[nodiscard]] virtual std::vector<Recipe> recipes(const Gate& /*gate*/) const { return {}; }

  /// Adds what the data shows to a check that has only its gate, its family and its levels. It sets either `evidence`,
  /// which the judge turns into a verdict with the other checks in mind, or the verdict itself.
  [[nodiscard]] virtual Check measure(Check check, const Measured& data) const = 0;
  /// Adds notes and the worst seeds to a check on samples, once the judge has weighed its evidence.
  [[nodiscard]] virtual Check explain(Check check, const Measured& /*data*/) const { return check; }

  /// For reports: what is judged, such as "trip_s", and what would pass, such as "±5%".
  [[nodiscard]] virtual std::string subject(const Gate& gate) const { return gate.metric; }
  /// For a kind that finds a `Score`: the highest that would pass.
  [[nodiscard]] virtual double highest_score(const Gate& gate) const { return gate.number("max").value_or(0); }
  [[nodiscard]] virtual std::string allowed(const Gate& gate) const = 0;
};

}  // namespace lodbench::runner
