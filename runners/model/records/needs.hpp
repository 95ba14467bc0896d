// What a config needs of each run's records. It is known before the run, so a table can be dropped as its trial ends.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "runners/model/extract.hpp"
#include "runners/model/gate.hpp"
#include "runners/model/records/reduction.hpp"

namespace lodbench::runner {

struct RecordNeeds {
  /// Each becomes a metric. Its recipe makes a table of one cell, under the metric's name.
  std::vector<Recipe> reductions;
  std::vector<Recipe> extracts;

  [[nodiscard]] bool empty() const { return reductions.empty() && extracts.empty(); }
  [[nodiscard]] bool takes_other_columns() const;
  /// Of all recipes. Equal needs have equal keys.
  [[nodiscard]] Words keys() const;
  /// The columns to read of a table with this name, in lower case.
  [[nodiscard]] std::set<std::string> columns_of(const std::string& table) const;
};

/// For these gates, and for `metrics`, which are sampled without being gated. Names that do not look like reductions,
/// and those among `plain_metrics`, need nothing. Throws RecordsError if a reduction is badly written.
RecordNeeds record_needs(std::span<const Gate> gates, const Words& metrics, const Words& tables,
                         const Words& plain_metrics = {});

/// The columns that the gates' reductions and recipes read, each once, for the pictures.
Words gated_columns(std::span<const Gate> gates);

}  // namespace lodbench::runner
