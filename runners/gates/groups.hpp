// A gate with `by` is measured on each group of rows, and makes one check: that a `share` of the groups pass.
//
// If k of G groups must pass, the check passes on the k-th smallest of their p-values times G - k + 1, and fails on the
// (G - k + 1)-th smallest of the opposite ones times k. These are Benjamini and Heller's tests of a partial
// conjunction (2008), with Bonferroni's bound, so the error rates hold over all groups, however they are correlated.
#pragma once

#include "runners/model/check.hpp"
#include "runners/model/samples.hpp"

namespace lodbench::runner {

/// As `GateKind::measure`, for a gate that `is_grouped`. It also adds the notes and the worst seeds.
Check measure_groups(Check check, const Samples& samples);

}  // namespace lodbench::runner
