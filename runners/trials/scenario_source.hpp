// Trials that are simulations of a scenario, in this process.
#pragma once

#include <memory>
#include <string>

#include "runners/model/records/digest.hpp"
#include "runners/trials/trial_source.hpp"

namespace lodbench::runner {

class ScenarioSource final : public TrialSource {
 public:
  /// Throws RecordsError if `needs` names a column that the scenario does not have, or this world cannot give.
  ScenarioSource(const ScenarioInfo& scenario, std::shared_ptr<World> world, Record params, std::string method,
                 RecordNeeds needs);

  [[nodiscard]] Timeline timeline() const override { return world_->timeline(); }
  [[nodiscard]] Record facts() const override { return world_->facts(); }
  [[nodiscard]] Words notes() const override { return world_->notes(); }
  [[nodiscard]] double memory_bytes() const override { return world_->memory_bytes(method_); }
  [[nodiscard]] Words counters() const override;
  [[nodiscard]] std::string why_withheld(const std::string& metric) const override {
    return world_->why_not_measured(metric);
  }
  [[nodiscard]] std::string why_not_recorded(const std::string& table) const override {
    return world_->why_not_recorded(table, method_);
  }
  [[nodiscard]] std::optional<TrialInputs> inputs() const override;
  void get_ready(const ParallelFor& parallel_for) const override { world_->get_ready(method_, parallel_for); }
  [[nodiscard]] std::vector<Trial> run(std::span<const Seed> seeds, const TrialContext& context) const override;
  [[nodiscard]] std::unique_ptr<TimedTrial> start_timed(Seed seed, const Deadline& deadline,
                                                        std::size_t threads) const override;
  [[nodiscard]] std::unique_ptr<Simulation> start(Seed seed) const override { return world_->start(method_, seed); }

 private:
  const ScenarioInfo& scenario_;
  std::shared_ptr<World> world_;
  Record params_;
  std::string method_;
  RecordNeeds needs_;
  std::vector<TableNames> table_names_;
  std::set<std::size_t> tables_needed_;
};

}  // namespace lodbench::runner
