// A gate with a margin judges means. These find what equal means can hide, so that no such pass goes without a word.
#pragma once

#include "runners/gates/measuring.hpp"
#include "runners/model/result.hpp"

namespace lodbench::runner {

/// Notes on a side that ignores its seed, on spreads between runs that are far apart, and on values that sit at a cap.
Words blind_spots(const Gate& gate, const GatedValues& values, const Samples& samples);

/// Goes over the passes on metrics that the scenario declares as capped. One gets a note if most of what it measures
/// was unfinished on both sides, and is inconclusive if all of it was.
Experiment with_caps_heeded(Experiment experiment);

}  // namespace lodbench::runner
