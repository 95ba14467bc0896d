// The candidate's mean is at most a margin below the reference's. It may be any higher.
#include "runners/gates/kinds.hpp"
#include "runners/gates/margin.hpp"

namespace lodbench::runner {

const GateKind& no_lower_gate() {
  static const MarginKind kind("no_lower", stats::Sides::not_lower);
  return kind;
}

}  // namespace lodbench::runner
