// A config once it has been read and checked.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lodbench/scenario.hpp"
#include "runners/model/gate.hpp"
#include "runners/model/source.hpp"

namespace lodbench::runner {

struct Variant {
  std::string name;
  std::string method;
  Record params;

  /// What it gives the parameter at this path itself, or null.
  [[nodiscard]] Value own_value(const std::string& path) const;
};

struct Replicates {
  /// A fault that shows on one seed in twenty is missed by 64 seeds less than one time in twenty.
  std::size_t first = 64;
  std::size_t max = 128;

  /// The number of seeds at each look.
  [[nodiscard]] std::vector<std::size_t> looks() const;
};

inline constexpr std::size_t gated_pairs = 32;
inline constexpr std::size_t ungated_pairs = 4;

struct TimingSettings {
  std::size_t pairs = 0;
  std::optional<double> slice_s;
  /// Each variant is also timed with each of these numbers of threads.
  std::vector<std::size_t> threads;
  /// Single frames are timed too.
  bool frames = false;

  [[nodiscard]] std::size_t all_pairs() const {
    return pairs * (1U + (threads.empty() ? 0U : 1U) + (frames ? 1U : 0U));
  }
};

struct ReplaySettings {
  bool is_wanted = true;
  std::optional<std::size_t> point;
  /// Empty for the first few.
  Words variants;
  std::optional<double> duration_s;
};

struct TuneSettings {
  std::string variant;
  /// Parameter paths with their values.
  std::vector<Record> candidates;
  bool minimizes_error = false;
  /// Empty if the cost is time.
  std::string cost_metric;
};

/// The values that `hunt` may give one parameter: numbers from `low` to `high`, or else one of `choices`.
struct HuntRange {
  std::string path;
  double low = 0;
  double high = 0;
  bool is_whole = false;
  /// Each factor of ten then gets as many tries as any other.
  bool is_logarithmic = false;
  List choices;
};

struct Config {
  Source source;
  /// What the file said, with its overrides, and with its paths made absolute.
  Record document;
  std::string name;
  const ScenarioInfo* scenario = nullptr;
  Seed seed = 1;
  Replicates replicates;
  Record params;
  /// False if the parameters have mistakes, in any layer. They are then not fit to give to the scenario.
  bool params_are_sound = true;
  std::vector<Variant> variants;
  /// One for each check at a point: each names its variant, and its reference if it compares.
  std::vector<Gate> gates;
  /// Reductions that are sampled though no gate names them.
  Words metrics;
  /// Parameter paths with their values. Without a sweep there is one point, which is empty.
  std::vector<Record> points;
  ErrorRates error_rates;
  TimingSettings timing;
  ReplaySettings replay;
  std::optional<std::size_t> max_parallel;
  std::optional<std::string> baseline_file;
  /// Nothing stands for the usual ones, which depend on the metrics that the baseline holds.
  std::optional<std::vector<Gate>> baseline_gates;
  /// Whether a baseline of another world will do.
  bool allows_changed_world = false;
  std::optional<TuneSettings> tune;
  /// Empty if the config has no hunt.
  std::vector<HuntRange> hunt_ranges;

  /// Whether it has gates, and all of them are on time.
  [[nodiscard]] bool only_times() const;
};

/// If so, what `params` or a sweep gives this parameter has no effect.
bool is_set_by_every_variant(const Config& config, const std::string& path);

/// The name, followed by the point if there is one: `city[density=0.04]`.
std::string experiment_label(const std::string& name, const Record& point);

}  // namespace lodbench::runner
