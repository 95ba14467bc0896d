// A rehearsal as text and as JSON.
#pragma once

#include "runners/workflows/selfcheck/rehearsal.hpp"

namespace lodbench::runner {

struct Budget {
  double minutes = 0;
  std::size_t threads = 1;
  /// What one more seed costs, over all points and variants, if that is known.
  std::optional<double> seed_s;
};

Record findings_record(const std::string& name, const Stage& stage, const Rehearsal& rehearsal, const Budget& budget);
std::string findings_text(const Record& findings);

}  // namespace lodbench::runner
