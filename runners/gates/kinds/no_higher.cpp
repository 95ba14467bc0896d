// The candidate's mean is at most a margin above the reference's. It may be any lower.
#include "runners/gates/kinds.hpp"
#include "runners/gates/margin.hpp"

namespace lodbench::runner {

const GateKind& no_higher_gate() {
  static const MarginKind kind("no_higher", stats::Sides::not_higher);
  return kind;
}

}  // namespace lodbench::runner
