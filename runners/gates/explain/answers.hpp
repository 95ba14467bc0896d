// The answer to a question on a set of rows, run by run. Rows of one run are not independent, so only this is tested.
#pragma once

#include "runners/gates/explain/questions.hpp"

namespace lodbench::runner {

/// The even runs are searched, and the odd ones confirm what the search found.
enum class Runs : std::uint8_t { searched, confirming, all };

RowSet rows_in(Runs runs, const PooledRows& rows, const RowSet& among);

struct Answer {
  Answer(const PooledRows& rows, const Question& question, const RowSet& among, Runs runs);

  /// For the candidate and for the reference, a number for each run, whose mean is that side's answer.
  std::array<std::vector<double>, 2> by_run;
  /// NaN for a side that has no such rows, unless the question adds up.
  std::array<double, 2> of_side{};
  /// The rows of a run, or their share, on average over both sides.
  double size = 0;
  bool is_paired = false;

  [[nodiscard]] double difference() const { return of_side[0] - of_side[1]; }
  /// The chance of a difference this far in `direction`, 1 or -1, if the sides were alike. 1 with too few runs.
  [[nodiscard]] double p_value(double direction) const;
};

/// The same for how much more the sides differ in `inside` than in `outside`.
double p_value_of_contrast(const Question& question, Answer inside, const Answer& outside, double direction);

}  // namespace lodbench::runner
