// What a run through a town shows of itself: its vehicles and signals, its roads, and a map of the traffic on them.
#pragma once

#include "scenarios/traffic/commute/commute.hpp"
#include "scenarios/traffic/commute/queues/queues.hpp"

namespace lodbench::traffic::town {

/// With `entities` and `signals`.
Record picture_of(const Town& town, const Journal& journal, const Commute& commute);
/// Queues have no places, so a vehicle is drawn at its top speed until it meets the one ahead, or its line.
Record picture_of(const Town& town, const Journal& journal, const Queues& queues, double time_s);
Scenery scenery_of(const Network& network);
Figure map_of_entries(const Network& network, const Journal& journal);

}  // namespace lodbench::traffic::town
