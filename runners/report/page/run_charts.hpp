// Which charts a result makes. They follow from the kinds of data in it, and know no scenario.
#pragma once

#include <span>

#include "runners/model/result.hpp"
#include "runners/report/charts/charts.hpp"

namespace lodbench::runner {

/// The metrics that are gated, troubled ones first, and then those that the scenario wants drawn.
Words charted_metrics(const Experiment& experiment);

Gauge gauge_of(const Check& check, const Experiment& experiment);
/// Distributions, numbered metrics and thread scaling.
std::vector<Chart> experiment_charts(const Experiment& experiment);
/// Groups ranked by their difference, and the pictures of records. Whatever is damaged in a picture is left out.
std::vector<Chart> record_charts(const Experiment& experiment);
/// The figures that were recorded of one seed.
std::vector<Chart> figure_charts(const Experiment& experiment);
/// Where in the world the two sides of each failed check differ. A map by road needs the roads of a recorded figure.
std::vector<Chart> difference_charts(const Experiment& experiment);

/// Where a hunt's worlds lay and how large their error was, for the `hunt` field of a result.
std::vector<Chart> hunt_charts(const Record& hunt);

/// Time, speed-up, memory, work and the charted metrics, along each swept number.
std::vector<Chart> sweep_charts(std::span<const Experiment> sweep);
/// Error against cost, for the `tune` field of a result.
Chart frontier_chart(const Record& tuning);

}  // namespace lodbench::runner
