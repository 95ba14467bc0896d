// The candidate's mean lies within a margin of the reference's, on both sides.
#include "runners/gates/kinds.hpp"
#include "runners/gates/margin.hpp"

namespace lodbench::runner {

const GateKind& equivalent_gate() {
  static const MarginKind kind("equivalent", stats::Sides::both);
  return kind;
}

}  // namespace lodbench::runner
