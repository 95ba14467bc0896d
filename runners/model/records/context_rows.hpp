// The rows that each run leaves behind in case a check fails and has to be explained: a few hundred, with the gated
// columns and the others beside them. They hold the highest and the lowest cells, since a fault often lies in a tail.
#pragma once

#include <array>

#include "runners/model/records/needs.hpp"

namespace lodbench::runner {

/// In lower case, the usual names of columns that say when and where. The first of a list goes before the others.
inline constexpr std::array<std::string_view, 4> clock_columns{"clock_s", "at_s", "depart_s", "time_s"};
inline constexpr std::array<std::string_view, 5> across_columns{"x_m", "x", "pos_x", "lon", "longitude"};
inline constexpr std::array<std::string_view, 8> along_columns{"y_m",   "z_m",   "y",   "z",
                                                               "pos_y", "pos_z", "lat", "latitude"};
inline constexpr std::string_view road_column = "road";

/// The columns whose rows a gate judges, as it spells them. For a count of all rows that is an empty name, or the
/// table's. Nothing if the gate is not on records.
std::optional<Words> judged_columns(const Gate& gate);

/// Adds recipes for the reductions in `needs` and for the gates without a metric. The more `runs` are held in memory at
/// once, the fewer rows each keeps, and with tens of thousands it keeps none.
RecordNeeds with_context_rows(RecordNeeds needs, std::span<const Gate> gates, std::size_t runs);

/// Null if the run has none for this gate. The first column has the table's name, and says how many of the table's rows
/// each row stands for. The judged columns come next, and then the others that vary.
const RecordTable* context_rows_for(const Gate& gate, const Extracts& extracts);

}  // namespace lodbench::runner
