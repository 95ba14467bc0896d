// Keeps what each querier has been told, as a client would, and checks it against brute force in every frame.
#pragma once

#include "scenarios/interest/methods.hpp"

namespace lodbench::interest {

class Meter final : public Listener {
 public:
  /// An extra object is not wrong within the hysteresis.
  Meter(const Stage& stage, float hysteresis);

  /// After the stage has moved on, and before the method answers.
  void begin_frame(bool is_measured);
  void hear_results(std::uint32_t querier, std::span<const std::uint32_t> objects) override;
  void hear_changes(std::uint32_t querier, const lod::InterestChanges& changes) override;

  [[nodiscard]] std::vector<std::uint32_t> sorted_results(std::uint32_t querier) const;
  [[nodiscard]] const lod::InterestChanges& last_changes(std::uint32_t querier) const { return changes_[querier]; }
  /// The objects that were missing or extra in its latest answer.
  [[nodiscard]] double last_wrong(std::uint32_t querier) const { return last_wrong_[querier]; }
  [[nodiscard]] std::size_t result_count(std::uint32_t querier) const { return results_[querier].size(); }
  [[nodiscard]] double results() const { return results_heard_; }
  [[nodiscard]] Record metrics() const;

 private:
  /// Marks the objects, and returns the mark.
  std::uint32_t mark(std::span<const std::uint32_t> objects);
  /// `wrong` counts what was already found wrong with the answer.
  void check(std::uint32_t querier, double wrong);
  void add_quality(Record& metrics) const;

  const Stage& stage_;
  float hysteresis_;
  std::unique_ptr<lod::InterestIndex> oracle_;
  std::vector<std::vector<std::uint32_t>> results_;
  std::vector<lod::InterestChanges> changes_;
  std::vector<double> last_wrong_;
  std::vector<std::uint32_t> marks_;
  std::uint32_t last_mark_ = 0;
  std::vector<std::uint32_t> expected_;
  bool is_measured_ = false;
  double queries_ = 0;
  double results_heard_ = 0;
  double changes_heard_ = 0;
  double wrong_ = 0;
};

}  // namespace lodbench::interest
