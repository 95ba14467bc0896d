// The samples of one point: for each variant and metric, a value for each seed.
#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "runners/model/setup.hpp"
#include "runners/model/trial.hpp"

namespace lodbench::runner {

/// One value for each seed. A trial that failed leaves a NaN.
struct Series {
  std::string name;
  std::vector<double> values;
  /// It counts work done, rather than something that the simulated world shows.
  bool is_counter = false;
};

/// Series in the order in which they were added. Finding one stays quick however many there are.
class Metrics {
 public:
  Metrics() = default;
  Metrics(std::initializer_list<Series> all);

  void add(Series series);
  /// Null if there is none. Tables lose the case of their names, so letter case only breaks ties.
  [[nodiscard]] const Series* find(const std::string& name) const;
  [[nodiscard]] const Series* find_exactly(const std::string& name) const;
  [[nodiscard]] std::vector<double>& values_at(std::size_t index) { return all_[index].values; }

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] const Series& operator[](std::size_t index) const { return all_[index]; }
  [[nodiscard]] const Series* begin() const { return all_.data(); }
  [[nodiscard]] const Series* end() const { return all_.data() + all_.size(); }

 private:
  std::vector<Series> all_;
  std::multimap<std::string, std::size_t> by_lower_name_;
};

struct VariantSamples {
  std::string name;
  Metrics metrics;
  /// How long a trial took on average, with others running beside it. It is for planning, and is never gated.
  double trial_s = 0;
  /// By seed, temporary files. Those that a check or a failure refers to are kept.
  std::map<Seed, std::string> logs;
  /// By seed, the state in which a simulation ended. The timing pass must reach the same.
  std::map<Seed, std::uint64_t> state_hashes;
  /// One for each run, if the runs have records.
  std::vector<Extracts> extracts;
  /// As in a trial, over all runs.
  std::map<std::string, std::size_t> missing_cells;
  /// The file of each run, where each has one.
  Words run_names;

  /// Null if that run has none, as when it failed.
  [[nodiscard]] const RecordTable* extract(std::size_t run, const std::string& key) const {
    return run < extracts.size() && extracts[run].contains(key) ? extracts[run].at(key).get() : nullptr;
  }
};

struct Samples {
  /// Empty if the variants' runs are not paired.
  std::vector<Seed> seeds;
  std::vector<VariantSamples> variants;
  Trouble trouble;
  /// What the trials said of their records, each once.
  Words notes;

  /// Null if the variant or the metric is not there.
  [[nodiscard]] const Series* series(const std::string& variant, const std::string& metric) const;
};

/// The samples of a point before any seed.
Samples no_samples(const Setup& setup);

}  // namespace lodbench::runner
