// The kinds of gate. For each NAME in kinds/list.inc, the file kinds/NAME.cpp defines `NAME_gate()`.
#pragma once

#include "runners/model/gate_kind.hpp"

namespace lodbench::runner {

#define LODBENCH_GATE_KIND(name) const GateKind& name##_gate();
#include "runners/gates/kinds/list.inc"
#undef LODBENCH_GATE_KIND

inline GateKinds gate_kinds() {
  static const std::vector<const GateKind*> kinds{
#define LODBENCH_GATE_KIND(name) &name##_gate(),
#include "runners/gates/kinds/list.inc"
#undef LODBENCH_GATE_KIND
  };
  return kinds;
}

}  // namespace lodbench::runner
