// A scenario with a fault planted in a box of five parameters, `a` to `e`, each from 0 to 1. Its gate allows `cheap`
// 5%, and the difference on one seed has noise of 1%. The fault fills 1% of the box, lies where `place` puts it, and
// depends on the first `matter` parameters. `cheap` is also wrong wherever `weather` is "snow".
//
// By `shape`, the error of `cheap` is:
//   none    0
//   cliff   15% in the fault, and 0 outside
//   peak    5% at the fault's edge and 15% at its middle; outside it falls evenly, to 0 at the far side of the box
//   corner  the same, but the fault is a corner of the box, and the error follows the sum of the parameters
//   margin  5% everywhere
//   crash   0, but it throws in the fault
//
// With `scrambled`, each world stands for another, drawn at random. That turns any search into a random one.
#pragma once

#include "lodbench/scenario.hpp"

namespace lodbench {

std::shared_ptr<const Scenario> planted_scenario();

}  // namespace lodbench
