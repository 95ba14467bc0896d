// What a run through a town shows of itself: its vehicles and signals, its roads, and a map of the traffic on them.
#pragma once

#include "scenarios/traffic/commute/commute.hpp"

namespace lodbench::traffic::town {

/// With `entities` and `signals`.
Record picture_of(const Town& town, const Journal& journal, const Commute& commute);
Scenery scenery_of(const Network& network);
Figure map_of_entries(const Network& network, const Journal& journal);

}  // namespace lodbench::traffic::town
